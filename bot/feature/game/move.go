package game

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func moveCommand(r *action.Request, args typed.Args) error {
	args, _ = args.TakeAny("input.move_fillers")
	if len(args.Words) > 1 {
		args = args.Numbered()
	}
	letter, isLetter := args.Letter()
	example := "/move C"
	if isLetter {
		example = "/move " + strings.ToUpper(string(letter))
	}
	g, err := r.Pick(example, args, "refuse.no_game", r.MyTurn, r.Playing, r.Mine)
	if err != nil {
		return err
	}
	if hole, ok := typed.Column(letter); ok {
		return sow(r, g, g.Rev, hole)
	}
	if err := g.CanMove(r.Who); err != nil {
		return r.RefuseFor(g, err)
	}
	return cmp.Or(offerCountedHole(r, g, args), refuseHole(r, g, args))
}

// offerCountedHole answers "/move 3" with the letter of the asker's third hole in the order of sowing.
// It does not play it, since people also count from the other end. It returns nil for other words.
func offerCountedHole(r *action.Request, g store.Game, args typed.Args) error {
	p := g.Game.Position()
	n, err := strconv.Atoi(strings.Join(args.Words, " "))
	if err != nil || n < 1 || n > p.Columns() {
		return nil //nolint:nilerr // they are no number
	}
	hole := engine.Move(n - 1)
	if p.Turn() == engine.North {
		hole = engine.Move(p.Columns() - n)
	}
	letter := render.Hole("Hole", hole)
	move := press.Call{Command: command.Move, Words: []string{hole.String()}, Game: g.ID, Rev: g.Rev}
	return action.Question(r.Voice.Say("answer.counted", letter, render.Word("Nth", strings.Fields(r.Voice.Label("answer.ordinals"))[n-1])),
		[]chat.Button{move.Button(r.Voice.Label("answer.play", letter))})
}

// refuseHole explains words that name no hole on any board.
func refuseHole(r *action.Request, g store.Game, args typed.Args) error {
	var holes []string
	for hole := range g.Game.Ruleset().Moves(g.Game.Position()).All() {
		holes = append(holes, strings.ToUpper(hole.String()))
	}
	hint := []render.Arg{render.Word("Holes", strings.Join(holes, ", ")), render.Word("Hole", holes[0])}
	switch {
	case len(args.Words) == 0:
		return r.Refuse("refuse.no_hole", hint...)
	case len(args.Words) > 1 && !slices.ContainsFunc(args.Words, func(w string) bool { return len(w) > 1 }):
		return r.Refuse("refuse.many_holes", hint...)
	default:
		return r.Refuse("refuse.not_a_hole", append(hint, render.Quoted("Word", strings.Join(args.Words, " ")))...)
	}
}

// moveButton also takes the board that a player has left in their private chat, since the edit that closes it can be lost.
func moveButton(r *action.Request, g store.Game, d press.Data) error {
	if r.InOwnChat() && !r.Here(g) {
		return ownHoleButton(r, g, d)
	}
	return action.GuardBoard(holeButton)(r, g, d)
}

func holeButton(r *action.Request, g store.Game, d press.Data) error {
	hole, ok := press.ParseHole(d.Arg)
	if !ok || !typed.OnSomeBoard(hole) {
		return r.RefuseButton()
	}
	return sow(r, g, d.Rev, hole)
}

// ownHoleButton renews the view that was pressed whenever that is out of date.
func ownHoleButton(r *action.Request, g store.Game, d press.Data) error {
	switch {
	case g.Started.IsZero() || !r.Mine(g):
		return r.RefuseButton()
	case d.Rev == g.Rev:
		if err := holeButton(r, g, d); err != nil {
			return err
		}
		g, _ = r.Tx.Game(g.ID)
	case g.Stage == match.Ended:
		r.TellRefusal(g, match.ErrEnded)
	default:
		r.TellRefusal(g, match.ErrStale)
	}
	if g.Rev != d.Rev {
		r.ReplaceWithOwnView(g)
	}
	return nil
}

// sow plays a hole that the asker chose while looking at revision rev.
func sow(r *action.Request, g store.Game, rev int, hole engine.Move) error {
	if !g.Confirms(hole, r.Now) && (g.Previewing || r.Tx.Preferences(r.Who.ID).Confirm) {
		return askToConfirm(r, g, rev, hole)
	}
	before := g.Game
	r.Summarise(func() chat.Text { return summarise(r.Voice, before, hole) })
	return r.Apply(g, func(m match.Match) (match.Match, error) { return m.Move(r.Who, rev, hole, r.Tx.Lot(), r.Now) })
}

// summarise says in a few words what a legal move does.
func summarise(v render.Voice, before engine.Game, hole engine.Move) chat.Text {
	after, _ := before.Play(hole)
	won, letter := v.Turns(after, before.Len(), render.Names{})[0].Won(), render.Hole("Hole", hole)
	if won == 0 {
		return v.Say("wait.played", letter)
	}
	return v.Say("wait.won", letter, render.Number("Won", won))
}

// playForcedMoves plays the only legal move of each player who has asked for that.
func playForcedMoves(tx *play.Tx, m match.Match) match.Match {
	for forced := true; forced && m.Stage == match.Playing && tx.Preferences(m.Player(m.Awaited()).ID).Auto; {
		m, forced = m.PlayForced(tx.Lot(), tx.Now)
	}
	return m
}
