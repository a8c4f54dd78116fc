package solver

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"mancalabot/engine"
)

// Opening is a position that was proven beforehand.
type Opening struct {
	Game engine.Game
	// Lead is the mover's at the end, and Best holds every move that reaches it.
	Lead int
	Best engine.MoveSet
}

// String returns a line of a book: the lead, the best moves, and the record.
func (o Opening) String() string {
	return fmt.Sprintf("%+d %s %v", o.Lead, strings.Join(o.Best.Letters(), ""), o.Game)
}

// parseOpenings reads a book.
func parseOpenings(text string) (openings []Opening, err error) {
	for line := range strings.Lines(text) {
		var o Opening
		var best string
		fields := strings.SplitN(line, " ", 3)
		if _, err = fmt.Sscan(line, &o.Lead, &best); err == nil && len(fields) == 3 {
			o.Game, err = engine.ParseRecord(fields[2])
		}
		if err != nil || o.Game.IsZero() {
			return nil, fmt.Errorf("%q is not a lead, the best moves and a record", line)
		}
		for _, letter := range best {
			o.Best |= 1 << (letter - 'a')
		}
		openings = append(openings, o)
	}
	return openings, nil
}

// A Book holds openings by their board, so it also knows them after other moves.
type Book map[board]bookEntry

type bookEntry struct {
	share uint8
	// best has a bit for each hole.
	best uint8
}

// narrow applies what the book says of parent's move to c, and of c itself.
func (b Book) narrow(parent board, c *child) {
	if e, ok := b[c.board]; ok {
		c.known = bounds{int(e.share), int(e.share)}
	}
	if e, ok := b[parent]; ok {
		worth := bounds{0, int(e.share) - 1}
		if e.best>>c.hole&1 != 0 {
			worth = bounds{int(e.share), int(e.share)}
		}
		c.known = c.known.and(c.boundsFor(worth))
	}
}

//go:embed kalah.txt
var kalahOpenings string

// KalahBook returns the proven openings of four-seed Kalah. The lab's book command writes them.
var KalahBook = sync.OnceValue(func() Book {
	openings, err := parseOpenings(kalahOpenings)
	if err != nil {
		panic(fmt.Errorf("embedded book: %w", err))
	}
	book := Book{}
	for _, o := range openings {
		p := o.Game.Position()
		e := bookEntry{share: uint8((o.Lead - p.WonLead(p.Turn()) + p.OnBoard()) / 2)}
		for move := range o.Best.All() {
			e.best |= 1 << holeOf(int(move), p.Turn())
		}
		book[boardOf(p)] = e
	}
	return book
})
