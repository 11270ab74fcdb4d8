package store

import (
	"errors"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// healthy is what SQLite's checks say of a sound database.
const healthy = "ok"

var (
	errDamaged = errors.New("the database is damaged; restore a backup or move it away")
	errLocked  = errors.New("another program has locked the database; close it")
	errMoved   = errors.New("the data folder has been removed or replaced; put it back or restart Recess")
)

func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff // the rest is the extended code
	}
	return sqlite3.SQLITE_OK
}

// isDiskFailure tells SQLite failing from a write being refused, by it or by us.
func isDiskFailure(err error) bool {
	code := resultCode(err)
	return code != sqlite3.SQLITE_OK && code != sqlite3.SQLITE_CONSTRAINT
}

// explain names the cause of one of SQLite's failures, and what to do about it.
func explain(err error) error {
	switch resultCode(err) {
	case sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT:
		return errDamaged
	case sqlite3.SQLITE_FULL:
		return errors.New("the disk is full; free some space")
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return errors.New("the database is read-only or cannot be opened; check its permissions or use --data")
	case sqlite3.SQLITE_IOERR:
		return errors.New("the disk cannot be written; check that it is not full")
	case sqlite3.SQLITE_BUSY:
		return errLocked
	}
	return err
}
