package simulation

import (
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/bottest/fakechat"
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

func parseButton(data string) button {
	parts := strings.SplitN(data, ":", 4)
	id, _ := strconv.Atoi(parts[1])
	rev, _ := strconv.Atoi(parts[2])
	return button{data: data, verb: parts[0], arg: parts[3], game: match.ID(id), rev: rev}
}

func buttonsOf(m chat.Message) []button {
	var all []button
	for _, b := range slices.Concat(m.Buttons...) {
		all = append(all, parseButton(b.Data))
	}
	return all
}

func (b button) hole() engine.Move { return engine.Move(b.arg[0] - 'a') }

// seenButton is a button on a screen, which may be long out of date, and who is looking.
type seenButton struct {
	button
	on   chat.MessageID
	text string
	who  *person
}

// expectation returns what a press is meant to do.
func (s seenButton) expectation() expectation {
	switch deal := match.OfferKind(s.arg); s.verb {
	case "m", "own":
		return sow(s.hole())
	case "resign":
		return resignAs(s.arg)
	case "offer":
		return offer(deal)
	case "agree":
		return agree(deal)
	case "refuse":
		return refuse(deal)
	case "switch":
		return switchTo(s.arg)
	case "use":
		return studyExpectation(s.arg)
	case "do":
		return expectationsByCommand[s.arg]
	case "invite":
		if s.game != 0 {
			return challengeFriend
		}
	case "seek", "seek!", "take":
		return seek
	case "unseek":
		return stopSeeking
	case "unblock":
		return unblock
	case "tour":
		return tournamentExpectation(s.arg)
	case "away":
		return awayExpectation(s.arg)
	case "style":
		return setStyle(s.arg)
	case "habit":
		name, value, _ := strings.Cut(s.arg, "=")
		return setPreference(name, value == "on")
	case "notips":
		return setPreference("tips", false)
	case "forget":
		if strings.Contains(s.text, s.who.Name) {
			return forget
		}
	}
	return expectationsByVerb[s.verb]
}

// expectationsByVerb has the buttons whose argument does not matter. Any other may change nothing.
var expectationsByVerb = map[string]expectation{
	"choose": choose, "choose?": keepChoosing, "terms": keepChoosing, "accept": accept, "decline": decline, "cancel": cancel, "claim": claim,
	"rematch": rematch, "level": rematch, "play": open, "invite": open, "friend?": {opens: true}, "challenge": takeCard,
	"say": talk, "nudge": talk, "befriend": befriend,
}

// expectationsByCommand has the commands that buttons carry, where they change anything.
var expectationsByCommand = map[string]expectation{
	"seek": seek, "accept": accept, "settings phrases off": setPreference("phrases", false), "block": block, "cancel": cancel, "settings away off": goAway(0),
	"draw": offer(match.Draw), "undo": offer(match.Undo), "endround": offer(match.EndRound),
}

// findButton picks a button with the given verb, or with any if that is empty, and somebody
// to press it. People mostly see the lowest such message that is up to date.
func (sim *simulator) findButton(r *room, verb string) (seenButton, bool) {
	screen := sim.screens.Showing(r.id())
	slices.Reverse(screen)
	careless := verb == "" || sim.chance(0.1)
	if careless {
		sim.rand.Shuffle(len(screen), func(i, j int) { screen[i], screen[j] = screen[j], screen[i] })
	}
	// A review of a long game would take most of the simulation's time.
	unfit := func(b button) bool {
		return verb != "" && b.verb != verb || b.verb == "review" || !careless && b.game != 0 && b.rev != sim.game(b.game).Rev
	}
	for _, m := range screen {
		buttons := slices.DeleteFunc(buttonsOf(m.Message), unfit)
		if len(buttons) == 0 {
			continue
		}
		s := seenButton{on: m.ID, text: m.Text.String()}
		for range 30 {
			if s.button, s.who = pick(sim, buttons), pick(sim, r.people); careless || sim.isSensible(r, s) {
				break
			}
		}
		return s, true
	}
	return seenButton{}, false
}

// isSensible reports whether a press is likely to work.
func (sim *simulator) isSensible(r *room, s seenButton) bool {
	want := s.expectation()
	if s.game == 0 {
		return s.verb != "forget" || want.update != nil
	}
	g := sim.game(s.game)
	if want.mustWork == nil {
		return g.Has(s.who.player())
	}
	situation := sim.situation(&request{Event: chat.Event{Place: chat.Place{Chat: r.id()}}, who: s.who, room: r}, g)
	// Somebody who confirms their moves has to pick a hole first.
	situation.confirms = situation.confirms && g.Intent.Sow
	situation.Previewing = situation.Previewing && g.Intent.Sow
	return want.mustWork(situation)
}

// showing returns a room's messages, under all of its ids.
func (sim *simulator) showing(r *room) (all []fakechat.Message) {
	for _, id := range r.ids {
		all = append(all, sim.screens.Showing(id)...)
	}
	return all
}
