package simulation

import (
	"slices"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
)

// game is the model's copy of a stored game.
type game struct {
	state
	id match.ID
	// rooms are where it is followed.
	rooms []*room
	// history holds the last state of each revision, from the first.
	history []state
	rematch *game
	// erased is the latest revision at which somebody deleted a room's true board.
	// The bot is not told, so it owes no other until asked.
	erased map[*room]int
	// archived is set once the bot owes the ended game no board: a rematch took
	// its card, or a player was forgotten afterwards.
	archived bool
}

// person is what the model knows of somebody.
type person struct {
	// on holds their own settings, by the names that they type.
	on      map[string]bool
	ratings map[string]standing
	joins   int
}

type standing struct {
	rating.Rating
	at time.Time
}

// intent is an event, and what its sender means by it.
type intent struct {
	chat.Event
	room *room
	// rule, if any, applies to game. Unless rev is zero, it holds only at that revision.
	rule rule
	game *game
	rev  int
	// effect stands in for a rule where more than one game, or none, is concerned.
	effect effect
}

// effect changes the model, and reports whether that is news to a game's players.
type effect func(*world, *intent) bool

// expect applies an event to the model, and reports whether it is news to a game's players.
func (w *world) expect(in *intent) bool {
	if w.handled[in.ID] {
		return false
	}
	w.handled[in.ID] = true
	switch {
	case in.effect != nil:
		return in.effect(w, in)
	case in.rule == nil:
		return false
	case in.rev != 0 && in.rev != in.game.rev, !w.here(in.game, in) && (!in.Private || !in.game.has(in.From.ID)):
		w.tally["refusals"]++
		return false
	}
	return w.apply(in.game, in.rule, in)
}

func (w *world) act(r *room, who chat.UserID) act {
	return act{who: who, now: w.now, lot: w.lot, admin: r.isAdmin(who), confirms: w.people[who].on["confirm"]}
}

// apply follows a rule, and then plays any only moves that people have left to the bot.
func (w *world) apply(g *game, rule rule, in *intent) bool {
	a := w.act(in.room, in.From.ID)
	next, ok := rule(g.state, a)
	if !ok {
		w.tally["refusals"]++
		return false
	}
	// A hole that awaits confirmation is answered as a refusal is.
	if next.picked != g.picked && next.picked != "" {
		w.tally["holes picked"]++
		w.become(g, next)
		return false
	}
	w.become(g, next)
	if !in.hesitates() {
		w.force(g, a)
	}
	return true
}

func (w *world) force(g *game, a act) {
	for g.stage == playing && g.toMove() != computer && w.people[g.toMove()].on["auto"] {
		next, ok := force(g.state, a)
		if !ok {
			break
		}
		w.tally["forced moves"]++
		w.become(g, next)
	}
}

// hesitates reports whether a press only raises or drops the question of resigning.
func (in *intent) hesitates() bool {
	return strings.HasPrefix(in.Data, "resign?:") || strings.HasPrefix(in.Data, "keep:")
}

func (w *world) become(g *game, next state) {
	switch {
	case len(next.movers) > len(g.movers):
		w.tally["moves"]++
		if next.stage == ended {
			w.tally["games played out"]++
		}
	case len(next.movers) < len(g.movers):
		w.tally["undos"]++
	}
	if next.rated() && !g.rated() {
		w.rate(next)
	}
	g.state, g.history = next, append(g.history[:next.rev-1], next)
}

func (w *world) rate(s state) {
	w.tally["games rated"]++
	name := s.record.Ruleset().Name()
	before := [2]rating.Rating{rating.New(), rating.New()}
	for side, who := range s.seats {
		if old, ok := w.people[who].ratings[name]; ok {
			before[side] = old.Idle(float64(w.now.Sub(old.at)) / float64(7*day))
		}
	}
	for side, who := range s.seats {
		played := rating.Game{Opponent: before[1-side], Score: s.score(who)}
		w.people[who].ratings[name] = standing{before[side].After(played), w.now}
	}
}

func (s state) score(who chat.UserID) float64 {
	switch s.result {
	case engine.Draw:
		return 0.5
	case winFor(s.side(who)):
		return 1
	default:
		return 0
	}
}

// here reports whether a game is followed in an event's chat. After an upgrade
// either of the chat's ids is right, until the end.
func (w *world) here(g *game, in *intent) bool {
	if len(in.room.ids) == 1 {
		return slices.Contains(g.rooms, in.room)
	}
	stored, _ := w.stored(g.id)
	return stored.In(in.Chat) != nil
}

// add opens a challenge.
func (w *world) add(s state, rooms ...*room) *game {
	s.stage, s.rev, s.since = open, 1, w.now
	if s.record.IsZero() {
		s.stage = choosing
	}
	g := &game{state: s, id: match.ID(len(w.games) + 1), rooms: slices.Clone(rooms), history: []state{s}, erased: map[*room]int{}}
	w.games = append(w.games, g)
	return g
}

// opening is the effect of a challenge or an invitation, whose sender sits north.
func opening(s state) effect {
	return func(w *world, in *intent) bool {
		s.challenger, s.seats[engine.North] = engine.North, in.From.ID
		in.game = w.add(s, in.room)
		return true
	}
}

