package week

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"mancalabot/bot/bottest"
)

// kind is a sort of message: the part of the week that brought it, or one of these.
type kind string

const (
	roundBoards kind = "boards of rounds"
	roundTables kind = "tables of rounds"
)

func kindOf(m bottest.Message, part string) kind {
	switch {
	case part == rounds && strings.HasPrefix(m.Text, "🏆"):
		return roundTables
	case part == rounds && len(m.Rows) > 0:
		return roundBoards
	}
	return kind(part)
}

// count is what the whole group received of one kind.
type count struct {
	kind kind
	// loud are the posts that came with a sound, and standing those that were not deleted.
	posts, loud, edits, standing int
}

// tally counts the group's messages by kind.
// One that came and went between two readings counts with the one before it.
func (c *club) tally() (counts []count) {
	var k kind
	for _, m := range c.History(group) {
		if seen, ok := c.kinds[m.ID]; ok {
			k = seen
		}
		if m.OnlyFor != "" {
			continue
		}
		i := slices.IndexFunc(counts, func(n count) bool { return n.kind == k })
		if i < 0 {
			i, counts = len(counts), append(counts, count{kind: k})
		}
		n := &counts[i]
		n.posts, n.edits = n.posts+1, n.edits+m.Edits
		if !m.Silent {
			n.loud++
		}
		if !m.Deleted {
			n.standing++
		}
	}
	return counts
}

// checkQuiet fails the test if the group got more than each thing that happened calls for.
func (c *club) checkQuiet(p plan, counts []count) {
	pairings := p.rounds * p.members / 2
	most := map[kind]count{
		// The table is posted for each round and the podium. It is edited as pairings end, and for whoever is forgotten.
		roundTables: {posts: p.rounds + 1, edits: pairings + 1, standing: 1},
		// The picker becomes the table, and the organiser opens its menu once, and there the terms.
		signUp:  {posts: 2, loud: 1, edits: p.members + 5, standing: 1},
		puzzles: {posts: p.rounds, edits: p.rounds * p.members, standing: p.rounds},
		// A lesson has one message, however many holes are tried.
		lessons:  {posts: p.members / 2, edits: math.MaxInt, standing: p.members / 2},
		farewell: {},
	}
	for _, n := range counts {
		if m, bound := most[n.kind]; bound && (n.posts > m.posts || n.loud > m.loud || n.edits > m.edits || n.standing > m.standing) {
			c.T.Errorf("the group got %+v, and may get %+v", n, m)
		}
	}
}

func format(counts []count) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "\tposts\twith sound\tedits\tleft standing\t")
	for _, n := range counts {
		fmt.Fprintf(w, "%s\t%d\t%d\t%d\t%d\t\n", n.kind, n.posts, n.loud, n.edits, n.standing)
	}
	_ = w.Flush() // a builder takes every write
	return text.String()
}
