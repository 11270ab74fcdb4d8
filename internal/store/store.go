// Package store keeps players and their games in one SQLite file. It holds SQL
// and nothing else: what a result counts for is decided in package model.
//
// Writes queue for one writer, which commits whatever has gathered in one
// transaction and syncs it to the disk. Reads have connections of their own, so
// they never wait for a write.
//
// The migrations are numbered SQL files, run in one transaction after the database has been checked.
// SQLite's own user_version is the only record of them, so they need no library.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
)

// FileName is the database's name in the data folder.
const FileName = "recess.db"

const (
	readers = 4
	// closePatience bounds Close, so that a stuck disk cannot keep the process alive.
	closePatience = 500 * time.Millisecond
)

// With these settings a commit returns only once it is on the disk. On macOS a
// plain sync leaves data in the drive's cache, which the two fullfsync settings
// flush. Extra is the same as full for a write-ahead log, and also syncs the
// folder for the rollback journal that is used on a network drive.
const settings = "_txlock=immediate" +
	"&_pragma=busy_timeout(5000)" +
	"&_pragma=foreign_keys(1)" +
	"&_pragma=synchronous(extra)" +
	"&_pragma=fullfsync(1)" +
	"&_pragma=checkpoint_fullfsync(1)" +
	"&_pragma=temp_store(memory)"

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db      *sql.DB
	reading *pool
	writing *pool
	queue   *queue
	// files is nil for a store in memory.
	files   openFiles
	warning string

	// stampPath is empty for a store in memory. See [Store.Stamp].
	stampPath string
	ownStamps atomic.Int64

	bytes atomic.Int64
	// damaged is set for good once damage is seen, so that the file is left alone.
	damaged atomic.Bool
}

// Open opens the database in a data folder, making both if need be. A file
// that is damaged or from a newer Recess is refused and left untouched.
func Open(folder string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(folder, FileName))
	if err == nil {
		err = create(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the data folder (%w); choose another with --data", err)
	}
	s, err := openFile(path, migrations(), onNetworkDrive(filepath.Dir(path)))
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", path, err)
	}
	return s, nil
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
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// connect returns a handle on a file that must exist. It opens nothing until it is used.
func connect(path string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// The leading slash makes a Windows drive letter part of the path.
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=rw&" + settings}
	return sql.Open("sqlite", uri.String())
}

func openFile(path string, steps []string, onNetwork bool) (*Store, error) {
	if err := checkLength(path); err != nil {
		return nil, err
	}
	db, err := connect(path)
	if err != nil {
		return nil, err
	}
	s := &Store{db: db, queue: newQueue(), reading: newPool(db, readers, ""), writing: newPool(db, 1, writerSettings)}
	s.stampPath = filepath.Join(filepath.Dir(path), stampFile)
	journal := writeAheadLog
	if onNetwork {
		// The write-ahead log needs memory shared between processes, which a network drive cannot give.
		journal = rollbackJournal
		s.warning = filepath.Dir(path) + " is on a network drive, where saving is slower and safe only " +
			"if the drive's locks work; a local folder is better (--data)"
	}
	err = s.prepare(steps, journal)
	if err == nil {
		s.files, err = noteFiles(path)
	}
	if err != nil {
		_ = db.Close()
		return nil, explain(err)
	}
	return s, nil
}

// InMemory returns a store that is forgotten with the last reference to it.
func InMemory() *Store {
	db, err := sql.Open("sqlite", "file::memory:?"+settings)
	if err != nil {
		panic("store: " + err.Error())
	}
	// Each connection to memory is a database of its own, so all must share one.
	db.SetMaxOpenConns(1)
	only := newPool(db, 1, "")
	s := &Store{db: db, queue: newQueue(), reading: only, writing: only}
	if err := s.prepare(migrations(), writeAheadLog); err != nil {
		panic("store: the built-in schema does not load: " + err.Error())
	}
	runtime.AddCleanup(s, func(only *pool) { _ = closeAll(db, only) }, only)
	return s
}

func (s *Store) prepare(steps []string, journal journalMode) error {
	if err := migrate(s.db, steps, journal); err != nil {
		return err
	}
	var bytes int64
	err := s.db.QueryRow(usedBytes).Scan(&bytes)
	s.bytes.Store(bytes)
	return err
}

const usedBytes = `SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size`

// Size is the bytes in use in the database, as of this process's last write.
func (s *Store) Size() int64 { return s.bytes.Load() }

// Warning is something about the data folder that its owner should know, or empty.
func (s *Store) Warning() string { return s.warning }

// Check says why what has been saved can no longer be relied on, or returns nil.
func (s *Store) Check() error {
	if s.damaged.Load() {
		return errDamaged
	}
	return s.files.check()
}

// Close folds the write-ahead log into the database file. If it fails, nothing
// is lost: the log stays for the next start to read.
func (s *Store) Close() error {
	s.queue.close()
	return closeAll(s.db, s.reading, s.writing)
}

func closeAll(db *sql.DB, pools ...*pool) error {
	deadline := time.Now().Add(closePatience)
	for _, pool := range pools {
		pool.close(deadline)
	}
	return db.Close()
}
