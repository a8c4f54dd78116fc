package simulation

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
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

// deeds is what people do. A new command needs a row: saying if it names no game,
// and typing if it does. A new button that changes anything needs a case in [sight.aim].
// A weight counts only when its deed can be done, so a rare chance needs a high one.
var deeds = []deed{
	{"challenge", 14, (*world).challenge},
	{"invite", 3, (*world).invite},
	{"join", 45, (*world).join},
	{"send a card", 14, (*world).sendCard},
	{"play the computer", 4, (*world).playComputer},
	{"take a card", 30, pressing("challenge")},
	{"choose", 30, pressing("choose")},
	{"pick house rules", 30, pressing("choose?")},
	{"choose sets", 28, pressing("sets")},
	{"switch", 45, pressing("switch")},
	{"accept", 40, pressing("accept")},
	{"type accept", 16, typing("accept", "/accept", answer(accept, agree))},
	{"decline", 20, pressing("decline")},
	{"type decline", 26, typing("decline", "/decline", answer(decline, refuse))},
	{"cancel", 5, pressing("cancel")},
	{"type cancel", 6, typing("cancel", "/cancel", cancel)},

	{"move", 120, pressing("m")},
	{"type move", 45, (*world).typeMove},
	{"move on one's own view", 30, inPrivate(pressing("own"))},
	{"make many moves", 4, (*world).makeManyMoves},
	{"plan a reply", 28, (*world).planReply},
	{"play into a plan", 450, (*world).playIntoPlan},
	{"double tap", 8, (*world).doubleTap},
	{"press any button", 9, (*world).pressAny},

	{"ask to resign", 12, pressing("resign?")},
	{"resign", 300, pressing("resign")},
	{"keep playing", 220, pressing("keep")},
	{"type resign", 8, typing("m", "/resign confirm", resign)},
	{"give up a set", 25, seeing("m", (*world).giveUpSet)},
	{"offer a draw", 30, typing("m", "/draw", offer(match.Draw))},
	{"offer to undo", 22, typing("m", "/undo", offer(match.Undo))},
	{"offer to end the round", 12, typing("m", "/endround", offer(match.EndRound))},
	{"offer by button", 20, pressing("offer")},
	{"agree", 600, pressing("agree")},
	{"type agree", 600, typing("agree", "/accept", answer(accept, agree))},
	{"refuse", 450, pressing("refuse")},
	{"type refuse", 700, typing("agree", "/decline", answer(decline, refuse))},
	{"claim", 80, pressing("claim")},
	{"type claim", 150, (*world).typeClaim},
	{"abort", 11, typing("m", "/abort", abort)},
	{"rematch", 7, pressing("rematch")},
	{"type rematch", 13, typing("rematch", "/rematch", rematch)},

	{"seek", 6, (*world).seek},
	{"seek again", 6, inPrivate(pressing("seek"))},
	{"stop seeking", 6, inPrivate(pressing("unseek"))},
	{"block", 2, aboutSomebody("/block", block)},
	{"block a challenger", 18, (*world).blockChallenger},
	{"evade a block", 30, (*world).evadeBlock},
	{"unblock", 1, aboutSomebody("/unblock", unblock)},
	{"unblock by button", 14, pressing("unblock")},

	{"hold a tournament", 7, (*world).holdTournament},
	{"join a tournament late", 40, inTournament("join", compete)},
	{"leave a tournament", 26, inTournament("leave confirm", withdraw)},
	{"remove a player", 55, inTournament("remove", removePlayer)},
	{"cancel a tournament", 22, inTournament("cancel confirm", cancelTournament)},
	{"ask for the table", 16, inTournament("table", aim{})},
	{"press a tournament's button", 22, pressing("tour")},

	{"set a habit", 2, (*world).setHabit},
	{"press a habit", 24, pressing("habit")},
	{"go away", 26, (*world).leave},
	{"come back", 12, (*world).comeBack},
	{"press for time away", 12, (*world).pressAway},
	{"set the daily puzzle", 2, (*world).setDaily},
	{"press the daily puzzle's setting", 8, pressing("daily")},
	{"set the style", 1, (*world).setStyle},
	{"ask to be forgotten", 3, rarely(saying("/forget", aim{}))},
	{"be forgotten", 150, pressing("forget")},
	{"type forget", 3, rarely(saying("/forget confirm", forget))},

	{"ask for the board", 7, typing("m", "/board", aim{})},
	{"ask for one's own view", 10, typing("m", "/board mine", aim{})},
	{"move to a private chat", 8, typing("m", "/board private", aim{})},
	{"move back", 12, inPrivate(pressing("group"))},
	{"ask for more", 14, pressing("more")},
	{"press a command", 20, pressing("do")},
	{"study", 6, typing("m", "/study", aim{})},
	{"export", 7, typing("m", "/export", aim{})},
	{"ask why", 6, typing("m", "/why", aim{})},
	{"watch", 5, typing("m", "/watch", aim{})},
	{"ask for a hint", 6, typing("m", "/hint", aim{})},
	{"ask for a review", 8, seeing("rematch", (*world).review)},
	{"ask for a review too soon", 9, typing("accept", "/review", aim{})},
	{"ask for the puzzle", 2, rarely(saying("/puzzle", aim{}))},
	{"answer the puzzle", 60, pressing("puzzle")},
	{"ask for a rated puzzle", 1, saying("/puzzle next", aim{})},
	{"press for a rated puzzle", 80, (*world).pressNextPuzzle},
	{"answer a rated puzzle", 80, pressing("solve")},
	{"learn", 2, rarely(saying("/learn", aim{}))},
	{"list games", 1, saying("/games", aim{})},
	{"look at a game", 2, (*world).lookAtGame},
	{"ask for one's settings", 1, saying("/settings my", aim{})},
	{"ask for stats", 1, saying("/stats", aim{})},
	{"ask for the rules", 2, rarely(saying("/rules", aim{}))},
	{"ask for help", 2, rarely(saying("/help", aim{}))},
	{"start", 2, rarely(saying("/start", aim{}))},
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
func typing(verb, command string, a aim) doing {
	return seeing(verb, func(w *world, r *room, s sight) bool {
		if w.chance(0.2) {
			s.who = pick(w, r.people)
		}
		return w.sayOf(r, s, command, a)
	})
}

// saying has somebody type a command that names no game.
func saying(command string, a aim) doing {
	return func(w *world, r *room) bool { return w.say(r, pick(w, r.people), command, a) != nil }
}

// inPrivate has somebody turn from a room to their private chat, where single steps seldom go.
func inPrivate(do doing) doing {
	return func(w *world, r *room) bool {
		return slices.ContainsFunc(r.people, func(p *person) bool { return !p.room.blocked && do(w, p.room) })
	}
}

func rarely(do doing) doing {
	return func(w *world, r *room) bool { return w.chance(0.3) && do(w, r) }
}

func (w *world) press(r *room, s sight) bool {
	in := w.event(r, chat.Pressed, s.who)
	in.Message, in.Data, in.aim = s.on, s.data, s.aim()
	if s.verb == "do" && in.consents {
		// Few commands on buttons are offers, too few to be counted by themselves.
		in.deed = "offer by button"
	} else if s.verb == "do" && in.done != nil {
		in.deed = strings.Replace(s.arg, "settings away off", "come back", 1)
	}
	if s.game != 0 {
		in.game, in.rev = w.game(s.game), s.rev
	}
	w.post(in)
	return true
}

// say returns nil in a guest room, where the bot hears nothing.
func (w *world) say(r *room, who *person, text string, a aim) *intent {
	if r.guest {
		return nil
	}
	in := w.event(r, chat.Said, who)
	in.Text, in.aim = text, a
	w.post(in)
	return in
}

// sayAbout types a command about a game.
func (w *world) sayAbout(g *game, r *room, who *person, command string, a aim) *intent {
	in := w.say(r, who, fmt.Sprintf("%s #%d", command, g.ID), a)
	if in != nil {
		in.game = g
	}
	return in
}

// sayOf types a command about the game of a button that somebody sees.
func (w *world) sayOf(r *room, s sight, command string, a aim) bool {
	return w.sayAbout(w.game(s.game), r, s.who, command, a) != nil
}

// review keeps to the shortest games, since a search would take most of the simulation's time.
func (w *world) review(r *room, s sight) bool {
	return w.game(s.game).Match.Game.Len() <= 3 && w.sayOf(r, s, "/review", aim{})
}

// giveUpSet leads to a next set against the computer or as a guest, which playing to the end seldom does.
func (w *world) giveUpSet(r *room, s sight) bool {
	g := w.game(s.game)
	if g.Sets > 1 && r.guest {
		pressing("resign?")(w, r)
		w.runBot()
		return pressing("resign")(w, r)
	}
	return g.Sets > 1 && g.HasComputer() && w.sayOf(r, s, "/resign confirm", resign)
}

func (w *world) pressNextPuzzle(r *room) bool {
	return pressing("next")(w, r) || pressing("rated")(w, r)
}

// lookAtGame lists the chat's games, and opens one before the list is out of date.
func (w *world) lookAtGame(r *room) bool {
	if !saying("/games all", aim{})(w, r) {
		return false
	}
	w.runBot()
	pressing("look")(w, r)
	return true
}

func (w *world) typeMove(r *room) bool {
	s, ok := w.look(r, "m")
	return ok && w.sayOf(r, s, "/move "+s.arg, sow(s.hole()))
}

func (w *world) pressAny(r *room) bool {
	return w.chance(0.7) && w.pressAgain(r) || w.chance(0.5) && pressing("")(w, r)
}

// pressAgain has somebody press a button that they pressed lately, as on a screen that has not refreshed.
func (w *world) pressAgain(r *room) bool {
	if len(r.past) == 0 {
		return false
	}
	old := pick(w, r.past[max(0, len(r.past)-4):])
	if old.game == nil || old.Kind != chat.Pressed || old.Chat != r.id() {
		return false
	}
	return w.press(r, sight{button: parseButton(old.Data), on: old.Message, who: old.who})
}

// typeClaim mostly waits for the board to offer the win.
func (w *world) typeClaim(r *room) bool {
	return typing("claim", "/claim", claim)(w, r) || w.chance(0.02) && typing("m", "/claim", claim)(w, r)
}

// makeManyMoves takes games to their last moves, which single steps seldom reach.
func (w *world) makeManyMoves(r *room) bool {
	if _, ok := w.look(r, "m"); !ok {
		return false
	}
	for i := 0; i < 30 && w.err == nil; i++ {
		if !w.turnOnAuto(r) {
			seeing("m", (*world).leaveFewestMoves)(w, r)
		}
		w.runBot()
	}
	return true
}

// leaveFewestMoves presses the hole after which the next player has least choice.
func (w *world) leaveFewestMoves(r *room, s sight) bool {
	record, fewest := w.game(s.game).Match.Game, math.MaxInt
	for hole := range record.Ruleset().Moves(record.Position()).All() {
		next, err := record.Play(hole)
		w.must(err)
		if _, sown := hole.Column(); sown && countMoves(next.Ruleset(), next.Position()) < fewest {
			fewest = countMoves(next.Ruleset(), next.Position())
			s.button = parseButton(fmt.Sprintf("m:%d:%d:%v", s.game, s.rev, hole))
		}
	}
	return w.press(r, s)
}

func (w *world) doubleTap(r *room) bool {
	s, ok := w.look(r, "m")
	for i := 0; ok && i < 2; i++ {
		w.press(r, s)
	}
	return ok
}

// maxJoins keeps a person within the bot's limit on wrong codes.
const maxJoins = 9

// terms words a game and a clock, unless the room has enough going on.
func (w *world) terms(r *room) (words string, ok bool) {
	running := 0
	for _, g := range w.games {
		if g.Stage != match.Ended && slices.Contains(g.rooms, r) {
			running++
		}
	}
	if running >= 3 || running > 0 && w.chance(0.8) {
		return "", false
	}
	words = w.gameAndSets(r) + pick(w, []string{"", "", " 1m", " 1m", " 12h", " 3d"})
	if w.chance(0.1) {
		words += " hints"
	}
	return words, true
}

// gameAndSets words a game, and now and then a match of sets that it allows.
func (w *world) gameAndSets(r *room) string {
	rules := pick(w, engine.Games())
	if w.chance(0.3) {
		rules = pick(w, engine.Rulesets())
	}
	if rules.HasRounds() || !r.guest && w.chance(0.35) {
		return rules.String()
	}
	if match.CanShuffle(rules) && w.chance(0.5) {
		return rules.String() + " 3 sets shuffle"
	}
	return rules.String() + pick(w, []string{" 2 sets", " 3 sets"})
}

func (w *world) playComputer(r *room) bool {
	_, ok := w.terms(r)
	return ok && saying(fmt.Sprintf("/play %s %s", w.gameAndSets(r), pick(w, []string{"first", "second"})), open)(w, r)
}

func (w *world) challenge(r *room) bool {
	words, ok := w.terms(r)
	if !ok || !r.isGroup() {
		return false
	}
	if w.chance(0.2) {
		words = ""
	}
	order := w.rand.Perm(len(r.people))
	in := w.say(r, r.people[order[0]], "/challenge "+words, challenge)
	if w.chance(0.5) {
		in.Mentions = []chat.User{r.people[order[1]].User}
	}
	return true
}

func (w *world) invite(r *room) bool {
	words, ok := w.terms(r)
	return ok && saying("/invite "+words, open)(w, r)
}

var joinCommand = regexp.MustCompile(`/join \w+`)

// join sends a code that is on show in any room, on either platform.
func (w *world) join(r *room) bool {
	s, _ := w.look(pick(w, w.allRooms()), "cancel")
	command, who := joinCommand.FindString(s.text), pick(w, r.people)
	if command == "" || r.guest || who.joins == maxJoins {
		return false
	}
	who.joins++
	w.say(r, who, command, join).game = w.game(s.game)
	return true
}

// sendCard has somebody use inline mode, and send the first card on offer.
func (w *world) sendCard(r *room) bool {
	if !r.guest {
		return false
	}
	words, ok := w.terms(r)
	if !ok {
		return false
	}
	answer, err := w.bot.Handle(w.t.Context(), chat.Event{Kind: chat.Inline, From: pick(w, r.people).User, Text: words})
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

// turnOnAuto has a player with only one move leave such moves to the bot.
func (w *world) turnOnAuto(r *room) bool {
	for _, g := range w.games {
		if g.Stage != match.Playing || countMoves(g.Match.Game.Ruleset(), g.Match.Game.Position()) != 1 || !slices.Contains(g.rooms, r) {
			continue
		}
		for _, who := range r.people {
			if g.Awaits(who.player()) && !who.habits["auto"] {
				return w.say(r, who, "/settings auto on", setHabit("auto", true)) != nil
			}
		}
	}
	return false
}

func (w *world) setStyle(r *room) bool {
	name := string(pick(w, render.Styles()))
	return saying("/settings "+name, setStyle(name))(w, r)
}
