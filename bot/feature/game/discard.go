package game

import (
	"slices"
	"time"

	"mancalabot/bot/core/play"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

const discardJob store.JobName = "discard"

// A game in which no person moved is kept only so long. docs/operating.md states both.
const (
	// keepAlone is short, since one person can start and end a game twice a second.
	keepAlone = time.Hour
	// keepShared leaves both players time to see how it ended, and to ask for a rematch.
	keepShared = 7 * 24 * time.Hour
)

// scheduleDiscard has a game deleted later if no person moved in it.
func scheduleDiscard(tx *play.Tx, g store.Game) error {
	if hasPersonMoved(g.Match) || g.Conditions().KeepsResult && g.Result != engine.Unfinished {
		return nil
	}
	keep := keepShared
	if g.Started.IsZero() || g.HasComputer() {
		keep = keepAlone
	}
	tx.Schedule(store.Job{Name: discardJob, Subject: store.GameSubject(g.ID)}, tx.Now.Add(keep))
	return nil
}

func hasPersonMoved(m match.Match) bool {
	if m.Game.Len() == 0 {
		return false
	}
	mover := m.Game.Rewind(0).Position().Turn()
	for _, after := range m.Game.All() {
		if !m.Player(mover).IsComputer() {
			return true
		}
		mover = after.Turn()
	}
	return false
}

// discard waits, though not for ever, until each board that was posted shows the ending.
func discard(tx *play.Tx, s store.Subject) error {
	g, _ := tx.Game(match.ID(s.ID))
	unsent := func(b store.Board) bool { return b.Message != "" && tx.IsQueued(b.Chat, s) }
	if slices.ContainsFunc(g.Boards, unsent) && tx.Now.Sub(g.Changed) < keepShared {
		tx.Schedule(store.Job{Name: discardJob, Subject: s}, tx.Now.Add(keepAlone))
	} else {
		tx.DropGame(g.ID)
	}
	return nil
}
