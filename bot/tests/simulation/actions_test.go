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

// action is something that happens in a room.
type action struct {
	name   string
	weight int
	do     attempt
}

// attempt carries out an action, and reports whether that was possible.
type attempt func(*simulator, *room) bool

// actions is what people do. A new command needs a row: saying if it names no game,
// and typing if it does. A new button that changes anything needs a case in [seenButton.expectation].
// A weight counts only when its action can be done, so a rare chance needs a high one.
var actions = []action{
	{"challenge", 14, (*simulator).challenge},
	{"invite", 3, (*simulator).invite},
	{"join", 45, (*simulator).join},
	{"send a card", 14, (*simulator).sendCard},
	{"play the computer", 4, (*simulator).playComputer},
	{"take a card", 30, pressing("challenge")},
	{"choose", 30, pressing("choose")},
	{"pick house rules", 60, pressing("choose?")},
	{"choose terms", 60, pressing("terms")},
	{"switch", 45, pressing("switch")},
	{"accept", 40, pressing("accept")},
	{"type accept", 16, typing("accept", "/accept", answer(accept, agree))},
	{"decline", 20, pressing("decline")},
	{"type decline", 26, typing("decline", "/decline", answer(decline, refuse))},
	{"cancel", 5, pressing("cancel")},
	{"type cancel", 6, typing("cancel", "/cancel", cancel)},

	{"move", 120, pressing("m")},
	{"type move", 45, (*simulator).typeMove},
	{"move on one's own view", 30, inPrivate(pressing("own"))},
	{"make many moves", 4, (*simulator).makeManyMoves},
	{"plan a reply", 28, (*simulator).planReply},
	{"play into a plan", 450, (*simulator).playIntoPlan},
	{"preview", 8, (*simulator).preview},
	{"double tap", 8, (*simulator).doubleTap},
	{"press any button", 9, (*simulator).pressAny},

	{"ask to resign", 12, pressing("resign?")},
	{"resign", 300, pressing("resign")},
	{"keep playing", 320, pressing("keep")},
	{"type resign", 8, typing("m", "/resign confirm", resign)},
	{"give up a set", 25, seeing("m", (*simulator).giveUpSet)},
	{"offer a draw", 30, typing("m", "/draw", offer(match.Draw))},
	{"offer to undo", 22, typing("m", "/undo", offer(match.Undo))},
	{"offer to end the round", 12, typing("m", "/endround", offer(match.EndRound))},
	{"offer by button", 20, pressing("offer")},
	{"agree", 600, pressing("agree")},
	{"type agree", 600, typing("agree", "/accept", answer(accept, agree))},
	{"refuse", 450, pressing("refuse")},
	{"type refuse", 700, typing("agree", "/decline", answer(decline, refuse))},
	{"claim", 80, pressing("claim")},
	{"type claim", 150, (*simulator).typeClaim},
	{"abort", 11, typing("m", "/abort", abort)},
	{"rematch", 7, pressing("rematch")},
	{"play the offered level", 2, (*simulator).playOfferedLevel},
	{"type rematch", 13, typing("rematch", "/rematch", rematch)},

	{"challenge a friend", 12, withOpponent(anyGame, challengeAgain)},
	{"challenge a stranger", 60, withOpponent(isFromSeek, challengeStranger)},
	{"say something", 8, withOpponent(anyGame, sayTo("good game"))},
	{"nudge", 12, withOpponent(isRunning, sayTo("nudge"))},
	{"press a saying", 6, withOpponent(anyGame, pressSaying)},
	{"start two games", 3, (*simulator).startTwoGames},
	{"go to the next game", 2, saying("/games next", noChange)},

	{"take a seek", 12, (*simulator).takeSeek},
	{"seek", 6, (*simulator).seek},
	{"seek again", 6, inPrivate(pressing("seek"))},
	{"stop seeking", 6, inPrivate(pressing("unseek"))},
	{"block", 2, aboutSomebody("/block", block)},
	{"block a challenger", 18, (*simulator).blockChallenger},
	{"evade a block", 30, (*simulator).evadeBlock},
	{"unblock", 1, aboutSomebody("/unblock", unblock)},
	{"unblock by button", 14, pressing("unblock")},

	{"hold a tournament", 7, (*simulator).holdTournament},
	{"join a tournament late", 40, inTournament("join", compete)},
	{"leave a tournament", 40, inTournament("leave confirm", withdraw)},
	{"remove a player", 160, inTournament("remove", removePlayer)},
	{"cancel a tournament", 22, inTournament("cancel confirm", cancelTournament)},
	{"pause or resume a tournament", 40, (*simulator).togglePause},
	{"ask for the season", 2, saying("/tournament season", noChange)},
	{"list the finished games", 2, saying("/games all done", noChange)},
	{"ask for the table", 16, inTournament("table", noChange)},
	{"press a tournament's button", 22, pressing("tour")},

	{"set a preference", 2, (*simulator).setPreference},
	{"press a preference", 24, pressing("habit")},
	{"go away", 26, (*simulator).goAwayForDays},
	{"come back", 12, (*simulator).comeBack},
	{"press for time away", 12, (*simulator).pressAway},
	{"set the daily puzzle", 2, (*simulator).setDaily},
	{"press the daily puzzle's setting", 8, pressing("daily")},
	{"set the style", 1, (*simulator).setStyle},
	{"ask to be forgotten", 3, rarely(saying("/forget", noChange))},
	{"be forgotten", 150, pressing("forget")},
	{"type forget", 3, rarely(saying("/forget confirm", forget))},

	{"ask for the board", 7, typing("m", "/board", noChange)},
	{"ask for one's own view", 10, typing("m", "/board mine", noChange)},
	{"move to a private chat", 8, typing("m", "/board private", noChange)},
	{"move back", 8, inPrivate(typing("m", "/board group", noChange))},
	{"hide tips", 3, pressing("notips")},
	{"switch to pictures", 5, typing("m", "/board picture", noChange)},
	{"ask for more", 14, pressing("more")},
	{"press a command", 20, pressing("do")},
	{"study", 6, typing("m", "/study", noChange)},
	{"export", 7, typing("m", "/export", noChange)},
	{"ask why", 6, typing("m", "/why", noChange)},
	{"watch", 5, typing("m", "/watch", noChange)},
	{"ask for a hint", 6, typing("m", "/hint", noChange)},
	{"ask for a review", 8, seeing("rematch", (*simulator).review)},
	{"ask for a review too soon", 9, typing("accept", "/review", noChange)},
	{"ask for the puzzle", 2, rarely(saying("/puzzle", noChange))},
	{"answer the puzzle", 60, pressing("puzzle")},
	{"ask for a rated puzzle", 1, saying("/puzzle next", noChange)},
	{"press for a rated puzzle", 80, (*simulator).pressNextPuzzle},
	{"answer a rated puzzle", 80, pressing("solve")},
	{"step through a solution", 120, pressing("line")},
	{"try a slip again", 6, (*simulator).trySlip},
	{"learn", 2, rarely(saying("/learn", noChange))},
	{"list games", 1, saying("/games", noChange)},
	{"look at a game", 2, (*simulator).lookAtGame},
	{"ask for one's settings", 1, saying("/settings my", noChange)},
	{"ask what is kept", 2, rarely(saying("/privacy", noChange))},
	{"ask for one's data", 2, rarely(saying("/privacy data", noChange))},
	{"report", 6, typing("m", "/report they are slow", noChange)},
	{"ask for stats", 1, saying("/stats", noChange)},
	{"ask for the rules", 2, rarely(saying("/rules", noChange))},
	{"ask for help", 2, rarely(saying("/help", noChange))},
	{"start", 2, rarely(saying("/start", noChange))},
}

