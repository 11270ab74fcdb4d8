package store

import (
	"context"
	"errors"
	"runtime"
	"time"
)

// tx is a transaction that keeps its first error and does nothing after it, so
// that a run of statements reads as a list.
type tx struct {
	conn *connection
	err  error
}

// read runs work in a transaction on one of the reading connections.
func (s *Store) read(ctx context.Context, work func(*tx)) error {
	return s.transact(ctx, s.reading, "BEGIN", work)
}

func (s *Store) transact(ctx context.Context, from *pool, begin string, work func(*tx)) error {
	defer runtime.KeepAlive(s) // a store in memory closes once nothing refers to it
	if err := errors.Join(ctx.Err(), s.Check()); err != nil {
		return err
	}
	conn, err := from.borrow(ctx)
	if err != nil {
		return explain(err)
	}
	defer from.giveBack(conn)

	t := &tx{conn: conn}
	committed := false
	defer func() {
		if !committed { // work may also have panicked
			_, _ = conn.ExecContext(context.Background(), "ROLLBACK") // SQLite may have rolled back already
		}
	}()
	t.exec(begin)
	if t.err == nil {
		work(t)
	}
	t.exec("COMMIT")
	committed = t.err == nil
	err = explain(t.err)
	if errors.Is(err, errDamaged) {
		s.damaged.Store(true)
	}
	return err
}

func (t *tx) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// exec returns the number of rows changed.
func (t *tx) exec(query string, args ...any) int64 {
	if t.err != nil {
		return 0
	}
	statement, err := t.conn.prepared(query)
	if err != nil {
		t.fail(err)
		return 0
	}
	result, err := statement.Exec(args...)
	if err != nil {
		t.fail(err)
		return 0
	}
	changed, err := result.RowsAffected()
	t.fail(err)
	return changed
}

// rows is a query that has yet to be run.
type rows struct {
	tx    *tx
	query string
	args  []any
}

func (t *tx) query(query string, args ...any) rows { return rows{t, query, args} }

// each scans every row into the same columns, and calls found after each.
func (r rows) each(found func(), columns ...any) {
	t := r.tx
	if t.err != nil {
		return
	}
	statement, err := t.conn.prepared(r.query)
	if err != nil {
		t.fail(err)
		return
	}
	result, err := statement.Query(r.args...)
	if err != nil {
		t.fail(err)
		return
	}
	defer func() { t.fail(result.Close()) }()
	for t.err == nil && result.Next() {
		t.fail(result.Scan(columns...))
		if t.err == nil {
			found()
		}
	}
	t.fail(result.Err())
}

// one scans a single row, and reports whether there was one.
func (r rows) one(columns ...any) bool {
	found := false
	r.each(func() { found = true }, columns...)
	return found
}

// column returns a query's only column.
func column[T any](r rows) []T {
	var values []T
	var value T
	r.each(func() { values = append(values, value) }, &value)
	return values
}

// millis and timeOf convert a time that may be unset, which is stored as 0.
func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func timeOf(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis)
}
