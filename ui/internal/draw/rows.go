package draw

import (
	"strconv"
	"strings"
	"sync"

	"charm.land/bubbles/v2/table"
)

// mostRowsKept bounds renderedRows, which is emptied when it is full.
const mostRowsKept = 4096

// renderedRows is shared by all of a server's players. Rendering a Bubbles table
// costs more than the rest of a frame, and most rows have been seen before.
var renderedRows = struct {
	sync.RWMutex
	lines map[string]string
}{lines: map[string]string{}}

// renderRow returns a row as a Bubbles table draws it.
func renderRow(columns []table.Column, row table.Row) string {
	key := make([]byte, 0, 512)
	for i, column := range columns {
		key = append(strconv.AppendInt(key, int64(column.Width), 10), 0)
		if i < len(row) {
			key = append(append(key, row[i]...), 0)
		}
	}
	renderedRows.RLock()
	line, known := renderedRows.lines[string(key)]
	renderedRows.RUnlock()
	if known {
		return line
	}

	model := table.New(
		table.WithColumns(columns),
		table.WithWidth(totalWidth(columns)),
		table.WithHeight(2),
		table.WithStyles(table.Styles{}),
		table.WithRows([]table.Row{row}),
	)
	_, line, _ = strings.Cut(model.View(), "\n")

	renderedRows.Lock()
	defer renderedRows.Unlock()
	if len(renderedRows.lines) >= mostRowsKept {
		clear(renderedRows.lines)
	}
	renderedRows.lines[string(key)] = line
	return line
}
