package simulation

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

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
		all = append(all, button{data: b.Data, verb: parts[0], arg: parts[3], game: match.ID(id), rev: rev})
	}
	return all
}

func (b button) hole() engine.Move { return engine.Move(b.arg[0] - 'a') }

// sight is a button on a screen, which may be long out of date, and who is looking.
type sight struct {
	button
	on   chat.MessageID
	text string
	who  chat.User
}

// meaning returns what a press does to the model, if anything.
func (w *world) meaning(r *room, s sight) (rule, effect) {
	switch s.verb {
	case "choose":
		rules, err := engine.ParseRuleset(s.arg)
		w.must(err)
		return choose(rules, 0, false), nil
	case "accept":
		return accept, nil
	case "decline":
		return decline, nil
	case "cancel":
		return cancel, nil
	case "m", "own":
		return sow(s.hole()), nil
	case "resign":
		return onlyAs(s.arg, resign), nil
	case "offer":
		return propose(deal(s.arg)), nil
	case "agree":
		return agree(deal(s.arg)), nil
	case "refuse":
		return refuse(deal(s.arg)), nil
	case "claim":
		return claim, nil
	case "rematch":
		return nil, rematch
	case "style":
		return nil, setStyle(s.arg)
	case "habit":
		name, value, _ := strings.Cut(s.arg, "=")
		return nil, setHabit(name, value == "on")
	case "play":
		rules, err := engine.ParseRuleset(s.arg)
		w.must(err)
		return nil, playingComputer(rules, engine.South)
	case "invite":
		rules, err := engine.ParseRuleset(s.arg)
		w.must(err)
		return nil, opening(state{record: engine.NewGame(rules)})
	case "challenge":
		terms, hints := strings.CutSuffix(s.arg, " hints")
		name, clock, _ := strings.Cut(terms, " ")
		rules, err := engine.ParseRuleset(name)
		w.must(err)
		perMove, _ := time.ParseDuration(clock)
		return nil, takingCard(state{record: engine.NewGame(rules), perMove: perMove, hints: hints})
	}
	switch {
	case s.verb == "forget" && strings.Contains(s.text, s.who.Name):
		return nil, forget
	// A guest has only the board on which to ask.
	case s.verb == "resign?" && r.guest:
		return meanToResign, nil
	case s.verb == "keep" && r.guest:
		return onlyAs(s.arg, playOn), nil
	}
	return nil, nil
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
		buttons := slices.DeleteFunc(buttonsOf(m.Message), func(b button) bool { return verb != "" && b.verb != verb || b.verb == "review" })
		if len(buttons) == 0 {
			continue
		}
		s := sight{on: m.ID, text: m.Text.String()}
		for range 30 {
			s.button, s.who = pick(w, buttons), pick(w, r.people)
			if s.game != 0 && (int(s.game) > len(w.games) || s.rev > w.game(s.game).rev) {
				w.fail(errShown, "%s has game %d at revision %d, which never was", r.id(), s.game, s.rev)
				return sight{}, false
			}
			rule, _ := w.meaning(r, s)
			if verb == "" || rule == nil {
				break
			}
			if _, ok := rule(w.game(s.game).history[s.rev-1], w.act(r, s.who.ID)); ok || w.chance(0.02) {
				break
			}
		}
		return s, true
	}
	return sight{}, false
}
