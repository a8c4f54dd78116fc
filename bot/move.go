package bot

import (
	"slices"
	"strings"

	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func (r *request) move(args typed.Args) error {
	args, _ = args.Take("hole", "game", "in")
	if len(args.Words) > 1 {
		args = args.Numbered()
	}
	letter, isLetter := args.Letter()
	example := "/move C"
	if isLetter {
		example = "/move " + strings.ToUpper(string(letter))
	}
	g, err := r.pick(example, args, "refuse.no_game", r.myTurn, r.playing, r.mine)
	if err != nil {
		return err
	}
	if hole, ok := typed.Column(letter); ok {
		return r.sow(g, g.Rev, hole)
	}
	if err := g.CanMove(r.who); err != nil {
		return r.refuseFor(g, err)
	}
	return r.refuseHole(g, args)
}

// refuseHole explains words that name no hole on any board.
func (r *request) refuseHole(g store.Game, args typed.Args) error {
	var holes []string
	for hole := range g.Game.Ruleset().Moves(g.Game.Position()).All() {
		holes = append(holes, strings.ToUpper(hole.String()))
	}
	hint := []render.Arg{render.Word("Holes", strings.Join(holes, ", ")), render.Word("Hole", holes[0])}
	switch {
	case len(args.Words) == 0:
		return r.refuse("refuse.no_hole", hint...)
	case len(args.Words) > 1 && !slices.ContainsFunc(args.Words, func(w string) bool { return len(w) > 1 }):
		return r.refuse("refuse.many_holes", hint...)
	default:
		return r.refuse("refuse.not_a_hole", append(hint, render.Quoted("Word", strings.Join(args.Words, " ")))...)
	}
}

func (r *request) pressHole(g store.Game, p press) error {
	letter, _ := typed.Args{Words: []string{p.arg}}.Letter()
	hole, ok := typed.Column(letter)
	if !ok {
		return r.refuseButton()
	}
	return r.sow(g, p.rev, hole)
}

func (r *request) sow(g store.Game, rev int, hole engine.Move) error {
	confirmed := g.Intent.Sow && g.Intent.Hole == hole
	if !confirmed && r.tx.Habits(r.who.ID).Confirm {
		return r.askToConfirm(g, rev, hole)
	}
	return r.apply(g, func(m match.Match) (match.Match, error) { return m.Move(r.who, rev, hole, r.bot.drawLot(), r.now) })
}

// askToConfirm leaves the board alone, so the opponent does not see the hesitation.
func (r *request) askToConfirm(g store.Game, rev int, hole engine.Move) error {
	next, err := g.MeanToSow(r.who, rev, hole, r.now)
	if err != nil {
		return r.refuseFor(g, err)
	}
	if g.Intent.Resign {
		// The pick has taken the place of the question that the board shows.
		for _, board := range g.Boards {
			r.show(board.Chat, g.ID, store.Edit)
		}
	}
	g.Match = next
	r.tx.Save(g)
	key := render.Key("confirm.typed")
	if r.pressed() {
		key = "confirm.pressed"
	}
	r.tell(r.voice.Say(key, render.Word("Hole", strings.ToUpper(hole.String()))))
	return nil
}