// seeing makes an action of a response to a button.
func seeing(verb string, respond func(*simulator, *room, seenButton) bool) attempt {
	return func(sim *simulator, r *room) bool {
		s, ok := sim.findButton(r, verb)
		return ok && respond(sim, r, s)
	}
}

func pressing(verb string) attempt { return seeing(verb, (*simulator).press) }

// typing has somebody type a command about the game of a button that they see.
func typing(verb, command string, want expectation) attempt {
	return seeing(verb, func(sim *simulator, r *room, s seenButton) bool {
		if sim.chance(0.2) {
			s.who = pick(sim, r.people)
		}
		return sim.sayOf(r, s, command, want)
	})
}

// saying has somebody type a command that names no game.
func saying(command string, want expectation) attempt {
	return func(sim *simulator, r *room) bool { return sim.say(r, pick(sim, r.people), command, want) != nil }
}

// inPrivate has somebody turn from a room to their private chat, where single steps seldom go.
func inPrivate(do attempt) attempt {
	return func(sim *simulator, r *room) bool {
		return slices.ContainsFunc(r.people, func(p *person) bool { return !p.room.blocked && do(sim, p.room) })
	}
}

func rarely(do attempt) attempt {
	return func(sim *simulator, r *room) bool { return sim.chance(0.3) && do(sim, r) }
}

