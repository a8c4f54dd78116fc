package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

const (
	// programBytes is the part of --memory that is kept for the program itself.
	programBytes = 32 << 20
	leastMemory  = 2 * programBytes
)

type solveCmd struct {
	JSON     bool          `name:"json" help:"Print one line of JSON."`
	Memory   byteSize      `default:"1GB" placeholder:"1GB" help:"The most memory to use. A hard position goes much faster with more."`
	Time     time.Duration `placeholder:"2h" help:"Stop after so long, as Ctrl-C does, and print the bounds reached."`
	Threads  int           `placeholder:"N" help:"How many cores to use (default: all)."`
	Value    bool          `help:"Stop at the position's value and its best moves."`
	Progress bool          `help:"Report progress even if standard error is no terminal."`
	Record   []string      `arg:"" help:"A record, quoted or as several words: kalah c f."`
}

type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	n, err := humanize.ParseBytes(string(text))
	if err != nil || n < leastMemory || n > 1<<42 {
		return fmt.Errorf("write a size from 70MB to 4TB, as in 500MB or 8GB, and not %q", text)
	}
	*b = byteSize(n)
	return nil
}

// within lowers b to three quarters of the installed memory, unless that is 0 for unknown.
// The runtime crashes on a table that the system refuses.
func (b byteSize) within(installed byteSize) byteSize {
	if installed == 0 {
		return b
	}
	return min(b, max(installed/4*3, leastMemory))
}

// Validate is called by kong.
func (c solveCmd) Validate() error {
	switch {
	case c.Time < 0:
		return errors.New("--time must be more than zero, as in 30s or 2h")
	case c.Threads < 0 || c.Threads > 1024:
		return errors.New("--threads must be from 1 to 1024")
	}
	return nil
}

func (c solveCmd) Run(ctx context.Context, p process) error {
	g, err := parseWords(c.Record, p)
	if err != nil {
		return err
	}
	if err := checkPlayable(g, "solve"); err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	if c.Time > 0 {
		ctx, stop = context.WithTimeout(ctx, c.Time)
		defer stop()
	}
	memory := int64(c.Memory.within(installedMemory()))
	// Otherwise the collector would let garbage grow as large as the tables.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(memory - programBytes/2))

	prover := search.Prover{Memory: memory - programBytes, Threads: cmp.Or(c.Threads, runtime.GOMAXPROCS(0)), ValueOnly: c.Value}
	progress := newSolveProgress(p.stderr)
	if progress.terminal || c.Progress {
		prover.Progress = progress.report
	}
	solution, err := prover.Solve(ctx, g)
	if progress.clear(); err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(p.stdout).Encode(solvedOf(solution))
	}
	return writeSolution(p.stdout, solution, g.Position().Turn(), ctx.Err() != nil)
}

// solved is the line of --json.
type solved struct {
	provenLead
	Best  []string     `json:"best"`
	Moves []solvedMove `json:"moves"`
	Nodes uint64       `json:"nodes"`
}

type solvedMove struct {
	Move string `json:"move"`
	provenLead
}

type provenLead struct {
	Score *int `json:"score"`
	Exact bool `json:"exact"`
	Low   int  `json:"low"`
	High  int  `json:"high"`
}

func provenLeadOf(b search.Bounds) provenLead {
	lead := provenLead{Exact: b.Exact(), Low: b.Low, High: b.High}
	if b.Exact() {
		lead.Score = &b.Low
	}
	return lead
}

func solvedOf(s search.Solution) solved {
	out := solved{provenLead: provenLeadOf(s.Value()), Best: s.Best().Letters(), Nodes: s.Nodes}
	for _, m := range s.Moves {
		out.Moves = append(out.Moves, solvedMove{m.Move.String(), provenLeadOf(m.Bounds)})
	}
	return out
}

func writeSolution(w io.Writer, s search.Solution, mover engine.Side, stopped bool) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%v to move: lead %s", mover, describeBounds(s.Value()))
	joint := ", by "
	for _, letter := range s.Best().Letters() {
		text.WriteString(joint + strings.ToUpper(letter))
		joint = " or "
	}
	text.WriteString("\n")
	for _, m := range s.Moves {
		fmt.Fprintf(&text, "  %s  %s\n", strings.ToUpper(m.Move.String()), describeBounds(m.Bounds))
	}
	outcome := "proven in"
	if stopped && !s.Finished() {
		outcome = "stopped, with these bounds proven, after"
	}
	_, err := fmt.Fprintf(w, "%s%s %s nodes\n", &text, outcome, humanize.Comma(int64(s.Nodes)))
	return err
}

func describeBounds(b search.Bounds) string {
	signed := func(lead int) string { return strings.Replace(fmt.Sprintf("%+d", lead), "+0", "0", 1) }
	if b.Exact() {
		return signed(b.Low)
	}
	return signed(b.Low) + " to " + signed(b.High)
}
