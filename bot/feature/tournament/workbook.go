package tournament

import (
	"context"
	"errors"
	"io"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"mancalabot/bot/core/play"
	"mancalabot/render"
)

// A sheet is a table with a header. Its cells hold a string, which stays text, a number, a time, or nil.
type sheet struct {
	name string
	rows [][]any
}

// writeWorkbook writes the results as an Excel file.
func (t Tournament) writeWorkbook(ctx context.Context, out io.Writer, tx *play.Tx, v render.Voice) (err error) {
	games, err := t.gamesSheet(ctx, tx, v)
	if err != nil {
		return err
	}
	sheets := []sheet{t.standingsSheet(v), t.crosstable(v), games}
	if len(t.Acts) > 0 {
		sheets = append(sheets, t.actsSheet(v))
	}
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	for i, s := range sheets {
		if i == 0 {
			err = book.SetSheetName(book.GetSheetName(0), s.name)
		} else {
			_, err = book.NewSheet(s.name)
		}
		if err != nil {
			return err
		}
		if err := s.write(book, t.title(v)); err != nil {
			return err
		}
	}
	return book.Write(out)
}

// write puts the title in the first row, and the header in the third.
func (s sheet) write(book *excelize.File, title string) error {
	const headerRow, textFormat = 3, 49
	boldFont := &excelize.Font{Bold: true, Family: "Calibri", Size: 11}
	bold, boldErr := book.NewStyle(&excelize.Style{Font: boldFont})
	// With the format for text, a name stays text even when somebody edits its cell.
	text, textErr := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	centred := &excelize.Alignment{Horizontal: "center"}
	number, numberErr := book.NewStyle(&excelize.Style{Alignment: centred})
	date, dateErr := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm"), Alignment: centred})
	header, headerErr := book.NewStyle(&excelize.Style{
		Font: boldFont, Alignment: centred, Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"E7E7E7"}},
	})
	// A printed sheet is one page wide.
	layoutErr := errors.Join(
		book.SetSheetProps(s.name, &excelize.SheetPropsOptions{FitToPage: new(true)}),
		book.SetPageLayout(s.name, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToHeight: new(0)}))
	w, err := book.NewStreamWriter(s.name)
	if err := errors.Join(err, boldErr, textErr, numberErr, dateErr, headerErr, layoutErr); err != nil {
		return err
	}
	for i, width := range s.widths() {
		err = errors.Join(err, w.SetColWidth(i+1, i+1, float64(width+3)))
	}
	err = errors.Join(err,
		w.SetPanes(&excelize.Panes{Freeze: true, YSplit: headerRow, TopLeftCell: "A" + strconv.Itoa(headerRow+1), ActivePane: "bottomLeft"}),
		w.SetRow("A1", []any{excelize.Cell{StyleID: bold, Value: title}}))
	for i, row := range s.rows {
		cells := make([]any, len(row))
		for j, value := range row {
			style := number
			switch value.(type) {
			case string:
				style = text
			case time.Time:
				style = date
			}
			if i == 0 {
				style = header
			}
			cells[j] = excelize.Cell{StyleID: style, Value: value}
		}
		err = errors.Join(err, w.SetRow("A"+strconv.Itoa(headerRow+i), cells))
	}
	return errors.Join(err, w.Flush())
}

// widths returns the length of each column's longest value.
func (s sheet) widths() []int {
	widths := make([]int, len(s.rows[0]))
	for _, row := range s.rows {
		for i, value := range row {
			width := len("10.5")
			switch value := value.(type) {
			case string:
				width = utf8.RuneCountInString(value)
			case time.Time:
				width = len("2006-01-02 15:04")
			}
			widths[i] = max(widths[i], width)
		}
	}
	return widths
}