func (sim *simulator) press(r *room, s seenButton) bool {
	in := sim.event(r, chat.PressEvent, s.who)
	in.Message, in.Data, in.expectation = s.on, s.data, s.expectation()
	switch {
	case s.verb != "do":
	case in.consents:
		// Few commands on buttons are offers, too few to be counted by themselves.
		in.action = "offer by button"
	case in.update != nil && s.arg != "settings away off":
		in.action = "press a preference"
	case in.mustHold != nil:
		in.action = strings.Replace(s.arg, "settings away off", "come back", 1)
	}
	if s.game != 0 {
		in.game, in.rev = sim.game(s.game), s.rev
	}
	if s.verb == "terms" {
		// It changes one term, and so need not be up to date.
		in.rev, in.mustWork = 0, func(now situation) bool { return now.Rev == s.rev && now.choosing() }
	}
	sim.post(in)
	return true
}

// say returns nil in a guest room, where the bot hears nothing.
func (sim *simulator) say(r *room, who *person, text string, want expectation) *request {
	if r.guest {
		return nil
	}
	in := sim.event(r, chat.MessageEvent, who)
	in.Text, in.expectation = text, want
	sim.post(in)
	return in
}

// sayAbout types a command about a game.
func (sim *simulator) sayAbout(g *game, r *room, who *person, command string, want expectation) *request {
	in := sim.say(r, who, fmt.Sprintf("%s #%d", command, g.ID), want)
	if in != nil {
		in.game = g
	}
	return in
}

// sayOf types a command about the game of a button that somebody sees.
func (sim *simulator) sayOf(r *room, s seenButton, command string, want expectation) bool {
	return sim.sayAbout(sim.game(s.game), r, s.who, command, want) != nil
}

// review keeps to the shortest games, since a search would take most of the simulation's time.
func (sim *simulator) review(r *room, s seenButton) bool {
	return sim.game(s.game).Match.Game.Len() <= 3 && sim.sayOf(r, s, "/review", noChange)
}

// giveUpSet leads to a next set against the computer or as a guest, which playing to the end seldom does.
func (sim *simulator) giveUpSet(r *room, s seenButton) bool {
	g := sim.game(s.game)
	if g.Sets > 1 && r.guest {
		pressing("resign?")(sim, r)
		sim.runBot()
		return pressing("resign")(sim, r)
	}
	return g.Sets > 1 && g.HasComputer() && sim.sayOf(r, s, "/resign confirm", resign)
}

// loseToComputer has somebody make Kalah's worst first move in their private chat, and resign.
func (sim *simulator) loseToComputer(who *person) (lost *game, ok bool) {
	id := sim.nextID()
	sim.say(who.room, who, "/play kalah level 2", open).action = "play the computer"
	if sim.runBot(); sim.nextID() != id+1 || !sim.game(id).HasComputer() || !sim.game(id).Has(who.player()) {
		return nil, false
	}
	sim.sayAbout(sim.game(id), who.room, who, "/move a", sow(0)).action = "type move"
	sim.runBot()
	sim.sayAbout(sim.game(id), who.room, who, "/resign confirm", resign).action = "type resign"
	sim.runBot()
	return sim.game(id), true
}

