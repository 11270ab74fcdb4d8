package store

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// A released migration is never edited: a change is the next numbered file.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

func migrations() []string {
	files, _ := migrationFiles.ReadDir("migrations") // sorted by name
	steps := make([]string, len(files))
	for i, file := range files {
		step, _ := migrationFiles.ReadFile("migrations/" + file.Name())
		steps[i] = string(step)
	}
	return steps
}

// migrate only reads until it knows that the file is one that it understands.
func migrate(db *sql.DB, steps []string) error {
	version, err := schemaVersion(db.QueryRow, len(steps))
	if err != nil {
		return err
	}
	if err := useLog(db); err != nil || version == len(steps) {
		return err
	}
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	// Another process may have migrated while this one waited for the lock.
	if version, err = schemaVersion(tx.QueryRow, len(steps)); err != nil {
		return err
	}
	for i := version; i < len(steps); i++ {
		if _, err := tx.Exec(fmt.Sprintf("%s;\nPRAGMA user_version = %d", steps[i], i+1)); err != nil {
			return fmt.Errorf("migration %d: %w", i+1, err)
		}
	}
	return tx.Commit()
}

func schemaVersion(query func(string, ...any) *sql.Row, newest int) (int, error) {
	var version, tables int
	err := query("SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version").Scan(&version, &tables)
	switch {
	case err != nil:
		return 0, err
	case version > newest:
		return 0, fmt.Errorf("a newer Recess made it (format %d, not %d); upgrade Recess", version, newest)
	case version < 0, version == 0 && tables > 0:
		return 0, errors.New("it is not a Recess database; move it away")
	}
	return version, nil
}

// useLog turns on the write-ahead log. When two processes race to do that for
// a new file, SQLite tells one that it is busy without waiting.
func useLog(db *sql.DB) (err error) {
	for range 100 {
		if _, err = db.Exec("PRAGMA journal_mode = WAL"); code(err) != sqlite3.SQLITE_BUSY {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}
