package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/recess/recess/internal/files"
	"github.com/recess/recess/internal/text"
)

func printJSON[T any](value T) error { return failed(json.NewEncoder(os.Stdout).Encode(value)) }

func printLines(lines ...string) error {
	_, err := fmt.Println(strings.Join(lines, "\n"))
	return failed(err)
}

// activateIfWritten stores new codes only if printing them gave no error, and any file that they went to is on the disk.
func activateIfWritten(ctx context.Context, printErr error, activate func(context.Context) error) error {
	if info, err := os.Stdout.Stat(); printErr == nil && err == nil && info.Mode().IsRegular() {
		printErr = os.Stdout.Sync()
	}
	if printErr != nil {
		return fmt.Errorf("the new codes could not be written (%w), so no code has changed; run this again", printErr)
	}
	if err := activate(ctx); err != nil {
		return fmt.Errorf("the codes just printed do not work (%w), and no code has changed; run this again", err)
	}
	return nil
}

// aligned lines the columns up by their width on screen, which tabwriter cannot measure.
func aligned(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	lines := make([]string, len(rows))
	for n, row := range rows {
		for i, cell := range row {
			lines[n] += cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2)
		}
		lines[n] = strings.TrimRight(lines[n], " ")
	}
	return strings.Join(lines, "\n")
}

// spreadsheet is the flags that ask for CSV or a workbook.
type spreadsheet struct {
	csv, excel bool
	// workbook is the path to save it at, and name is that of its one sheet.
	workbook, name string
}

func csvFlags(command *cobra.Command) *spreadsheet {
	s := &spreadsheet{name: text.Capital(command.Name())}
	command.Flags().BoolVar(&s.csv, "csv", false, "print CSV")
	command.Flags().BoolVar(&s.excel, "excel", false, "print CSV with the byte order mark that Excel needs")
	command.Flags().StringVar(&s.workbook, "xlsx", "", "save a workbook as this `FILE`, which Excel opens in any language")
	command.MarkFlagsMutuallyExclusive("xlsx", "csv")
	command.MarkFlagsMutuallyExclusive("xlsx", "excel")
	return s
}

func (s *spreadsheet) wanted() bool { return s.csv || s.excel || s.workbook != "" }

func (s *spreadsheet) print(rows [][]string) error {
	if s.workbook == "" {
		return failed(files.WriteCSV(os.Stdout, rows, s.excel))
	}
	if !strings.EqualFold(filepath.Ext(s.workbook), ".xlsx") { // so that a slip cannot replace some other file
		return failed(fmt.Errorf("a workbook's name ends in .xlsx, and %s does not", s.workbook))
	}
	data, err := files.Workbook(files.Sheet{Name: s.name, Rows: rows})
	if err == nil {
		err = files.Write(s.workbook, data, true)
	}
	return failed(sayIfDone(err, "Saved "+s.workbook+"."))
}

// report is the flags of a table that can also be JSON or CSV.
type report struct {
	asJSON *bool
	sheet  *spreadsheet
}

func reportFlags(command *cobra.Command) report {
	r := report{jsonFlag(command), csvFlags(command)}
	command.MarkFlagsMutuallyExclusive("json", "csv")
	command.MarkFlagsMutuallyExclusive("json", "excel")
	command.MarkFlagsMutuallyExclusive("json", "xlsx")
	return r
}

func printReport[T any](r report, values []T, rows [][]string) error {
	switch {
	case *r.asJSON:
		return printJSON(append([]T{}, values...))
	case r.sheet.wanted():
		return r.sheet.print(rows)
	}
	return printLines(aligned(rows))
}