// playOfferedLevel loses twice, which brings the offer.
func (sim *simulator) playOfferedLevel(r *room) bool {
	who, action := pick(sim, r.people), sim.action
	for i := 0; i < 2 && !who.room.blocked; i++ {
		sim.loseToComputer(who)
	}
	sim.action = action
	return !who.room.blocked && pressing("level")(sim, who.room)
}

func (sim *simulator) trySlip(r *room) bool {
	who, action := pick(sim, r.people), sim.action
	if who.room.blocked {
		return false
	}
	if g, ok := sim.loseToComputer(who); ok && g.Match.Game.Len() <= 3 {
		sim.sayAbout(g, who.room, who, "/review", noChange)
		sim.runBot()
	}
	sim.action = action
	return pressing("slip")(sim, who.room)
}

func (sim *simulator) pressNextPuzzle(r *room) bool {
	return pressing("next")(sim, r) || pressing("rated")(sim, r)
}

// lookAtGame lists the chat's games, and opens one before the list is out of date.
func (sim *simulator) lookAtGame(r *room) bool {
	if !saying("/games all", noChange)(sim, r) {
		return false
	}
	sim.runBot()
	pressing("look")(sim, r)
	return true
}

func (sim *simulator) typeMove(r *room) bool {
	s, ok := sim.findButton(r, "m")
	return ok && sim.sayOf(r, s, "/move "+s.arg, sow(s.hole()))
}

func (sim *simulator) pressAny(r *room) bool {
	return sim.chance(0.7) && sim.pressAgain(r) || sim.chance(0.5) && pressing("")(sim, r)
}

// pressAgain has somebody press a button that they pressed lately, as on a screen that has not refreshed.
func (sim *simulator) pressAgain(r *room) bool {
	if len(r.past) == 0 {
		return false
	}
	old := pick(sim, r.past[max(0, len(r.past)-4):])
	if old.game == nil || old.Kind != chat.PressEvent || old.Chat != r.id() {
		return false
	}
	return sim.press(r, seenButton{button: parseButton(old.Data), on: old.Message, who: old.who})
}

// typeClaim mostly waits for the board to offer the win.
func (sim *simulator) typeClaim(r *room) bool {
	return typing("claim", "/claim", claim)(sim, r) || sim.chance(0.02) && typing("m", "/claim", claim)(sim, r)
}

// makeManyMoves takes games to their last moves, which single steps seldom reach.
func (sim *simulator) makeManyMoves(r *room) bool {
	if _, ok := sim.findButton(r, "m"); !ok {
		return false
	}
	for i := 0; i < 30 && sim.err == nil; i++ {
		if !sim.turnOnAuto(r) {
			seeing("m", (*simulator).leaveFewestMoves)(sim, r)
		}
		sim.runBot()
	}
	return true
}

// leaveFewestMoves presses the hole after which the next player has least choice.
func (sim *simulator) leaveFewestMoves(r *room, s seenButton) bool {
	record, fewest := sim.game(s.game).Match.Game, math.MaxInt
	for hole := range record.Ruleset().Moves(record.Position()).All() {
		next, err := record.Play(hole)
		sim.must(err)
		if _, sown := hole.Column(); sown && countMoves(next.Ruleset(), next.Position()) < fewest {
			fewest = countMoves(next.Ruleset(), next.Position())
			s.button = parseButton(fmt.Sprintf("m:%d:%d:%v", s.game, s.rev, hole))
		}
	}
	return sim.press(r, s)
}

func (sim *simulator) preview(r *room) bool {
	return pressing("preview")(sim, r) && sim.doubleTap(r)
}

func (sim *simulator) doubleTap(r *room) bool {
	s, ok := sim.findButton(r, "m")
	for i := 0; ok && i < 2; i++ {
		sim.press(r, s)
	}
	return ok
}

// maxJoins keeps a person within the bot's limit on wrong codes.
const maxJoins = 9

