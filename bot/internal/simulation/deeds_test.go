package simulation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// deed is something that happens in a room. It reports whether it could.
type deed struct {
	name   string
	weight int
	do     func(*world, *room) bool
}

// deeds is what people do. A new command needs a row here and, if it changes a
// game, a rule in the model; a new button needs a case in meaning.
var deeds = []deed{
	{"challenge", 4, (*world).challenge},
	{"choose", 30, pressing("choose")},
	{"accept", 30, pressing("accept")},
	{"type accept", 10, typing("accept", "/accept", func(sight) rule { return accept })},
	{"decline", 2, pressing("decline")},
	{"cancel", 2, pressing("cancel")},
	{"move", 100, pressing("m")},
	{"type move", 40, (*world).typeMove},
	{"ask to resign", 1, pressing("resign?")},
	{"resign", 1, pressing("resign")},
	{"keep playing", 2, pressing("keep")},
	{"type resign", 1, typing("m", "/resign confirm", func(s sight) rule { return resign(s.side()) })},
	{"ask for the board", 4, typing("m", "/board", nil)},
	{"double tap", 6, (*world).doubleTap},
	{"press any button", 8, (*world).pressAny},
}

// button is a button's data, whose form never changes.
type button struct {
	data, verb, arg string
	game            match.ID
	rev             int
}

func buttonsOf(m chat.Message) []button {
	var all []button
	for _, b := range slices.Concat(m.Buttons...) {
		parts := strings.SplitN(b.Data, ":", 4)
		id, _ := strconv.Atoi(parts[1])
		rev, _ := strconv.Atoi(parts[2])
		if id != 0 {
			all = append(all, button{data: b.Data, verb: parts[0], arg: parts[3], game: match.ID(id), rev: rev})
		}
	}
	return all
}

func (b button) hole() engine.Move { return engine.Move(b.arg[0] - 'a') }

func (b button) asked() engine.Side {
	if b.arg == engine.South.String() {
		return engine.South
	}
	return engine.North
}

// meaning returns a button's rule, or nil if it changes no game.
func (w *world) meaning(b button) rule {
	switch b.verb {
	case "choose":
		rules, err := engine.ParseRuleset(b.arg)
		w.must(err)
		return choose(rules)
	case "accept":
		return accept
	case "decline":
		return callOff(invitee)
	case "cancel":
		return callOff(challenger)
	case "m":
		return sow(b.hole())
	case "resign":
		return resign(b.asked())
	default:
		return nil
	}
}

// sight is a button on a screen, the state that its message shows, which may be
// long out of date, and who is looking.
type sight struct {
	button
	on    chat.MessageID
	shows state
	who   chat.User
}

func (s sight) side() engine.Side {
	if s.who.ID == s.shows.seats[engine.South] {
		return engine.South
	}
	return engine.North
}

// look picks a button with the given verb, or with any if that is empty. People
// mostly see the lowest such message, and mostly do what it allows.
func (w *world) look(r *room, verb string) (sight, bool) {
	screen := w.hall.Showing(r.id())
	slices.Reverse(screen)
	if verb == "" || w.chance(0.1) {
		w.rand.Shuffle(len(screen), func(i, j int) { screen[i], screen[j] = screen[j], screen[i] })
	}
	for _, m := range screen {
		buttons := slices.DeleteFunc(buttonsOf(m.Message), func(b button) bool { return verb != "" && b.verb != verb })
		if len(buttons) == 0 {
			continue
		}
		id, rev := buttons[0].game, buttons[0].rev
		if int(id) > len(w.games) || rev > w.game(id).rev() {
			w.fail(errShown, "%s has game %d at revision %d, which never was", r.id(), id, rev)
			break
		}
		s := sight{on: m.ID, shows: w.game(id).history[rev-1]}
		for range 30 {
			s.button, s.who = pick(w, buttons), pick(w, r.people)
			rule := w.meaning(s.button)
			if verb == "" || rule == nil {
				break
			}
			if _, ok := rule(s.shows, s.who.ID, engine.South); ok || w.chance(0.02) {
				break
			}
		}
		return s, true
	}
	return sight{}, false
}

func (w *world) press(r *room, s sight) {
	in := w.event(r, chat.Pressed, s.who)
	in.Message, in.Data = s.on, s.data
	in.rule, in.game, in.rev = w.meaning(s.button), w.game(s.game), s.rev
	w.post(in)
}

// say types a command about the game in sight.
func (w *world) say(r *room, s sight, command string, rule rule) {
	in := w.event(r, chat.Said, s.who)
	in.Text, in.rule, in.game = fmt.Sprintf("%s #%d", command, s.game), rule, w.game(s.game)
	w.post(in)
}

// seeing makes a deed of a response to a button.
func seeing(verb string, respond func(*world, *room, sight)) func(*world, *room) bool {
	return func(w *world, r *room) bool {
		s, ok := w.look(r, verb)
		if ok {
			respond(w, r, s)
		}
		return ok
	}
}

func pressing(verb string) func(*world, *room) bool { return seeing(verb, (*world).press) }

// typing types a command on seeing a button. A nil means changes no game.
func typing(verb, command string, means func(sight) rule) func(*world, *room) bool {
	return seeing(verb, func(w *world, r *room, s sight) {
		var rule rule
		if means != nil {
			rule = means(s)
		}
		w.say(r, s, command, rule)
	})
}

func (w *world) typeMove(r *room) bool {
	return seeing("m", func(w *world, r *room, s sight) { w.say(r, s, "/move "+s.arg, sow(s.hole())) })(w, r)
}

func (w *world) doubleTap(r *room) bool {
	return seeing("m", func(w *world, r *room, s sight) {
		w.press(r, s)
		w.press(r, s)
	})(w, r)
}

func (w *world) pressAny(r *room) bool { return pressing("")(w, r) }

// maxChallenges keeps a room well within the bot's limits.
const maxChallenges = 8

func (w *world) challenge(r *room) bool {
	if _, busy := w.look(r, "m"); r.challenges == maxChallenges || busy && w.chance(0.7) {
		return false
	}
	r.challenges++
	order := w.rand.Perm(len(r.people))
	in := w.event(r, chat.Said, r.people[order[0]])
	in.Text, in.opens = "/challenge", &state{stage: choosing}
	in.opens.seats[challenger] = in.From.ID
	if opponent := r.people[order[1]]; w.chance(0.5) {
		in.Mentions, in.opens.seats[invitee] = []chat.User{opponent}, opponent.ID
	}
	if rules := pick(w, engine.Games()); w.chance(0.8) {
		in.Text += " " + rules.String()
		in.opens.stage, in.opens.record = open, engine.NewGame(rules)
	}
	w.post(in)
	return true
}
