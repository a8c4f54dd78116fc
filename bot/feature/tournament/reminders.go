package tournament

import (
	"cmp"
	"context"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// Entrants are reminded in private first. By the last call it is known whom that did not reach.
const (
	remindAhead = time.Hour
	// lateReminder is for a start that is set within the hour.
	lateReminder  = 15 * time.Minute
	lastCallAhead = 10 * time.Minute
)

// loadIfUpcoming reports false once a reminder is pointless, as after downtime.
func loadIfUpcoming(tx *play.Tx, s store.Subject) (Tournament, bool) {
	t, ok := loadSubject(tx, s)
	return t, ok && t.awaitsStart() && tx.Now.Before(t.Schedule.at())
}

func remind(tx *play.Tx, s store.Subject) error {
	if t, ok := loadIfUpcoming(tx, s); ok {
		for _, e := range t.Entrants {
			if own := store.PrivateChat(e.Player); !e.Player.Forgotten && !tx.Chat(own).Parked && tx.MayNotify(e.Player) {
				tx.Show(own, s, store.Call)
			}
		}
	}
	return nil
}

// lastCall brings the table down for those who have yet to join.
func lastCall(tx *play.Tx, s store.Subject) error {
	if t, ok := loadIfUpcoming(tx, s); ok && t.Host != "" {
		tx.Show(t.Host, s, store.Call)
	}
	return nil
}

// reminder is what a tournament shows in an entrant's private chat, where it has no table.
func (t Tournament) reminder(tx *store.Tx, in chat.ID) (outbox.View, bool) {
	user, _ := in.DirectWith()
	n, entered := t.numberOf(match.Player{ID: match.PlayerID(user)})
	if !entered || !t.awaitsStart() {
		return outbox.View{}, false
	}
	v := render.VoiceFor(cmp.Or(tx.Chat(in).Language, t.Entrants[n].Player.Language))
	text := render.Join("\n", t.heading(v), v.Say("tournament.when.reminder", v.Appointment("When", t.Schedule.at())), v.Terms(match.Terms{Clock: t.Terms.Clock}))
	return outbox.View{Draw: func(context.Context) chat.Message {
		return chat.Message{Text: text, Buttons: [][]chat.Button{{t.namedButton(v, opLeave)}}, Alert: true}
	}}, true
}

// unreminded returns those who joined in the tournament's chat, cannot be written to, and may be notified.
func (t Tournament) unreminded(tx *store.Tx) (players []match.Player) {
	for _, e := range t.Entrants {
		if t.awaitsStart() && e.Chat == t.Host && tx.Chat(store.PrivateChat(e.Player)).Parked &&
			play.MayNotifyAt(tx.Preferences(e.Player.ID), t.Schedule.at().Add(-lastCallAhead)) {
			players = append(players, e.Player)
		}
	}
	return players
}

func mentions(v render.Voice, players []match.Player) chat.Text {
	if len(players) == 0 {
		return nil
	}
	var names []chat.Text
	for _, p := range players {
		names = append(names, v.Mention(p))
	}
	return v.Say("tournament.when.last_call", render.With("Names", list(v, ", ", names, maxNames)))
}
