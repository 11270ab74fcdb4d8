package bot

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/bot/program"
	"github.com/recess/recess/internal/files"
	"github.com/recess/recess/internal/text"
)

// The starters end in .txt, so that Go does not take two of them for part of Recess.
//
//go:embed starters
var starters embed.FS

// WriteStarter saves a program that plays legally, in the language of the path's ending. It replaces nothing.
func WriteStarter(path string, name game.Name) error {
	language, _ := program.LanguageOf(path)
	starter, err := starters.ReadFile(fmt.Sprint("starters/", name, language.Ending, ".txt"))
	if err != nil {
		return err
	}
	// A starter names itself only in a comment, which the name must not be able to end.
	named := strings.ReplaceAll(string(starter), "THIS_FILE", Quoted(text.Clean(filepath.Base(path))))
	err = files.Write(path, []byte(named), false)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already, and was left alone; choose another name", path)
	}
	return err
}

// Quoted writes a path as it must be typed in a shell.
func Quoted(path string) string {
	if strings.ContainsAny(path, " '()&;") {
		return `"` + path + `"`
	}
	return path
}
