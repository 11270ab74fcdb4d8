// Manual writes the man pages and shell completions for a release, from the
// commands themselves. Its one argument is the folder to write them in.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"github.com/recess/recess/internal/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manual FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	root := cli.Command()
	return errors.Join(
		root.GenBashCompletionFileV2(filepath.Join(folder, "recess.bash"), true),
		root.GenZshCompletionFile(filepath.Join(folder, "recess.zsh")),
		root.GenFishCompletionFile(filepath.Join(folder, "recess.fish"), true),
		writePages(root, folder),
	)
}

func writePages(command *cobra.Command, folder string) error {
	command.DisableAutoGenTag = true
	var page bytes.Buffer
	zipped := gzip.NewWriter(&page)
	err := errors.Join(doc.GenMan(command, &doc.GenManHeader{Section: "6", Source: "Recess", Manual: "Games"}, zipped), zipped.Close())
	name := strings.ReplaceAll(command.CommandPath(), " ", "-") + ".6.gz"
	err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), page.Bytes(), 0o644))
	for _, child := range command.Commands() {
		if child.IsAvailableCommand() {
			err = errors.Join(err, writePages(child, folder))
		}
	}
	return err
}
