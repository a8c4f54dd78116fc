package engine

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// String returns the position in notation: south/north/won/side.
func (p Position) String() string {
	var text []byte
	for _, side := range sides {
		for column := range p.Columns() {
			if column > 0 {
				text = append(text, ',')
			}
			if h := (Hole{side, column}); p.Closed(h) {
				text = append(text, 'x')
			} else {
				text = strconv.AppendInt(text, int64(p.Count(h)), 10)
			}
		}
		text = append(text, '/')
	}
	return fmt.Sprintf("%s%d:%d/%s", text, p.Won(South), p.Won(North), p.turnMark())
}

// turnMark returns the last part of the notation.
func (p Position) turnMark() string {
	initial := p.Turn().String()[:1]
	switch p.Phase() {
	case Opening:
		return initial + "*"
	case LotDue:
		return "?"
	case Over:
		return "-"
	}
	return initial
}

// parsePosition reads normalised text, and refuses a position that r cannot play on from.
func (r Ruleset) parsePosition(text string) (Position, error) {
	if n := strings.Count(text, "/") + 1; n != 4 {
		return Position{}, fmt.Errorf("%s has %d parts; write four, south/north/won/side, as in %v", quote(text), n, r.Start())
	}
	parts := strings.Split(text, "/")
	p := emptyBoard(r.Start().Columns())
	var err error
	for _, side := range sides {
		if p, err = r.parseRow(p, side, parts[side]); err != nil {
			return Position{}, err
		}
	}
	if p, err = r.parseWon(p, parts[2]); err != nil {
		return Position{}, err
	}
	if p, err = parseTurn(p, parts[3]); err != nil {
		return Position{}, err
	}
	p = r.withLegalMoves(p)
	return p, r.checkStart(p)
}

func (r Ruleset) parseRow(p Position, side Side, text string) (Position, error) {
	if n := strings.Count(text, ",") + 1; n != p.Columns() {
		return p, fmt.Errorf("%v has %d holes a row, and %v's row lists %d", r, p.Columns(), side, n)
	}
	cells, holes, closed := strings.Split(text, ","), p.ring(), 0
	for s := range p.row(side).all() { // from the owner's left
		column := p.hole(s).Column
		switch cell := cells[column]; {
		case cell == "x" && !r.Base().HasRounds():
			return p, fmt.Errorf("%v's %v is x, but %s has no closed holes; write a number", side, Move(column), r.Name())
		case cell == "x":
			closed++
		case closed > 0:
			rightmost := p.hole(spot((int(side)+1)*p.Columns() - 1))
			return p, fmt.Errorf("%v's %v is open beyond a closed hole; closed holes run from their owner's right, column %v",
				side, Move(column), Move(rightmost.Column))
		default:
			n, err := r.parseCount(cell)
			if err != nil {
				return p, fmt.Errorf("%v's %v: %w", side, Move(column), err)
			}
			holes[s] = uint8(n)
		}
	}
	if closed == p.Columns() {
		return p, fmt.Errorf("all %v's holes are closed; at least one must be open", side)
	}
	return p.withRing(holes).withClosed(side, closed), nil
}

func (r Ruleset) parseWon(p Position, text string) (Position, error) {
	if strings.Count(text, ":") != 1 {
		return p, fmt.Errorf("the winnings are %s; write south:north, as in 0:0", quote(text))
	}
	cells := strings.Split(text, ":")
	for _, side := range sides {
		n, err := r.parseCount(cells[side])
		if err != nil {
			return p, fmt.Errorf("%v's winnings: %w", side, err)
		}
		p = p.award(side, n)
	}
	return p, nil
}

func (r Ruleset) parseCount(text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 8)
	if err != nil || int(n) > r.Counters() {
		return 0, fmt.Errorf("%s is not a number from 0 to %d", quote(text), r.Counters())
	}
	return int(n), nil
}

func parseTurn(p Position, mark string) (Position, error) {
	for _, side := range sides {
		for phase := Playing; phase <= Over; phase++ {
			if q := p.withTurn(side).withPhase(phase); q.turnMark() == mark {
				return q, nil
			}
		}
	}
	return p, fmt.Errorf("the side to move is %s; write s or n (s* or n* before an opening, ? before a lot, - after the end)", quote(mark))
}

// checkStart refuses a well-formed position that makes no sense under r.
func (r Ruleset) checkStart(p Position) error {
	total := p.Won(South) + p.Won(North)
	for _, n := range p.ring() { // a written board may hold more than OnBoard can count
		total += int(n)
	}
	if total != r.Counters() {
		return fmt.Errorf("the holes and winnings add up to %d counters, and %v has %d", total, r, r.Counters())
	}
	if p.closed(South) > 0 && p.closed(North) > 0 {
		return errors.New("both rows have closed holes; only one player can have lost any")
	}
	switch p.Phase() {
	case Playing:
		if r.Moves(p) == 0 {
			return fmt.Errorf("%v is to move but has no legal move; give the position after the pass or the ending", p.Turn())
		}
	case Opening:
		if r.Start().Phase() != Opening {
			return fmt.Errorf("%s has no opening; leave out the *", r.Name())
		}
		if p != p.fill(pair) {
			return errors.New("an opening (*) needs a pair in every open hole; write 2 in each, or leave out the *")
		}
	default:
		return r.checkHalted(p)
	}
	return nil
}

// checkHalted refuses a ? or a - that does not follow from the winnings.
func (r Ruleset) checkHalted(p Position) error {
	if p.OnBoard() > 0 {
		return fmt.Errorf("at %s the rows have been taken; write 0 in every open hole, or give s or n to move", p.turnMark())
	}
	if due := r.takeRows(p, nil); due != p {
		return fmt.Errorf("%s does not follow from winnings of %d:%d in %v; they lead to %v", p.turnMark(), p.Won(South), p.Won(North), r, due)
	}
	return nil
}
