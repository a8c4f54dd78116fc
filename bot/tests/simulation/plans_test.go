package simulation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// plan is a line that somebody asked to save, as the record that it leads to.
type plan struct {
	by     match.PlayerID
	record engine.Game
	// binding is set while nothing can have replaced or dropped it.
	binding bool
}

// next returns the plan's move after record, if record is on the way to it.
func (p plan) next(record engine.Game) (move engine.Move, ok bool) {
	if record.Len() >= p.record.Len() || p.record.Rewind(record.Len()) != record {
		return move, false
	}
	for last := range p.record.Rewind(record.Len() + 1).All() {
		move = last
	}
	return move, true
}

// planned reports whether who asked for move to follow record.
func (g *game) planned(who match.PlayerID, record engine.Game, move engine.Move) bool {
	return slices.ContainsFunc(g.plans, func(p plan) bool {
		next, ok := p.next(record)
		return p.by == who && ok && next == move
	})
}

// studyExpectation reads a study board's button, whose argument is record.ply.line.use.
func studyExpectation(arg string) expectation {
	parts := strings.Split(arg, ".")
	ply, _ := strconv.Atoi(parts[1])
	switch parts[3][:1] {
	case "m":
		rev, _ := strconv.Atoi(parts[3][1:])
		want := sow(engine.Move(parts[2][0] - 'a'))
		// Its label names the move, so it plays even while the mover previews.
		moves := func(s situation) bool {
			return s.Rev == rev && s.Awaits(s.who) && s.after.Game.Len() > s.Match.Game.Len()
		}
		want.mustWork, want.mustHold, want.plans = nil, moves, parts[2]
		return want
	case "s":
		return expectation{update: func(_ *simulator, in *request) bool {
			g, who := in.game, in.who.player()
			waits := g.Stage == match.Playing && g.Has(who) && !g.Awaits(who)
			return waits && ply == g.Match.Game.Len() && g.savePlan(who, parts[2])
		}}
	case "x":
		return expectation{update: func(_ *simulator, in *request) bool {
			in.game.plans = slices.DeleteFunc(in.game.plans, func(p plan) bool { return p.by == in.who.player().ID })
			return true
		}}
	default:
		return expectation{opens: true}
	}
}

func (g *game) savePlan(who match.Player, line string) bool {
	record, own := g.Match.Game, false
	for _, letter := range line {
		own = g.Player(record.Position().Turn()).Is(who)
		var err error
		if record, err = record.Play(engine.Move(letter - 'a')); err != nil {
			return false
		}
	}
	for i, p := range g.plans {
		g.plans[i].binding = p.binding && p.by != who.ID
	}
	if own {
		g.plans = append(g.plans, plan{who.ID, record, len(g.plans) < match.MaxPlans && g.Offer.IsZero()})
	}
	return own
}

// checkPlans requires that no reply is still to be made, and forgets the plans that a change drops.
func (sim *simulator) checkPlans(g *game, after match.Match) {
	if after.Game.Len() < g.Match.Game.Len() {
		g.plans = nil
	}
	for i, p := range g.plans {
		g.plans[i].binding = p.binding && after.Offer.IsZero()
		_, onTheWay := p.next(after.Game)
		if g.plans[i].binding && onTheWay && after.Stage == match.Playing && after.Player(after.Awaited()).ID == p.by {
			sim.fail(errLost, "game %d is %q, though %s planned %q", g.ID, after.Game, p.by, p.record)
		}
	}
}

// planReply has a player save a line from their study board.
func (sim *simulator) planReply(r *room) bool {
	seen, ok := sim.findButton(r, "m")
	if !ok || sim.game(seen.game).Stage != match.Playing || sim.game(seen.game).HasComputer() {
		return false
	}
	g := sim.game(seen.game)
	side, save := g.Awaited().Other(), "s"
	if sim.chance(0.2) || len(g.plans) > 0 {
		side, save = g.Awaited(), fmt.Sprint("m", g.Rev)
	}
	who := sim.playersOf(g.Match)[side]
	if who == nil || who.room.blocked {
		return false
	}
	own := who.room
	sim.sayAbout(g, own, who, "/study", noChange)
	sim.runBot()
	board, ok := sim.studyBoard(own, g)
	line := sim.someLine(g, side)
	if !ok || line == "" {
		return false
	}
	use := func(tag string) {
		data := fmt.Sprintf("use:%d:0:0.%d.%s.%s", g.ID, g.Match.Game.Len(), line, tag)
		sim.press(own, seenButton{button: parseButton(data), on: board, who: who})
		sim.runBot()
	}
	use(save)
	switch {
	case sim.chance(0.15):
		use("x")
	case save == "s" && sim.chance(0.4):
		sim.planReply(r)
	}
	return true
}

func (sim *simulator) studyBoard(r *room, g *game) (chat.MessageID, bool) {
	for _, m := range sim.screens.Showing(r.id()) {
		if slices.ContainsFunc(buttonsOf(m.Message), func(b button) bool { return b.verb == "s" && b.game == g.ID }) {
			return m.ID, true
		}
	}
	return "", false
}

// someLine returns up to five moves that end with one of side's. It keeps to the other side's plans, so that plans meet.
func (sim *simulator) someLine(g *game, side engine.Side) (line string) {
	record, tried := g.Match.Game, ""
	for range 5 {
		moves := record.LegalMoves()
		moves = slices.DeleteFunc(moves, func(m engine.Move) bool { _, sown := m.Column(); return !sown })
		if len(moves) == 0 {
			break
		}
		move := pick(sim, moves)
		for _, p := range g.plans {
			if next, ok := p.next(record); ok && p.by != g.Player(side).ID {
				move = next
			}
		}
		if tried += move.String(); record.Position().Turn() == side {
			line = tried
		}
		var err error
		record, err = record.Play(move)
		sim.must(err)
	}
	return line
}

// playIntoPlan makes the move that the opponent has planned for.
func (sim *simulator) playIntoPlan(r *room) bool {
	s, ok := sim.findButton(r, "m")
	if !ok {
		return false
	}
	g := sim.game(s.game)
	for _, p := range slices.Backward(g.plans) {
		if move, ok := p.next(g.Match.Game); ok {
			return sim.sayOf(r, s, "/move "+move.String(), sow(move))
		}
	}
	return false
}
