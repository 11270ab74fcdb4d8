package store

import (
	"context"
	"database/sql"
	"errors"
	"runtime"
)

// tx is a transaction that keeps its first error and does nothing after it, so
// that a run of statements reads as a list.
type tx struct {
	store *Store
	err   error
}

func (s *Store) read(work func(*tx)) error { return s.transact("BEGIN", work) }

func (s *Store) write(work func(*tx)) error {
	s.examined.Do(s.examine)
	return s.transact("BEGIN IMMEDIATE", work)
}

// examine looks for damage before anything is written over it. A file too
// large to check between two frames is trusted until a read or a write fails.
func (s *Store) examine() {
	const mostPages = 1024
	_ = s.read(func(t *tx) { // a failure that is not damage will come up again
		pages, health := 0, "ok"
		if t.query(`PRAGMA page_count`).one(&pages); pages <= mostPages {
			t.query(`PRAGMA quick_check(1)`).one(&health)
		}
		s.damaged = health != "ok"
	})
}

func (s *Store) transact(begin string, work func(*tx)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer runtime.KeepAlive(s) // a store in memory closes once nothing refers to it
	if s.damaged {
		return errDamaged
	}
	committed := false
	defer func() {
		if !committed { // also after a panic
			_, _ = s.conn.ExecContext(context.Background(), "ROLLBACK")
		}
	}()
	t := &tx{store: s}
	t.exec(begin)
	work(t)
	t.exec("COMMIT")
	committed = t.err == nil
	err := explain(t.err)
	s.damaged = s.damaged || errors.Is(err, errDamaged)
	return err
}

func (t *tx) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// prepared parses each statement once; parsing costs more than most of them do.
func (t *tx) prepared(query string) *sql.Stmt {
	if t.err == nil && t.store.statements[query] == nil {
		t.store.statements[query], t.err = t.store.conn.PrepareContext(context.Background(), query)
	}
	return t.store.statements[query]
}

// exec returns the number of rows changed.
func (t *tx) exec(query string, args ...any) int64 {
	statement := t.prepared(query)
	if t.err != nil {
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

// rows is a query that has yet to be scanned.
type rows struct {
	tx    *tx
	query string
	args  []any
}

func (t *tx) query(query string, args ...any) rows { return rows{t, query, args} }

// each scans every row into the same columns, and calls found after each.
func (r rows) each(found func(), columns ...any) {
	statement := r.tx.prepared(r.query)
	if r.tx.err != nil {
		return
	}
	result, err := statement.Query(r.args...)
	if err != nil {
		r.tx.fail(err)
		return
	}
	defer func() { r.tx.fail(result.Close()) }()
	for r.tx.err == nil && result.Next() {
		if r.tx.fail(result.Scan(columns...)); r.tx.err == nil {
			found()
		}
	}
	r.tx.fail(result.Err())
}

// one scans a single row, and reports whether there was one.
func (r rows) one(columns ...any) (found bool) {
	r.each(func() { found = true }, columns...)
	return found
}
