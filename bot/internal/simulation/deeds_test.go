package simulation

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/render"
)

// deed is something that happens in a room.
type deed struct {
	name   string
	weight int
	do     doing
}

// doing reports whether it could be done.
type doing func(*world, *room) bool

// deeds is what people do. A new command needs a row: saying if it names no
// game, and typing if it does, with a rule if it changes the game. A new button
// that changes anything needs a case in meaning.
var deeds = []deed{
	{"challenge", 5, (*world).challenge},
	{"invite", 2, (*world).invite},
	{"join", 15, (*world).join},
	{"send a card", 5, (*world).sendCard},
	{"play the computer", 2, (*world).playComputer},
	{"take a card", 30, pressing("challenge")},
	{"choose", 30, pressing("choose")},
	{"accept", 30, pressing("accept")},
	{"type accept", 10, typing("accept", "/accept", answer(agree, accept))},
	{"decline", 2, pressing("decline")},
	{"type decline", 1, typing("accept", "/decline", answer(refuse, decline))},
	{"cancel", 2, pressing("cancel")},
	{"type cancel", 1, typing("cancel", "/cancel", cancel)},

	{"move", 150, pressing("m")},
	{"type move", 60, (*world).typeMove},
	{"move on one's own view", 10, pressing("own")},
	{"double tap", 8, (*world).doubleTap},
	{"press any button", 10, pressing("")},

	{"ask to resign", 1, pressing("resign?")},
	{"resign", 2, pressing("resign")},
	{"keep playing", 2, pressing("keep")},
	{"type resign", 1, typing("m", "/resign confirm", resign)},
	{"offer a draw", 2, typing("m", "/draw", propose(draw))},
	{"offer to undo", 3, typing("m", "/undo", propose(undo))},
	{"offer to end the round", 2, typing("m", "/endround", propose(endRound))},
	{"offer as a guest", 8, pressing("offer")},
	{"agree", 80, pressing("agree")},
	{"type agree", 30, typing("agree", "/accept", answer(agree, accept))},
	{"refuse", 40, pressing("refuse")},
	{"type refuse", 20, typing("agree", "/decline", answer(refuse, decline))},
	{"claim", 60, pressing("claim")},
	{"type claim", 2, typing("m", "/claim", claim)},
	{"abort", 1, typing("m", "/abort", abort)},
	{"rematch", 3, pressing("rematch")},
	{"type rematch", 2, seeing("rematch", func(w *world, r *room, s sight) bool { return w.sayOf(r, s, "/rematch", nil, rematch) })},

	{"set a habit", 4, (*world).setHabit},
	{"press a habit", 2, pressing("habit")},
	{"set the style", 1, (*world).setStyle},
	{"ask to be forgotten", 1, rarely(saying("/forget", nil))},
	{"be forgotten", 1, pressing("forget")},
	{"type forget", 1, rarely(saying("/forget confirm", forget))},

	{"ask for the board", 4, typing("m", "/board", nil)},
	{"ask for one's own view", 2, typing("m", "/board mine", nil)},
	{"export", 1, typing("m", "/export", nil)},
	{"ask why", 1, typing("m", "/why", nil)},
	{"watch", 1, rarely(typing("m", "/watch", nil))},
	{"ask for a hint", 1, rarely(typing("m", "/hint", nil))},
	{"ask for a review", 1, seeing("rematch", (*world).review)},
	{"ask for a review too soon", 1, typing("accept", "/review", nil)},
	{"ask for the puzzle", 1, saying("/puzzle", nil)},
	{"learn", 1, saying("/learn", nil)},
	{"list games", 1, saying("/games", nil)},
	{"ask for one's settings", 1, saying("/settings my", nil)},
	{"ask for stats", 1, saying("/stats", nil)},
	{"ask for the rules", 1, saying("/rules", nil)},
	{"ask for help", 1, saying("/help", nil)},
	{"start", 1, saying("/start", nil)},
}

// seeing makes a deed of a response to a button.
func seeing(verb string, respond func(*world, *room, sight) bool) doing {
	return func(w *world, r *room) bool {
		s, ok := w.look(r, verb)
		return ok && respond(w, r, s)
	}
}

func pressing(verb string) doing { return seeing(verb, (*world).press) }

// typing has somebody type a command about the game of a button that they see.
func typing(verb, command string, rule rule) doing {
	return seeing(verb, func(w *world, r *room, s sight) bool {
		if w.chance(0.3) {
			s.who = pick(w, r.people)
		}
		return w.sayOf(r, s, command, rule, nil)
	})
}

// saying has somebody type a command that names no game.
func saying(command string, effect effect) doing {
	return func(w *world, r *room) bool { return w.say(r, pick(w, r.people), command, effect) != nil }
}

func rarely(do doing) doing {
	return func(w *world, r *room) bool { return w.chance(0.2) && do(w, r) }
}

func (w *world) press(r *room, s sight) bool {
	in := w.event(r, chat.Pressed, s.who)
	in.Message, in.Data = s.on, s.data
	in.rule, in.effect = w.meaning(r, s)
	if s.game != 0 {
		in.game = w.game(s.game)
	}
	if !in.hesitates() {
		in.rev = s.rev
	}
	w.post(in)
	return true
}

