package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"mancalabot/engine/search"
)

// solveProgress rewrites one line of a terminal. To a file it adds a line whenever more is proven.
type solveProgress struct {
	w           io.Writer
	terminal    bool
	began, last time.Time
	proven      string
}

func newSolveProgress(w io.Writer) *solveProgress {
	p := &solveProgress{w: w, began: time.Now(), last: time.Now()}
	if file, ok := w.(*os.File); ok {
		info, err := file.Stat()
		p.terminal = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	return p
}

const (
	progressInterval = 250 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

func (p *solveProgress) report(s search.Solution) {
	if time.Since(p.last) < progressInterval {
		return
	}
	p.last = time.Now()
	var moves []string
	solvedMoves := 0
	for _, m := range s.Moves {
		moves = append(moves, strings.ToUpper(m.Move.String())+" "+describeBounds(m.Bounds))
		if m.Exact() {
			solvedMoves++
		}
	}
	// The line stays under 80 columns, since one that wraps cannot be erased.
	line := fmt.Sprintf("%v: lead %s, %d of %d moves, %s nodes, endings to %d", p.last.Sub(p.began).Round(time.Second),
		describeBounds(s.Value()), solvedMoves, len(s.Moves), strings.TrimSpace(humanize.SIWithDigits(float64(s.Nodes), 1, "")), s.Endings)
	if p.terminal {
		fmt.Fprint(p.w, eraseLine, line)
	} else if proven := fmt.Sprint(moves, s.Endings); proven != p.proven {
		p.proven = proven
		fmt.Fprintf(p.w, "%s (%s)\n", line, strings.Join(moves, ", "))
	}
}

func (p *solveProgress) clear() {
	if p.terminal {
		fmt.Fprint(p.w, eraseLine)
	}
}
