package simulation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/play"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// checkEnd requires all that the bot owes once the faults have stopped.
func (sim *simulator) checkEnd() {
	sim.cause = &cause{all: true}
	sim.observe()
	sim.View(func(tx *store.Tx) {
		sim.checkPeople(tx)
		for _, r := range sim.groups {
			// Nothing but a press would have its boards edited again.
			if r.guest && tx.Chat(r.id()).Parked {
				sim.fail(errShown, "%s is parked: the bot tried to post where it is a guest", r.id())
			}
			// An upgraded group may have had a style under each id.
			if got := tx.Chat(r.id()).Style; len(r.ids) == 1 && got != r.style {
				sim.fail(errLost, "%s has the style %q, want %q", r.id(), got, r.style)
			}
		}
	})
	for _, g := range sim.games {
		if g.AwaitsComputer() {
			sim.fail(errLost, "the computer never moved in game %d", g.ID)
		}
		for _, r := range g.rooms {
			if g.mustShow(r) {
				sim.checkShown(g, r)
			}
		}
		for _, id := range privateBoards(g.Game) {
			sim.checkShown(g, sim.rooms[id])
		}
	}
	if n := sim.Bot.Stats().Backlog; n > 0 {
		sim.fail(errShown, "%d chats are still waiting", n)
	}

	before := sim.screens.Calls()
	sim.stop()
	sim.checkFile()
	sim.restartIfDead()
	sim.settle()
	if n := sim.screens.Calls() - before; n > 0 {
		sim.fail(errAnswer, "a restart made %d calls with no news", n)
	}
}

// mustShow reports whether one of a game's rooms must show it. Of a game played in private
// it hears only the result, and not even that if a tournament's table tells it.
func (g *game) mustShow(r *room) bool {
	b := g.In(r.id())
	if g.Stage == match.Ended && g.Tournament != 0 {
		return !slices.ContainsFunc(r.ids, func(id chat.ID) bool {
			b := g.In(id)
			return b != nil && (len(b.Away) > 0 || b.ThreadForRound != 0) && b.Message == ""
		})
	}
	return g.Stage == match.Ended || b == nil || !play.AllPlayersLeft(g.Match, b)
}

// trueBoard returns a test for a room's messages that show a game as it is
// stored. Any style or language will do, with tips or without, since a board keeps its own until it is redrawn.
func (sim *simulator) trueBoard(g *game, r *room) func(chat.Message) bool {
	bottom := engine.South
	if r.private && g.Player(engine.North).Is(r.people[0].player()) {
		bottom = engine.North
	}
	texts := func(word func(render.Voice, match.Match, render.View) chat.Text) func() []string {
		return sync.OnceValue(func() (all []string) {
			for _, voice := range render.Voices() {
				for _, style := range render.Styles() {
					for _, tips := range []bool{false, true} {
						view := render.View{Style: style, Bottom: bottom, Tips: tips, Guest: r.guest, StartLinks: r.id().Platform().HasStartLinks()}
						all = append(all, undatedText(word(voice, g.Match, view)))
						// A challenge that has been sent to another chat is shown otherwise to its challenger.
						if view.Sent = g.Stage == match.Open && g.In(r.id()) != nil && !g.In(r.id()).Reaches(g.Player(g.Invitee())); view.Sent {
							view.SentToGroup = g.In(store.PrivateChat(g.Player(g.Invitee()))) == nil
							all = append(all, undatedText(word(voice, g.Match, view)))
						}
						if view.Unreached = true; r.guest || view.Sent {
							all = append(all, undatedText(word(voice, g.Match, view)))
						}
					}
				}
			}
			return all
		})
	}
	boards, captions := texts(render.Voice.Match), texts(render.Voice.Caption)
	return func(m chat.Message) bool {
		current := func(b button) bool { return b.game == g.ID && b.rev == g.Rev }
		switch {
		case m.Private || g.Stage != match.Ended && !slices.ContainsFunc(buttonsOf(m), current):
			return false
		case m.Image != nil && !g.Started.IsZero():
			return slices.Contains(captions(), undatedText(m.Text))
		default:
			return slices.Contains(boards(), undatedText(m.Text))
		}
	}
}

var bankLine = regexp.MustCompile(`⏱ (Time left|Kalan süre).*`)

// undatedText leaves out dates and banks, which change without a board being redrawn.
func undatedText(text chat.Text) string {
	var b strings.Builder
	for _, span := range text {
		if span.Kind != chat.Time {
			b.WriteString(span.Text)
		}
	}
	return bankLine.ReplaceAllString(b.String(), "")
}

// checkShown requires a game's true board in a room. A game that ended may have
// done so before an upgrade.
func (sim *simulator) checkShown(g *game, r *room) {
	// In a guest room, a rematch takes an ended game's only message.
	if g.outdated || r.guest && g.Stage == match.Ended && (g.discarded || g.In(r.id()).Message == "") {
		return
	}
	ids, isTrue := r.ids, sim.trueBoard(g, r)
	if g.Stage != match.Ended {
		ids = ids[len(ids)-1:]
	}
	for _, id := range ids {
		for _, m := range sim.screens.Showing(id) {
			if isTrue(m.Message) {
				return
			}
		}
	}
	for _, m := range sim.screens.Showing(r.id()) {
		sim.trace = append(sim.trace, fmt.Sprintf("on screen as %s: %q", m.ID, m.Text))
	}
	sim.fail(errShown, "%s lacks game %d, %s", r.id(), g.ID, describe(g.Match))
}
