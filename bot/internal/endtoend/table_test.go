//go:build unix

package endtoend

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// table plays random games of Mangala in a room, and knows what must be stored.
// No position of that game comes twice, so a board tells how far it has got.
type table struct {
	room
	world  *world
	random *rand.Rand

	id match.ID
	// game has the moves that the room has been shown.
	game engine.Game
	// sent is the move that it has yet to be shown, if any.
	sent *attempt
}

type attempt struct {
	after   engine.Game
	receipt receipt
}

// manner is a way to make a move.
type manner string

const (
	byButton manner = "button"
	byTyping manner = "typing"
)

var manners = []manner{byButton, byTyping}

// deal starts a game.
func (t *table) deal() {
	t.world.t.Helper()
	rules, err := engine.ParseRuleset("mangala")
	check(t.world.t, err)
	t.say(engine.North, "challenge", "game", rules.String())
	var buttons []string
	t.await("the challenge", func() bool {
		_, buttons = t.newest()
		return len(buttons) > 0 && strings.HasPrefix(buttons[0], "accept:")
	})
	_, err = fmt.Sscanf(buttons[0], "accept:%d:", &t.id)
	check(t.world.t, err)
	t.game = engine.NewGame(rules)
	t.sent = &attempt{t.game, t.press(engine.South, buttons[0])}
	t.settle()
}

func (t *table) over() bool { return t.game.Position().Phase() == engine.Over }

// shows reports whether the room's newest message is the board of g.
func (t *table) shows(g engine.Game) (buttons []string, ok bool) {
	players := render.Names{{{Text: names[0]}}, {{Text: names[1]}}}
	board := render.In(chat.Fallback).Board(render.Text, g.Ruleset(), g.Position(), players)
	text, buttons := t.newest()
	return buttons, strings.Contains(text, board.String())
}

// send makes a random move without waiting, unless the board is not there to move on.
func (t *table) send(how manner) bool {
	buttons, ok := t.shows(t.game)
	if !ok {
		return false
	}
	holes := slices.Collect(t.game.Ruleset().Moves(t.game.Position()).All())
	hole, who := holes[t.random.IntN(len(holes))], t.game.Position().Turn()
	after, err := t.game.Play(hole)
	check(t.world.t, err)
	if how == byButton {
		t.sent = &attempt{after, t.press(who, buttons[hole])}
	} else {
		t.sent = &attempt{after, t.say(who, "move", "hole", hole.String())}
	}
	return true
}

// settled reports whether the room shows every move that was made.
func (t *table) settled() bool {
	want := t.game
	if t.sent != nil {
		want = t.sent.after
	}
	_, ok := t.shows(want)
	if ok {
		t.game, t.sent = want, nil
		t.world.games[t.id] = want
	}
	return ok
}

func (t *table) settle() {
	t.world.t.Helper()
	t.await("the true board", t.settled)
}

// play makes a move in each manner, and waits for its board.
func (t *table) play() {
	t.world.t.Helper()
	for _, how := range manners {
		t.await("a board to move on", func() bool { return t.send(how) })
		t.settle()
	}
}

func (t *table) await(what string, done func() bool) {
	t.world.t.Helper()
	if !t.world.await(done) {
		t.world.t.Fatalf("gave up waiting for %s after %q in:\n%s\nThe log:\n%s", what, t.game, t.transcript(), t.world.bot.log())
	}
}
