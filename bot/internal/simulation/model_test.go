package simulation

import (
	"fmt"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// stage is how far a game has come. The model has its own words, so that only
// stateOf and trueBoard know how a match is laid out.
type stage string

const (
	choosing stage = "choosing"
	open     stage = "open"
	playing  stage = "playing"
	ended    stage = "ended"
)

// Whoever challenges sits north.
const challenger, invitee = engine.North, engine.South

// state is all that the model knows of a game at one revision.
type state struct {
	stage  stage
	seats  [2]chat.UserID
	record engine.Game
	result engine.Result
}

func (s state) String() string {
	record := ""
	if !s.record.IsZero() {
		record = s.record.String()
	}
	return fmt.Sprintf("%s %v %q %v", s.stage, s.seats, record, s.result)
}

func stateOf(m match.Match) state {
	s := state{stage: playing, record: m.Game, result: m.Result}
	switch {
	case m.Stage == match.Ended:
		s.stage = ended
	case m.Game.IsZero():
		s.stage = choosing
	case m.IsChallenge():
		s.stage = open
	}
	for side, seat := range m.Seats {
		s.seats[side] = chat.UserID(seat.Player.ID)
	}
	return s
}

// rule is what a deed does to a game, and whether it is allowed. The rules use
// the engine, but not package match, which is under test.
type rule func(s state, who chat.UserID, lot engine.Side) (state, bool)

func choose(rules engine.Ruleset) rule {
	return func(s state, who chat.UserID, _ engine.Side) (state, bool) {
		ok := s.stage == choosing && who == s.seats[challenger]
		s.stage, s.record = open, engine.NewGame(rules)
		return s, ok
	}
}

func accept(s state, who chat.UserID, _ engine.Side) (state, bool) {
	named := s.seats[invitee]
	ok := s.stage == open && who != s.seats[challenger] && (named == "" || named == who)
	s.stage, s.seats[invitee] = playing, who
	return s, ok
}

// callOff is a challenge's end at the word of one side.
func callOff(side engine.Side) rule {
	return func(s state, who chat.UserID, _ engine.Side) (state, bool) {
		ok := (s.stage == choosing || s.stage == open) && who == s.seats[side]
		s.stage = ended
		return s, ok
	}
}

func sow(hole engine.Move) rule {
	return func(s state, who chat.UserID, lot engine.Side) (state, bool) {
		if s.stage != playing || who != s.seats[s.record.Position().Turn()] {
			return s, false
		}
		next, err := s.record.Play(hole)
		if err == nil && next.Position().Phase() == engine.LotDue {
			next, err = next.Play(engine.Lot(lot))
		}
		if err != nil {
			return s, false
		}
		if s.record = next; next.Position().Phase() == engine.Over {
			s.stage, s.result = ended, next.Position().Result()
		}
		return s, true
	}
}

func resign(side engine.Side) rule {
	return func(s state, who chat.UserID, _ engine.Side) (state, bool) {
		ok := s.stage == playing && who == s.seats[side]
		s.stage, s.result = ended, engine.SouthWins
		if side == engine.South {
			s.result = engine.NorthWins
		}
		return s, ok
	}
}

// game is the model's copy of a stored game.
type game struct {
	id   match.ID
	room *room
	// history holds each revision, from the first.
	history []state
	// erased is the latest revision at which somebody deleted the true board.
	// The bot is not told, so it owes no other until asked.
	erased int
}

func (g *game) rev() int   { return len(g.history) }
func (g *game) now() state { return g.history[g.rev()-1] }

// intent is an event, and what its sender means by it.
type intent struct {
	chat.Event
	room *room
	// opens is set for a challenge.
	opens *state
	// rule, if any, applies to game. A button holds only at its rev.
	rule rule
	game *game
	rev  int
}

// expect applies an event to the model, and reports whether it changed a game.
func (w *world) expect(in *intent) bool {
	if w.handled[in.ID] {
		return false
	}
	w.handled[in.ID] = true
	if in.opens != nil && !w.meansPicker(in) {
		in.game = &game{id: match.ID(len(w.games) + 1), room: in.room, history: []state{*in.opens}}
		w.games = append(w.games, in.game)
		return true
	}
	if in.rule == nil {
		return false
	}
	g := in.game
	next, ok := in.rule(g.now(), in.From.ID, w.lot)
	if !ok || in.rev != 0 && in.rev != g.rev() || !w.knownIn(g, in.Chat) {
		w.tally["refusals"]++
		return false
	}
	if g.now().stage == playing && next.record.Len() > g.now().record.Len() {
		w.tally["moves"]++
		if next.stage == ended {
			w.tally["games played out"]++
		}
	}
	g.history = append(g.history, next)
	return true
}

// meansPicker redirects a challenge that names a game to its sender's picker, if one is up.
func (w *world) meansPicker(in *intent) bool {
	named := in.opens.seats[invitee]
	for _, g := range w.games {
		s := g.now()
		if in.opens.stage == open && s.stage == choosing && s.seats[challenger] == in.From.ID &&
			(named == "" || named == s.seats[invitee]) && w.knownIn(g, in.Chat) {
			in.game, in.rule = g, choose(in.opens.record.Ruleset())
			return true
		}
	}
	return false
}

// knownIn reports whether the bot files a game under this id of its chat. After
// an upgrade either is right, until the end.
func (w *world) knownIn(g *game, id chat.ID) bool {
	if len(g.room.ids) == 1 {
		return g.room.id() == id
	}
	stored, _ := w.stored(g.id)
	return stored.In(id) != nil
}

func (w *world) stored(id match.ID) (g store.Game, ok bool) {
	w.must(w.store.View(func(tx *store.Tx) error {
		g, ok = tx.Game(id)
		return nil
	}))
	return g, ok
}

// checkStored holds games to the model, which also knows how many there are.
func (w *world) checkStored(games ...*game) {
	for _, g := range games {
		stored, _ := w.stored(g.id)
		if got, want := stateOf(stored.Match).String(), g.now().String(); got != want || stored.Rev != g.rev() {
			w.fail(errStored, "game %d is %s at revision %d, want %s at %d", g.id, got, stored.Rev, want, g.rev())
		}
	}
	if extra, ok := w.stored(match.ID(len(w.games) + 1)); ok {
		w.fail(errStored, "nobody asked for game %d", extra.ID)
	}
}

// trueBoard returns a test for messages that show a game as it is stored.
func (w *world) trueBoard(g *game) func(chat.Message) bool {
	stored, _ := w.stored(g.id)
	want := letters(render.In(chat.Fallback).Match(stored.Match, render.View{}))
	return func(m chat.Message) bool {
		current := func(b button) bool { return b.game == g.id && b.rev == g.rev() }
		return letters(m.Text) == want && (g.now().stage == ended || slices.ContainsFunc(buttonsOf(m), current))
	}
}

// letters is a text whether or not it notifies anyone.
func letters(text chat.Text) string {
	var b strings.Builder
	for _, span := range text {
		b.WriteString(span.Text)
	}
	return b.String()
}

// checkShown requires a game's true board in its chat. A game that ended may
// have done so before an upgrade.
func (w *world) checkShown(g *game) {
	ids, isTrue := g.room.ids, w.trueBoard(g)
	if g.now().stage != ended {
		ids = ids[len(ids)-1:]
	}
	for _, id := range ids {
		for _, m := range w.hall.Showing(id) {
			if isTrue(m.Message) {
				return
			}
		}
	}
	w.fail(errShown, "%s lacks game %d at revision %d", g.room.id(), g.id, g.rev())
}
