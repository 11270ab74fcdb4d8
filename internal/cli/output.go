package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

func printJSON[T any](value T) error { return failed(json.NewEncoder(os.Stdout).Encode(value)) }

func printLines(lines ...string) error {
	_, err := fmt.Println(strings.Join(lines, "\n"))
	return failed(err)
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

// printCSV puts a quote before any cell that a spreadsheet would run as a formula.
func printCSV(rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			if cell != "" && strings.ContainsAny(cell[:1], "=+-@\t\r") {
				row[i] = "'" + cell
			}
		}
	}
	return failed(csv.NewWriter(os.Stdout).WriteAll(rows))
}
