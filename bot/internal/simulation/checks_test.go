package simulation

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// String holds all that the store must agree with.
func (s state) String() string {
	record := ""
	if !s.record.IsZero() {
		record = s.record.String()
	}
	text := fmt.Sprintf("%s at revision %d, %v %q %v", s.stage, s.rev, s.seats, record, s.result)
	if s.stage == ended {
		return text
	}
	return fmt.Sprintf("%s, %v a move since %v, nudge %d, offer %v", text, s.perMove, s.since, s.nudged, s.offer)
}

func stateOf(m match.Match) state {
	s := state{rev: m.Rev, stage: stage(m.Stage), record: m.Game, result: m.Result, perMove: m.PerMove}
	s.since, s.nudged = m.Changed, nudge(m.Nudged)
	for side, seat := range m.Seats {
		if s.seats[side] = chat.UserID(seat.Player.ID); seat.Player.Forgotten {
			s.seats[side] += forgotten
		} else if seat.Player.IsComputer() {
			s.seats[side] = computer
		}
	}
	if !m.Offer.IsZero() {
		s.offer = offer{deal(m.Offer.Deal), s.seats[m.Offer.By]}
	}
	return s
}

func (w *world) view(read func(*store.Tx)) {
	w.must(w.store.View(func(tx *store.Tx) error {
		read(tx)
		return nil
	}))
}

func (w *world) stored(id match.ID) (g store.Game, ok bool) {
	w.view(func(tx *store.Tx) { g, ok = tx.Game(id) })
	return g, ok
}

// checkStored holds games to the model, which also knows how many there are.
func (w *world) checkStored(games ...*game) {
	for _, g := range games {
		stored, _ := w.stored(g.id)
		if got, want := stateOf(stored.Match).String(), g.String(); got != want {
			w.fail(errStored, "game %d is %s, want %s", g.id, got, want)
		}
	}
	if extra, ok := w.stored(match.ID(len(w.games) + 1)); ok {
		w.fail(errStored, "nobody asked for game %d", extra.ID)
	}
}

// checkPerson holds somebody's settings, ratings and record to the model.
func (w *world) checkPerson(who chat.UserID) {
	want, id := w.people[who], match.PlayerID(who)
	var games, points float64
	for _, g := range w.games {
		if g.has(who) && g.rated() {
			games, points = games+1, points+g.score(who)
		}
	}
	w.view(func(tx *store.Tx) {
		h := tx.Habits(id)
		got := map[string]bool{
			"confirm": h.Confirm, "auto": h.Auto, "words": h.Words, "mute": h.Mute, "alerts": h.Alerts, "quiet": !h.Quiet.IsZero(),
		}
		for _, name := range habits {
			if got[name] != want.on[name] {
				w.fail(errStored, "%s has the settings %v, want %v", who, got, want.on)
			}
		}
		same := func(a store.Standing, b standing) bool { return a.Rating == b.Rating }
		if got := tx.Person(id).Ratings; !maps.EqualFunc(got, want.ratings, same) {
			w.fail(errStored, "%s is rated %v, want %v", who, got, want.ratings)
		}
		var record match.Record
		for _, t := range tx.Tallies(who.Direct()) {
			record = record.Plus(t.Record)
		}
		if float64(record.Games()) != games || float64(record.Won)+float64(record.Drawn)/2 != points {
			w.fail(errStored, "%s has the record %+v, want %v points from %v games", who, record, points, games)
		}
	})
}

// checkStyle leaves out upgraded groups, which may have had a style under each id.
func (w *world) checkStyle(r *room) {
	w.view(func(tx *store.Tx) {
		if got := tx.Chat(r.id()).Style; len(r.ids) == 1 && got != r.style {
			w.fail(errStored, "%s has the style %q, want %q", r.id(), got, r.style)
		}
	})
}

// trueBoard returns a test for a room's messages that show a game as it is
// stored. Any style or language will do, since a board keeps its own until it is redrawn.
func (w *world) trueBoard(g *game, r *room) func(chat.Message) bool {
	stored, _ := w.stored(g.id)
	return func(m chat.Message) bool {
		current := func(b button) bool { return b.game == g.id && b.rev == g.rev }
		if m.Private || g.stage != ended && !slices.ContainsFunc(buttonsOf(m), current) {
			return false
		}
		for _, voice := range render.Voices() {
			word := voice.Match
			if m.Image != nil && g.started {
				word = voice.Caption
			}
			for _, style := range render.Styles() {
				view := render.View{Style: style, Guest: r.guest, StartLinks: r.id().Platform().HasStartLinks()}
				unreached := view
				unreached.Unreached = true
				if text := letters(m.Text); text == letters(word(stored.Match, view)) || r.guest && text == letters(word(stored.Match, unreached)) {
					return true
				}
			}
		}
		return false
	}
}

// letters is a text whether or not it notifies anyone. It leaves out dates,
// which downtime moves on without a board being redrawn.
func letters(text chat.Text) string {
	var b strings.Builder
	for _, span := range text {
		if span.Kind != chat.Time {
			b.WriteString(span.Text)
		}
	}
	return b.String()
}

// checkShown requires a game's true board in a room. A game that ended may have
// done so before an upgrade.
func (w *world) checkShown(g *game, r *room) {
	if g.archived {
		return
	}
	if g.stage == playing && g.toMove() == computer {
		w.fail(errAnswer, "the computer never moved in game %d", g.id)
	}
	ids, isTrue := r.ids, w.trueBoard(g, r)
	if g.stage != ended {
		ids = ids[len(ids)-1:]
	}
	for _, id := range ids {
		for _, m := range w.hall.Showing(id) {
			if isTrue(m.Message) {
				return
			}
		}
	}
	for _, m := range w.hall.Showing(r.id()) {
		w.trace = append(w.trace, fmt.Sprintf("on screen as %s: %q", m.ID, m.Text))
	}
	w.fail(errShown, "%s lacks game %d, %s", r.id(), g.id, g.state)
}

// checkSilence restarts a bot that has said all it had to, which must then say nothing.
func (w *world) checkSilence() {
	before := w.hall.Calls()
	w.stop()
	w.start()
	w.settle()
	if n := w.hall.Calls() - before; n > 0 {
		w.fail(errAnswer, "a restart made %d calls with no news", n)
	}
}