// challenging is as opening, but a game that it names goes to its sender's picker, if one is up.
func challenging(s state) effect {
	return func(w *world, in *intent) bool {
		named := s.seats[engine.South]
		for _, g := range w.games {
			if !s.record.IsZero() && g.stage == choosing && g.seats[g.challenger] == in.From.ID &&
				(named == "" || named == g.invitee()) && w.here(g, in) {
				in.game = g
				return w.apply(g, choose(s.record.Ruleset(), s.perMove, s.hints), in)
			}
		}
		return opening(s)(w, in)
	}
}

// takingCard makes the first to press a card its challenger, and the next its invitee.
func takingCard(s state) effect {
	return func(w *world, in *intent) bool {
		if in.game = w.cards[in.Message]; in.game != nil {
			return w.apply(in.game, accept, in)
		}
		opening(s)(w, in)
		w.cards[in.Message] = in.game
		return true
	}
}

func playingComputer(rules engine.Ruleset, side engine.Side) effect {
	return func(w *world, in *intent) bool {
		s := state{record: engine.NewGame(rules), challenger: side}
		s.seats[side], s.seats[side.Other()] = in.From.ID, computer
		in.game = w.add(s, in.room)
		w.computerAccepts(in.game)
		return true
	}
}

func (w *world) computerAccepts(g *game) {
	next, _ := accept(g.state, act{who: computer, now: w.now})
	w.become(g, next)
}

// followComputer learns from the store which holes the computer chose. The model
// still judges that they were legal, and its own to play.
func (w *world) followComputer() {
	for _, g := range w.games {
		for !w.dead && g.stage == playing && g.toMove() == computer {
			stored, _ := w.stored(g.id)
			if stored.Game.Len() <= g.record.Len() {
				break
			}
			a := act{who: computer, now: w.now, lot: w.lot}
			next, ok := sow(stored.Game.Traces(g.record.Len())[0].Move)(g.state, a)
			if !ok {
				w.fail(errStored, "the computer made game %d %v", g.id, stored.Game)
				return
			}
			w.tally["computer's moves"]++
			w.become(g, next)
			w.force(g, a)
		}
	}
}

func join(w *world, in *intent) bool {
	g := in.game
	if !w.apply(g, accept, in) {
		return false
	}
	if !slices.Contains(g.rooms, in.room) {
		w.tally["games across chats"]++
		g.rooms = append(g.rooms, in.room)
	}
	return true
}

// rematch challenges with the sides swapped or, asked by both, accepts.
func rematch(w *world, in *intent) bool {
	old, who := in.game, in.From.ID
	switch next := old.rematch; {
	case old.stage != ended || !old.started || !old.has(who) || old.has(forgotten) || !w.here(old, in):
		return false
	case next != nil && next.stage == open && next.invitee() == who:
		return w.apply(next, accept, in)
	case next != nil && (next.stage == open || next.started):
		return false
	}
	w.tally["rematches"]++
	old.rematch = w.add(state{
		seats: [2]chat.UserID{old.seats[1], old.seats[0]}, challenger: old.side(who).Other(),
		record: engine.NewGame(old.record.Ruleset()), perMove: old.perMove, hints: old.hints,
	}, old.rooms...)
	if old.has(computer) {
		w.computerAccepts(old.rematch)
	}
	if in.Guest {
		old.archived, w.cards[in.Message] = true, old.rematch
	}
	return true
}

func forget(w *world, in *intent) bool {
	who := in.From.ID
	w.tally["people forgotten"]++
	for _, g := range w.games {
		if g.has(who) {
			g.archived = g.stage == ended || !w.apply(g, leave, in)
			g.seats[g.side(who)] = forgotten
			g.rooms = slices.DeleteFunc(g.rooms, func(r *room) bool { return r.id() == who.Direct() })
		}
	}
	clear(w.people[who].on)
	clear(w.people[who].ratings)
	return false
}

func setHabit(name string, on bool) effect {
	return func(w *world, in *intent) bool {
		w.people[in.From.ID].on[name] = on
		for _, g := range w.games {
			if name == "auto" && g.stage == playing && g.toMove() == in.From.ID && w.here(g, in) {
				w.force(g, w.act(in.room, in.From.ID))
			}
		}
		return false
	}
}

func setStyle(name string) effect {
	return func(_ *world, in *intent) bool {
		if in.room.isAdmin(in.From.ID) {
			in.room.style = name
		}
		return false
	}
}

// tick fires the model's timers. The bot is known to be running to within a minute.
func (w *world) tick() {
	if w.now.Sub(w.lastAlive) >= time.Minute {
		w.lastAlive = w.now
	}
	for _, g := range w.games {
		if next, timer := wake(g.state, act{now: w.now}); timer != "" {
			w.note(timer)
			w.become(g, next)
		}
	}
}

// excuse charges nobody for the time since the bot was last known to be running.
func (w *world) excuse() {
	for _, g := range w.games {
		g.since = g.since.Add(w.now.Sub(w.lastAlive))
	}
	w.lastAlive = w.now
}
