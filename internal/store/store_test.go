package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// copyOfFormat1 is a database as the first release left it. Never regenerate it.
func copyOfFormat1(t *testing.T) (folder, path string) {
	t.Helper()
	folder = filepath.Join(t.TempDir(), "odd ?#% name")
	path = filepath.Join(folder, FileName)
	if err := os.CopyFS(folder, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	return folder, path
}

// contents describes everything that a player would miss.
func contents(s *Store) string {
	profile := must(s.Profile(Local))
	lines := []string{fmt.Sprintf("%+v", profile), fmt.Sprintf("%+v", must(s.Stats(profile.ID))), fmt.Sprintf("%+v", must(s.Rooms(10)))}
	for _, row := range must(s.Results()) {
		g := must(s.Load(row.ID))
		lines = append(lines, fmt.Sprintln(row.ID, row.Name, row.Game, row.Status, row.Moves, row.Opponent, row.Mark(), g.Seed, len(g.Plays), g.Pending()))
	}
	return strings.Join(lines, "\n")
}

func TestTheFirstFormatOpensWhole(t *testing.T) {
	folder, _ := copyOfFormat1(t)
	s := must(Open(folder))
	defer func() { _ = s.Close() }()
	if got, want := contents(s), string(must(os.ReadFile("testdata/format1.txt"))); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestAfterCloseTheOneFileHasEverything(t *testing.T) {
	folder := t.TempDir()
	s := must(Open(folder))
	must(s.Change(Local, Settings{}, func(*Profile) {}))
	if must(0, s.Close()); len(must(os.ReadDir(folder))) != 1 {
		t.Errorf("the folder holds %v", must(os.ReadDir(folder)))
	}
}

func TestMigrationsApplyInOrderOrNotAtAll(t *testing.T) {
	_, path := copyOfFormat1(t)
	moved := filepath.Join(t.TempDir(), FileName)
	if err := os.Rename(path, moved); err != nil {
		t.Fatal(err)
	}
	next := append(migrations(), "ALTER TABLE players ADD COLUMN extra TEXT")
	if _, err := open(moved, append(next, "NOT SQL")); err == nil || !strings.Contains(err.Error(), fmt.Sprint("migration ", len(next)+1)) {
		t.Fatal(err)
	}
	s := must(open(moved, next)) // this would add the column twice, had the failed run left it
	defer func() { _ = s.Close() }()
	if contents(s) != string(must(os.ReadFile("testdata/format1.txt"))) {
		t.Error("migrating lost something")
	}
}

func TestAFileThatCannotBeUsedIsExplainedAndLeftUntouched(t *testing.T) {
	execute := func(path, statement string) {
		db := must(sql.Open("sqlite", path))
		must(db.Exec(statement))
		_ = db.Close()
	}
	whole := must(os.ReadFile("testdata/format1/" + FileName))
	for _, c := range []struct {
		want      string
		file      []byte
		statement string
	}{
		{"damaged", bytes.Repeat([]byte("not a database "), 100), ""},
		{"damaged", whole[:len(whole)/2], ""},
		{"newer Recess", whole, "PRAGMA user_version = 99"},
		{"not a Recess database", nil, "CREATE TABLE recipes (name)"},
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, FileName)
		if err := os.WriteFile(path, c.file, 0o600); err != nil {
			t.Fatal(err)
		}
		if c.statement != "" {
			execute(path, c.statement)
		}
		before := must(os.ReadFile(path))
		if _, err := Open(folder); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		if !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("%s: the file was changed", c.want)
		}
	}
}

func TestDamageDeepInTheFileIsFoundBeforeAnyWrite(t *testing.T) {
	folder, path := copyOfFormat1(t)
	file := must(os.ReadFile(path))
	clear(file[len(file)-4096:])
	must(0, os.WriteFile(path, file, 0o600))
	s := must(Open(folder))
	_, err := s.Change(Local, Settings{}, func(p *Profile) { p.Name = "changed" })
	if must(0, s.Close()); !errors.Is(err, errDamaged) || !bytes.Equal(file, must(os.ReadFile(path))) {
		t.Errorf("got %v, or the file was changed", err)
	}
}

func TestAFullDiskSavesNothingAndALaterSaveCatchesUp(t *testing.T) {
	s := InMemory()
	limit := func(pages int) {
		must(0, s.read(func(t *tx) { t.query(fmt.Sprint("PRAGMA max_page_count = ", pages)).one(&pages) }))
	}
	kit := castle.Kit{Goal: 500, Tools: []castle.Tool{{Name: "a very small teaspoon", Min: 1, Max: 1}}}
	g := Game{Timeline: must(game.Record{Setup: kit}.Replay()), Seats: []Seat{{Name: "a"}, {Name: "b"}}}
	must(0, s.Save(&g))
	for turn := range 600 {
		g.Timeline = must(g.Play(game.Play{Seat: game.Seat(turn % 2), Move: "a very small teaspoon"}, 1))
	}
	limit(1)
	if err := s.Save(&g); err == nil || !strings.Contains(err.Error(), "disk is full") || len(must(s.Load(g.ID)).Plays) != 0 {
		t.Fatal(err)
	}
	limit(1 << 20)
	if must(0, s.Save(&g)); len(must(s.Load(g.ID)).Turns) != 600 {
		t.Error("the later save did not catch up")
	}
}
