package study

import (
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/play"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// plan returns the change that saves the board's line as a player's plan.
func (b board) plan(who match.Player) play.Change {
	return func(m match.Match) (match.Match, error) {
		if b.Ply != m.Game.Len() {
			return m, match.ErrStale
		}
		return m.Plan(who, m.Rev, b.lineMoves())
	}
}

// moveAndPlan is [board.plan] on the asker's own turn, for a board drawn at revision rev.
func (b board) moveAndPlan(r *action.Request, rev int, lotWinner engine.Side) play.Change {
	return func(m match.Match) (match.Match, error) {
		if b.Ply != m.Game.Len() {
			return m, match.ErrStale
		}
		return m.MoveAndPlan(r.Who, rev, b.lineMoves(), lotWinner, r.Now)
	}
}

func (b board) lineMoves() []engine.Move {
	line := make([]engine.Move, len(b.Line))
	for i := range line {
		line[i] = moveOf(b.Line[i])
	}
	return line
}

// planButtons offers to save the line, if it can be saved, and to clear the plans.
func (b board) planButtons(r *action.Request) (row []chat.Button) {
	m := b.source.Match
	if _, err := b.plan(r.Who)(m); err == nil {
		row = append(row, b.Button(r.Voice.Label("study.button.plan"), verbUse, usePlan))
	} else if next, err := b.moveAndPlan(r, m.Rev, engine.South)(m); err == nil {
		played := render.Word("Line", spaced(b.Line[:next.Game.Len()-m.Game.Len()]))
		row = append(row, b.Button(r.Voice.Say("study.button.move_and_plan", played).String(), verbUse, useMoveAndPlan+strconv.Itoa(m.Rev)))
	}
	if b.ownPlans(r.Who) != "" {
		row = append(row, b.Button(r.Voice.Label("study.button.drop_plans"), verbUse, useDropPlans))
	}
	return row
}

func (b board) ownPlans(who match.Player) match.Plans {
	side, _ := b.source.SideOf(who)
	return b.source.Seats[side].Plans
}

// applier is [play.Tx.Apply] for a change with a move in it, and otherwise [play.Tx.ApplyQuietly], so that the opponent sees nothing.
type applier func(store.Game, play.Change) (store.Game, error)

// changePlans applies a change, and takes the study board back to the game's position, ready for the next line.
func changePlans(r *action.Request, b board, apply applier, change play.Change, done render.Key) (err error) {
	if !b.running() {
		return r.RefuseFor(b.source, match.ErrEnded)
	}
	if b.source, err = apply(b.source, change); err != nil {
		return r.RefuseFor(b.source, err)
	}
	b.Ply, b.Line, b.shown = b.source.Game.Len(), "", b.source.Game
	b.send(r, r.Voice.Say(done), r.Replace)
	return nil
}

// plans lists the asker's plans in a running game, or says how to make one.
func (b board) plans(r *action.Request) chat.Text {
	if !b.running() || b.source.HasComputer() {
		return nil
	}
	if b.source.Awaits(r.Who) {
		return r.Voice.Say("study.how_to_move_and_plan")
	}
	lines := b.ownPlans(r.Who).Lines()
	if len(lines) == 0 {
		return r.Voice.Say("study.how_to_plan")
	}
	side, _ := b.source.SideOf(r.Who)
	all := []chat.Text{r.Voice.Say("study.plans")}
	for _, line := range lines {
		game, text := b.source.Game, chat.Text{{Text: "•"}}
		for i := range len(line) {
			kind := chat.Plain
			if game.Position().Turn() == side {
				kind = chat.Bold
			}
			text = append(text, chat.Span{Text: " "}, chat.Span{Kind: kind, Text: spaced(line[i : i+1])})
			game, _ = game.Play(moveOf(line[i])) // it was checked when it was saved
		}
		all = append(all, text)
	}
	return render.Join("\n", all...)
}

// playPlans makes the replies that the players have planned.
func playPlans(tx *play.Tx, m match.Match) match.Match {
	for played := true; played && m.Seats[m.Awaited()].Plans != ""; {
		m, played = m.PlayPlanned(tx.Lot(), tx.Now)
	}
	return m
}
