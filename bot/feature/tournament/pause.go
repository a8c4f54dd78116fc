package tournament

import (
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// maxPause keeps a tournament that everybody has forgotten from holding its chat and its games for ever. docs/club.md states it.
const maxPause = 90 * 24 * time.Hour

func (t Tournament) isPaused() bool { return !t.Paused.IsZero() }

// pause stops every clock, and keeps the tournament from starting or pairing a round.
func pause(r *action.Request, t Tournament) error {
	switch err := mayManage(r, t); {
	case err != nil:
		return err
	case t.isPaused():
		return action.Question(r.Voice.Say("tournament.pause.already", t.number()), []chat.Button{t.namedButton(r.Voice, opResume)})
	case !t.Contest.Started && !t.Schedule.isSet():
		return r.Refuse("tournament.pause.not_started", t.number())
	}
	t.Paused = r.Now
	t.note(r, Act{Kind: actPaused})
	t.setJobs(r.Tx)
	saveAndShow(r.Tx, t, store.Post)
	t.acknowledge(r, r.Voice.Say("tournament.pause.paused", t.number()))
	r.Tx.Class = outbox.Background
	for _, g := range t.runningGames(r.Tx) {
		r.Tx.Hold(g)
	}
	return nil
}

func askToResume(r *action.Request, t Tournament) error {
	switch err := mayManage(r, t); {
	case err != nil:
		return err
	case !t.isPaused():
		return r.Refuse("tournament.pause.not_paused", t.number())
	}
	t.note(r, Act{Kind: actResumed})
	t.acknowledge(r, r.Voice.Say("tournament.pause.resumed", t.number()))
	resume(r.Tx, t)
	return nil
}

func resume(tx *play.Tx, t Tournament) {
	t.Paused = time.Time{}
	if t.awaitsStart() && !t.Schedule.at().After(tx.Now) {
		t.Schedule = t.Schedule.after(tx.Now)
		t.Schedule.Failure = wasPaused
	}
	t.setJobs(tx)
	if t.Contest.Started && t.Contest.RoundOver() {
		// The table is posted with the next round, in a moment.
		proceed(tx, t, store.Edit)
		return
	}
	saveAndShow(tx, t, store.Post)
	for _, g := range t.runningGames(tx) {
		tx.Release(g)
	}
}

func (t Tournament) runningGames(tx *play.Tx) (running []store.Game) {
	for _, id := range t.Playing {
		if g, ok := tx.Game(id); ok && g.Stage == match.Playing {
			running = append(running, g)
		}
	}
	return running
}

func (t Tournament) pauseNotice(v render.Voice) chat.Text {
	switch {
	case !t.isPaused():
		return nil
	case t.Contest.Started:
		return v.Say("tournament.pause.running")
	default:
		return v.Say("tournament.pause.waiting")
	}
}
