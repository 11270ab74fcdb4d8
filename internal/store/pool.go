package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"
)

var errClosed = errors.New("the database is closed")

// pool lends out a fixed number of connections, and opens each when it is first
// needed. Unlike database/sql's own, it keeps each one's prepared statements.
type pool struct {
	db *sql.DB
	// setUp is run on each new connection.
	setUp string
	// idle holds the connections that are open and not lent.
	idle chan *connection
	// unopened holds a token for each connection that may still be opened.
	unopened chan struct{}

	closing sync.Once
	closed  chan struct{}
}

type connection struct {
	*sql.Conn
	statements map[string]*sql.Stmt
}

func newPool(db *sql.DB, size int, setUp string) *pool {
	p := &pool{
		db:       db,
		setUp:    setUp,
		idle:     make(chan *connection, size),
		unopened: make(chan struct{}, size),
		closed:   make(chan struct{}),
	}
	for range size {
		p.unopened <- struct{}{}
	}
	return p
}

// borrow waits for a connection, which the caller must give back.
func (p *pool) borrow(ctx context.Context) (*connection, error) {
	select {
	case <-p.closed:
		return nil, errClosed
	case c := <-p.idle:
		return c, nil
	default:
	}
	select {
	case <-p.closed:
		return nil, errClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	case c := <-p.idle:
		return c, nil
	case <-p.unopened:
		c, err := p.open()
		if err != nil {
			p.unopened <- struct{}{}
		}
		return c, err
	}
}

func (p *pool) giveBack(c *connection) { p.idle <- c }

func (p *pool) open() (*connection, error) {
	conn, err := p.db.Conn(context.Background())
	if err != nil {
		return nil, err
	}
	if p.setUp != "" {
		if _, err := conn.ExecContext(context.Background(), p.setUp); err != nil {
			return nil, errors.Join(err, conn.Close())
		}
	}
	return &connection{Conn: conn, statements: map[string]*sql.Stmt{}}, nil
}

// close closes each connection as it comes back, until a deadline.
func (p *pool) close(deadline time.Time) {
	p.closing.Do(func() {
		close(p.closed)
		for range cap(p.idle) {
			select {
			case c := <-p.idle:
				c.close()
			case <-p.unopened:
			case <-time.After(time.Until(deadline)):
				return
			}
		}
	})
}

// prepared parses each statement only once, because parsing costs more than running most of them.
func (c *connection) prepared(query string) (*sql.Stmt, error) {
	if statement, ok := c.statements[query]; ok {
		return statement, nil
	}
	statement, err := c.PrepareContext(context.Background(), query)
	if err == nil {
		c.statements[query] = statement
	}
	return statement, err
}

// close closes the statements first, as an open one would keep the log from being folded in.
func (c *connection) close() {
	for _, statement := range c.statements {
		_ = statement.Close()
	}
	_ = c.Close()
}
