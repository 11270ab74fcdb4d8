// Package store keeps players and their games in one SQLite file.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// FileName is the database's name in the data folder.
const FileName = "recess.db"

// A commit reaches the operating system before it returns, so no crash of this
// process loses one. Only a power cut can cost the last few, never the file.
const settings = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=foreign_keys(1)&_pragma=synchronous(normal)"

var errDamaged = errors.New("the database is damaged; restore a backup or move it away")

// Store is an open database. It is safe for concurrent use.
type Store struct{ *connection }

// connection is taken in turn: SQLite has one writer anyway, and a mutex
// queues fairly where its busy handler would sleep.
type connection struct {
	mu         sync.Mutex
	db         *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	examined   sync.Once
	damaged    bool // once seen, the file is left alone
}

// Open opens the database in a data folder, making both if need be. A file
// that is damaged or from a newer Recess is refused and left untouched.
func Open(dir string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err == nil {
		err = create(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the data folder (%w); choose another with --data", err)
	}
	// The slash makes a Windows drive letter part of the path.
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings}
	store, err := open(uri.String(), migrations())
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", path, err)
	}
	return store, nil
}

// create keeps the file private, as it holds seeds and secret picks. It must
// not open a file that exists: closing it would drop this process's locks.
func create(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

// InMemory returns a store that is forgotten with the last reference to it.
func InMemory() *Store {
	store, err := open("file::memory:?"+settings, migrations())
	if err != nil {
		panic("store: the built-in schema does not load: " + err.Error())
	}
	runtime.AddCleanup(store, func(c *connection) { _ = c.Close() }, store.connection)
	return store
}

func open(uri string, steps []string) (*Store, error) {
	db, err := sql.Open("sqlite", uri)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	store := &Store{&connection{db: db, statements: map[string]*sql.Stmt{}}}
	if err = migrate(db, steps); err == nil {
		store.conn, err = db.Conn(context.Background())
	}
	if err != nil {
		_ = db.Close()
		return nil, explain(err)
	}
	return store, nil
}

// Close folds the log into the database file, which an open statement would prevent.
func (c *connection) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, statement := range c.statements {
		if statement != nil {
			_ = statement.Close() // at worst the log stays, for the next start to read
		}
	}
	_ = c.conn.Close() // fails only if it is closed already
	return c.db.Close()
}

func code(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

// explain puts SQLite's failures in a player's words.
func explain(err error) error {
	switch code(err) {
	case sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT:
		return errDamaged
	case sqlite3.SQLITE_FULL:
		return errors.New("the disk is full; free some space")
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return errors.New("the database is read-only or cannot be opened; check its permissions or use --data")
	case sqlite3.SQLITE_IOERR:
		return errors.New("the disk cannot be written; check that it is not full")
	case sqlite3.SQLITE_BUSY:
		return errors.New("another program has locked the database; close it")
	}
	return err
}