// say returns nil in a guest room, where the bot hears nothing.
func (w *world) say(r *room, who chat.User, text string, effect effect) *intent {
	if r.guest {
		return nil
	}
	in := w.event(r, chat.Said, who)
	in.Text, in.effect = text, effect
	w.post(in)
	return in
}

// sayOf types a command about the game in sight.
func (w *world) sayOf(r *room, s sight, command string, rule rule, effect effect) bool {
	in := w.say(r, s.who, fmt.Sprintf("%s #%d", command, s.game), effect)
	if in != nil {
		in.rule, in.game = rule, w.game(s.game)
	}
	return in != nil
}

// review keeps to the shortest games, since a search would take most of the simulation's time.
func (w *world) review(r *room, s sight) bool {
	return w.game(s.game).record.Len() <= 3 && w.sayOf(r, s, "/review", nil, nil)
}

func (w *world) typeMove(r *room) bool {
	s, ok := w.look(r, "m")
	return ok && w.sayOf(r, s, "/move "+s.arg, sow(s.hole()), nil)
}

func (w *world) doubleTap(r *room) bool {
	s, ok := w.look(r, "m")
	for i := 0; ok && i < 2; i++ {
		w.press(r, s)
	}
	return ok
}

// These keep people well within the bot's limits.
const (
	maxChallenges = 5 // a room
	maxJoins      = 9 // a person
)

// propose picks a game and a clock, and words them, unless the room has enough going on.
func (w *world) propose(r *room) (s state, words string, ok bool) {
	if _, busy := w.look(r, "m"); r.challenges == maxChallenges || busy && w.chance(0.7) {
		return s, "", false
	}
	r.challenges++
	rules := pick(w, engine.Games())
	s.record, s.perMove = engine.NewGame(rules), pick(w, []time.Duration{0, 0, time.Minute, 12 * time.Hour, 3 * day})
	if words = rules.String(); s.perMove > 0 {
		words += fmt.Sprintf(" %.0fm", s.perMove.Minutes())
	}
	if s.hints = w.chance(0.1); s.hints {
		words += " hints"
	}
	return s, words, true
}

func (w *world) playComputer(r *room) bool {
	if r.guest {
		return false
	}
	s, _, ok := w.propose(r)
	side := engine.Side(w.rand.IntN(2))
	return ok && saying(fmt.Sprintf("/play %v %s", s.record.Ruleset(), []string{"first", "second"}[side]), playingComputer(s.record.Ruleset(), side))(w, r)
}

func (w *world) challenge(r *room) bool {
	if r.guest || r.private() {
		return false
	}
	s, words, ok := w.propose(r)
	if !ok {
		return false
	}
	if w.chance(0.2) {
		s, words = state{}, ""
	}
	order := w.rand.Perm(len(r.people))
	var named []chat.User
	if opponent := r.people[order[1]]; w.chance(0.5) {
		named, s.seats[engine.South] = []chat.User{opponent}, opponent.ID
	}
	w.say(r, r.people[order[0]], "/challenge "+words, challenging(s)).Mentions = named
	return true
}

func (w *world) invite(r *room) bool {
	if r.guest {
		return false
	}
	s, words, ok := w.propose(r)
	return ok && saying("/invite "+words, opening(s))(w, r)
}

var joinCommand = regexp.MustCompile(`/join \w+`)

// join sends a code that is on show in any room, on either platform.
func (w *world) join(r *room) bool {
	s, _ := w.look(pick(w, slices.Concat(w.groups, w.privates)), "cancel")
	command, who := joinCommand.FindString(s.text), pick(w, r.people)
	if command == "" || r.guest || w.people[who.ID].joins == maxJoins {
		return false
	}
	w.people[who.ID].joins++
	w.say(r, who, command, join).game = w.game(s.game)
	return true
}

// sendCard has somebody use inline mode, and send the first card on offer.
func (w *world) sendCard(r *room) bool {
	if !r.guest {
		return false
	}
	_, words, ok := w.propose(r)
	if !ok {
		return false
	}
	answer, err := w.bot.Handle(w.t.Context(), chat.Event{Kind: chat.Inline, From: pick(w, r.people), Text: words})
	w.must(err)
	_, err = w.hall.Send(w.t.Context(), chat.Place{Chat: r.id()}, answer.Cards[0].Message)
	w.must(err)
	return true
}

var habits = []string{"confirm", "auto", "words", "mute", "alerts", "quiet"}

func (w *world) setHabit(r *room) bool {
	name, value := pick(w, habits), "on"
	switch {
	case w.chance(0.3):
		value = "off"
	case name == "quiet":
		value = "22-8 Europe/Istanbul"
	}
	return saying("/settings "+name+" "+value, setHabit(name, value != "off"))(w, r)
}

func (w *world) setStyle(r *room) bool {
	name := string(pick(w, render.Styles()))
	return saying("/settings "+name, setStyle(name))(w, r)
}
