package study

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/play"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// plan returns the change that saves the board's line as a plan of who's.
func (b board) plan(who match.Player) play.Change {
	return func(m match.Match) (match.Match, error) {
		if b.Ply != m.Game.Len() {
			return m, match.ErrStale
		}
		line := make([]engine.Move, len(b.Line))
		for i := range line {
			line[i] = moveOf(b.Line[i])
		}
		return m.Plan(who, m.Rev, line)
	}
}

func (b board) ownPlans(who match.Player) match.Plans {
	side, _ := b.source.SideOf(who)
	return b.source.Seats[side].Plans
}

// changePlans queues no board, so the opponent sees nothing. The study goes back to the game's position, for the next line.
func changePlans(r *action.Request, b board, change play.Change, done render.Key) (err error) {
	if !b.running() {
		return r.RefuseFor(b.source, match.ErrEnded)
	}
	if b.source, err = r.Tx.ApplyQuietly(b.source, change); err != nil {
		return r.RefuseFor(b.source, err)
	}
	b.Ply, b.Line, b.shown = b.source.Game.Len(), "", b.source.Game
	b.send(r, r.Voice.Say(done), r.Replace)
	return nil
}

// plans lists the asker's plans in a running game, or says how to make one.
func (b board) plans(r *action.Request) chat.Text {
	if !b.running() || b.source.HasComputer() || b.source.Awaits(r.Who) {
		return nil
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
