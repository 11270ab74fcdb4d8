package roster

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/recess/recess/internal/text"
)

// workbookRows reads the sheet that was open when the workbook was saved, or else the first that has anything in it.
func workbookRows(data []byte) ([]row, error) {
	const mostSheetsTried = 4
	data, err := lighten(data)
	if err != nil {
		return nil, err
	}
	// Past its limit on XML, excelize would unzip the names into a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: mostUnzipped, UnzipXMLSizeLimit: mostUnzipped})
	if err != nil || len(book.GetSheetList()) == 0 {
		return nil, errDamaged
	}
	defer func() { _ = book.Close() }() // it was only read
	keepIDFormats(book)
	names := append([]string{book.GetSheetName(book.GetActiveSheetIndex())}, book.GetSheetList()...)
	for _, name := range names[:min(len(names), mostSheetsTried)] {
		if rows, err := sheetRows(book, name); len(rows) > 0 || err != nil {
			return rows, err
		}
	}
	return nil, errNoNames
}

// idFormat matches the number formats that can be part of an ID, such as 0000 or "S"000-000.
var idFormat = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[0#\- ]|\\.|"[^"]{0,8}"){1,20}(?:;@)?$`) })

// keepIDFormats drops every other number format. A roster needs no date or fraction, and those are slow to format.
func keepIDFormats(book *excelize.File) {
	const general, wholeNumber, firstCustom, mostCustom = 0, 1, 164, 256
	if custom := book.Styles.NumFmts; custom != nil {
		custom.NumFmt = custom.NumFmt[:min(len(custom.NumFmt), mostCustom)]
		for _, format := range custom.NumFmt {
			format.FormatCode16 = ""
			if !idFormat().MatchString(format.FormatCode) {
				format.FormatCode = "General"
			}
		}
	}
	if book.Styles.CellXfs == nil {
		return
	}
	for _, style := range book.Styles.CellXfs.Xf {
		if id := style.NumFmtID; id != nil && *id > wholeNumber && *id < firstCustom {
			*id = general
		}
	}
}

func sheetRows(book *excelize.File, name string) (rows []row, err error) {
	lines, err := book.Rows(name)
	if _, isLeftOut := errors.AsType[excelize.ErrSheetNotExist](err); isLeftOut {
		return nil, errTooHeavy
	}
	if err != nil {
		return nil, text.Brief(err)
	}
	defer func() { _ = lines.Close() }() // it was only read
	// A sheet can have a million empty rows that are only coloured.
	const farPastTheLast = 10 * mostRows
	cellCount := 0
	for line := 1; line <= farPastTheLast && err == nil && lines.Next(); line++ {
		cells, unread := lines.Columns()
		if unread != nil {
			return nil, text.Brief(unread)
		}
		cellCount += len(cells) // with the empty ones, up to the last that has anything
		if cellCount > mostRows*mostColumns {
			return nil, fmt.Errorf("its rows, such as row %d, have cells far to the right; copy the names into a new workbook", line)
		}
		rows, err = withRow(rows, line, cells)
	}
	return rows, err
}