// terms returns the words for a game and a clock, unless the room has enough going on.
func (sim *simulator) terms(r *room) (words string, ok bool) {
	running := 0
	for _, g := range sim.games {
		if g.Stage != match.Ended && slices.Contains(g.rooms, r) {
			running++
		}
	}
	if running >= 3 || running > 0 && sim.chance(0.8) {
		return "", false
	}
	words = sim.gameAndSets(r) + pick(sim, []string{"", "", " 1m", " 1m", " 12h", " 3d", " 3m+2s", " 10h+0", " 2d+1h"})
	words += pick(sim, []string{"", "", "", "", " first", " random", " unrated"})
	if sim.chance(0.1) {
		words += " hints"
	}
	return words, true
}

// gameAndSets returns the name of a game, and now and then a match of sets that it allows.
func (sim *simulator) gameAndSets(r *room) string {
	rules := pick(sim, engine.Games())
	if sim.chance(0.3) {
		rules = pick(sim, engine.Rulesets())
	}
	if rules.HasRounds() || !r.guest && sim.chance(0.35) {
		return rules.String()
	}
	if match.CanShuffle(rules) && sim.chance(0.5) {
		return rules.String() + " 3 sets shuffle"
	}
	return rules.String() + pick(sim, []string{" 2 sets", " 3 sets"})
}

func (sim *simulator) playComputer(r *room) bool {
	_, ok := sim.terms(r)
	return ok && saying(fmt.Sprintf("/play %s %s", sim.gameAndSets(r), pick(sim, []string{"first", "second", "first level 2", "second level 2"})), open)(sim, r)
}

func (sim *simulator) challenge(r *room) bool {
	words, ok := sim.terms(r)
	if !ok || !r.isGroup() {
		return false
	}
	if sim.chance(0.2) {
		words = ""
	}
	order := sim.rand.Perm(len(r.people))
	in := sim.say(r, r.people[order[0]], "/challenge "+words, challenge)
	if sim.chance(0.5) {
		in.Mentions = []chat.User{r.people[order[1]].User}
	}
	return true
}

func (sim *simulator) invite(r *room) bool {
	words, ok := sim.terms(r)
	return ok && saying("/invite "+words, open)(sim, r)
}

var joinCommand = regexp.MustCompile(`/join \w+`)

// join sends a code that is on show in any room, on either platform.
func (sim *simulator) join(r *room) bool {
	s, _ := sim.findButton(pick(sim, sim.allRooms()), "cancel")
	command, who := joinCommand.FindString(s.text), pick(sim, r.people)
	if command == "" || r.guest || who.joins == maxJoins {
		return false
	}
	who.joins++
	sim.say(r, who, command, join).game = sim.game(s.game)
	return true
}

// sendCard has somebody use inline mode, and send the first card on offer.
func (sim *simulator) sendCard(r *room) bool {
	if !r.guest {
		return false
	}
	words, ok := sim.terms(r)
	if !ok {
		return false
	}
	answer := sim.Handle(chat.Event{Kind: chat.Inline, From: pick(sim, r.people).User, Text: words})
	_, err := sim.screens.Send(sim.T.Context(), chat.Place{Chat: r.id()}, answer.Cards[0].Message)
	sim.must(err)
	return true
}

var preferences = []string{"confirm", "auto", "words", "tips", "mute", "alerts", "phrases", "quiet"}

func (sim *simulator) setPreference(r *room) bool {
	name, value := pick(sim, preferences), "on"
	switch {
	case sim.chance(0.3):
		value = "off"
	case name == "quiet":
		value = "22-8 Europe/Istanbul"
	}
	return saying("/settings "+name+" "+value, setPreference(name, value != "off"))(sim, r)
}

// turnOnAuto has a player with only one move leave such moves to the bot.
func (sim *simulator) turnOnAuto(r *room) bool {
	for _, g := range sim.games {
		if g.Stage != match.Playing || countMoves(g.Match.Game.Ruleset(), g.Match.Game.Position()) != 1 || !slices.Contains(g.rooms, r) {
			continue
		}
		for _, who := range r.people {
			if g.Awaits(who.player()) && !who.preferences["auto"] {
				return sim.say(r, who, "/settings auto on", setPreference("auto", true)) != nil
			}
		}
	}
	return false
}

func (sim *simulator) setStyle(r *room) bool {
	name := string(pick(sim, render.Styles()))
	return saying("/settings "+name, setStyle(name))(sim, r)
}
