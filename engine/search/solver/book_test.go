package solver

import "testing"

// Each opening was proven apart from those that follow it, so they check each other.
func TestTheBookAgreesWithItself(t *testing.T) {
	openings, err := parseOpenings(kalahOpenings)
	if err != nil {
		t.Fatal(err)
	}
	book, compared := KalahBook(), 0
	for _, o := range openings {
		b := boardOf(o.Game.Position())
		for holes := b.own.occupied(); holes != 0; holes &= holes - 1 {
			c := child{hole: firstHole(holes)}
			c.board, c.won, c.again = Kalah.play(b, c.hole)
			next, ok := book[c.board]
			if !ok {
				continue
			}
			compared++
			c.total, c.known = c.board.total(), bounds{int(next.share), int(next.share)}
			share, isBest := int(book[b].share), book[b].best>>c.hole&1 != 0
			if worth := c.worth().low; worth > share || isBest != (worth == share) {
				t.Errorf("%v: hole %d gives a share of %d, beside the best's %d", o, c.hole, worth, share)
			}
		}
	}
	if compared < len(openings)-1 || len(openings) < 100 {
		t.Errorf("compared %d moves of %d openings", compared, len(openings))
	}
}

func TestALineThatIsNoOpeningIsRefused(t *testing.T) {
	for _, line := range []string{"+8 c", "c +8 kalah", "+8 c chess", "\n"} {
		if _, err := parseOpenings(line); err == nil {
			t.Errorf("%q was read", line)
		}
	}
}
