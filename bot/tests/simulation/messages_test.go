package simulation

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// checkMessage requires that a message is true and may be seen in r.
func (sim *simulator) checkMessage(r *room, m chat.Message) {
	for _, span := range m.Text {
		if span.User != "" && !r.has(span.User) {
			sim.fail(errPrivate, "%s is sent the id of %s, who is not there", r.id(), span.User)
		}
	}
	text := m.Text.String()
	for _, g := range sim.games {
		if g.Code != "" && strings.Contains(text, g.Code) && !g.audience[r] {
			sim.fail(errPrivate, "%s is sent the code of game %d", r.id(), g.ID)
		}
	}
	// Only Discord can show a message to one member.
	unseen := r.private || m.Private && !r.redelivers()
	if r.private {
		r.people[0].reached = true
	} else if !unseen {
		sim.checkNoStranger(r, text)
	}
	for _, b := range buttonsOf(m) {
		switch {
		case (b.verb == "own" || b.verb == "habit" || b.verb == "solve" || b.verb == "next") && !unseen:
			sim.fail(errPrivate, "all of %s are sent the button %s", r.id(), b.data)
		case b.game == 0:
		case b.game >= sim.nextID() || b.rev > sim.game(b.game).Rev:
			sim.fail(errShown, "%s is sent game %d at revision %d, which is not stored", r.id(), b.game, b.rev)
		case !sim.game(b.game).audience[r]:
			sim.fail(errPrivate, "%s is sent game %d", r.id(), b.game)
		}
	}
	if r.redelivers() && m.Private && sim.tookEffect[chat.EventID(m.ReplyTo)] {
		sim.fail(errAnswer, "%s took effect, and was refused", m.ReplyTo)
	}
}

func isMention(s chat.Span) bool { return s.Kind == chat.Mention }

// noteCall records whom a new message notifies. If the bot is not told that it
// arrived, it may send it again.
func (sim *simulator) noteCall(r *room, m chat.Message, confirmed bool) {
	buttons := buttonsOf(m)
	if len(buttons) == 0 || buttons[0].game == 0 || buttons[0].game >= sim.nextID() {
		return
	}
	if buttons[0].verb != "board" {
		buttons = buttons[:1]
	} else if slices.ContainsFunc(m.Text, isMention) {
		sim.counts["digests"]++
	}
	for _, b := range buttons {
		if b.game != 0 && b.game < sim.nextID() {
			sim.noteCallTo(r, m, b, confirmed)
		}
	}
}

func (sim *simulator) noteCallTo(r *room, m chat.Message, b button, confirmed bool) {
	g := sim.game(b.game)
	mention := slices.IndexFunc(m.Text, isMention)
	alert := r.private && b.verb == "own"
	if alert || mention >= 0 && m.Text[mention].User == userAt(g.Match, g.Awaited()) {
		// A private view can arrive after the call to a later move.
		g.called = max(g.called, b.rev)
	}
	if mention >= 0 && confirmed && b.verb != "rematch" && b.verb != "level" && b.verb != "review" {
		sim.counts["calls"]++
		if g.callsLeft--; g.callsLeft < 0 {
			sim.fail(errCall, "%s is called again to game %d, with no news", m.Text[mention].Text, g.ID)
		}
	}
}

// checkCalled requires, once nothing about a game is queued or put off, that the
// player to move has been called. No other call is then due until the game changes.
func (sim *simulator) checkCalled(tx *store.Tx, g *game) {
	if g.Stage != match.Playing || !g.CallAt.IsZero() {
		return
	}
	for r := range g.audience {
		for _, id := range r.ids {
			if len(tx.Shows(id)) > 0 {
				return
			}
		}
	}
	g.callsLeft = 0
	who := userAt(g.Match, g.Awaited())
	if g.HasComputer() || g.Notify != g.Awaited() || sim.people[who].wasMuted {
		return
	}
	// In a guest room the only way to call is a private message.
	if unreachable := g.rooms[0].guest && sim.rooms[who.Direct()].wasBlocked; g.called != g.Rev && !unreachable {
		sim.fail(errCall, "%s was not called to game %d at revision %d", who, g.ID, g.Rev)
	}
}
