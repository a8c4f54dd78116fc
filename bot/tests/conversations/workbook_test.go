package conversations

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"mancalabot/bot/bottest"
)

var workbooks = flag.String("workbooks", "", "rewrite testdata/workbooks, and save the workbooks themselves in this folder")

// awkwardNames would be a formula, a number, a date or an escape, if they were not text.
var awkwardNames = map[string]string{"bora": `=SUM(1,2)`, "cem": "007", "dilek": "1.5", "emre": "Çağrı _x0041_ <b>", "fatma": "3/4"}

// exportAfter plays a tournament in which people resign in turn, corrects a result, and returns its workbook.
func exportAfter(t *testing.T, terms, language string) *excelize.File {
	s := newCore(t)
	as := func(who, room, text string) {
		ev := s.Said(who, room, text)
		ev.From.Name = awkwardNames[who]
		s.Deliver(ev)
	}
	s.Say("aylin", "club", "/tournament new kalah 1 set 18:00 Istanbul "+terms)
	players := []string{"fatma", "emre", "dilek", "cem", "bora"}
	for _, who := range players {
		as(who, "club", "/tournament join")
	}
	s.Wait(3 * time.Hour)
	for i := 0; !strings.Contains(s.last("club").Text, "It is over"); i++ {
		who := players[i%len(players)]
		for _, text := range []string{"/move f", "/resign confirm"} {
			as(who, bottest.Private(who), text)
		}
		s.Wait(time.Minute)
	}
	s.Say("aylin", "club", "/tournament correct")
	s.Press("aylin", s.last("club"), s.last("club").Buttons()[0].Data)
	half, ok := s.last("club").Button("Half a point")
	if !ok {
		half = s.last("club").Buttons()[0]
	}
	s.Press("aylin", s.last("club"), half.Data)
	ev := s.Said("aylin", "club", "/tournament export")
	ev.Language = language
	s.Deliver(ev)
	screen := s.Screen("club")
	data := screen[len(screen)-2].Core.File.Data
	if *workbooks != "" {
		bottest.Must(t, os.WriteFile(filepath.Join(*workbooks, terms+"-"+language+".xlsx"), data, 0o600))
	}
	book, err := excelize.OpenReader(bytes.NewReader(data))
	bottest.Must(t, err)
	return book
}

func TestAWorkbookHasTheResults(t *testing.T) {
	for _, c := range [][2]string{{"swiss", "en"}, {"roundrobin", "tr"}, {"knockout", "en"}} {
		book, got := exportAfter(t, c[0], c[1]), ""
		for _, sheet := range book.GetSheetList() {
			rows, err := book.GetRows(sheet)
			bottest.Must(t, err)
			got += "# " + sheet + "\n"
			for y, row := range rows {
				for x := range row {
					cell, _ := excelize.CoordinatesToCellName(x+1, y+1)
					if kind, _ := book.GetCellType(sheet, cell); kind == excelize.CellTypeInlineString {
						row[x] = fmt.Sprintf("%q", row[x])
					}
				}
				got += strings.Join(row, "|") + "\n"
			}
		}
		path := filepath.Join("testdata", "workbooks", c[0]+".txt")
		if *workbooks != "" {
			bottest.Must(t, os.WriteFile(path, []byte(got), 0o600))
		}
		if want, _ := os.ReadFile(path); got != string(want) {
			t.Errorf("the workbook differs from %s, where text is in quotes:\n%s", path, got)
		}
	}
}
