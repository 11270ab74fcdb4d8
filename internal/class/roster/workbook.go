package roster

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/recess/recess/internal/text"
)

// workbookRows reads the sheet that was open when the workbook was saved, or else the first that has anything in it. Each cell is as the sheet shows it.
func workbookRows(data []byte) ([]row, error) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: mostUnzipped, UnzipXMLSizeLimit: mostUnzipped})
	switch {
	case err != nil && strings.Contains(err.Error(), "unzip size"):
		return nil, fmt.Errorf("it unzips to more than %d MB, which no list of one class does; copy the names into a new workbook", mostUnzipped>>20)
	case err != nil || book.SheetCount == 0:
		return nil, errors.New("it is a document or a damaged workbook; save it as .xlsx, as CSV or as plain text")
	}
	defer func() { _ = book.Close() }() // it was only read
	for _, name := range append([]string{book.GetSheetName(book.GetActiveSheetIndex())}, book.GetSheetList()...) {
		if rows, err := sheetRows(book, name); len(rows) > 0 || err != nil {
			return rows, err
		}
	}
	return nil, errNoNames
}

func sheetRows(book *excelize.File, name string) (rows []row, err error) {
	lines, err := book.Rows(name)
	if err != nil {
		return nil, text.Brief(err)
	}
	defer func() { _ = lines.Close() }() // it was only read
	// A sheet can have a million empty rows that are only coloured.
	const farPastTheLast = 10 * mostRows
	for line := 1; line <= farPastTheLast && err == nil && lines.Next(); line++ {
		cells, unread := lines.Columns()
		if unread != nil {
			return nil, text.Brief(unread)
		}
		rows, err = withRow(rows, line, cells)
	}
	return rows, err
}
