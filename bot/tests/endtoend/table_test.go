//go:build unix

package endtoend

import (
	"cmp"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// table plays random games in a room, and knows what must be stored.
// A move always changes the board, so the board tells whether it has been made.
type table struct {
	room
	world  *world
	random *rand.Rand

	id match.ID
	// game has the moves that the room has been shown.
	game engine.Game
	// sent is the move that it has yet to be shown, if any.
	sent *attempt
	// conceded is the result, if somebody has resigned.
	conceded engine.Result
}

type attempt struct {
	by      player
	after   engine.Game
	receipt bottest.Receipt
}

// outcomes returns what the game may become, since the bot draws any lot that is due.
func (a *attempt) outcomes() []engine.Game {
	south, err := a.after.Play(engine.LotSouth)
	if err != nil {
		return []engine.Game{a.after}
	}
	north, _ := a.after.Play(engine.LotNorth) // it is as legal as south's
	return []engine.Game{south, north}
}

// manner is a way to make a move.
type manner string

const (
	byButton manner = "button"
	byTyping manner = "typing"
)

var manners = []manner{byButton, byTyping}

// deal starts a game.
func (t *table) deal(rules engine.Ruleset) {
	t.world.t.Helper()
	south := t.room[engine.South]
	t.room[engine.North].say("/challenge " + rules.String())
	var challenge bottest.Message
	t.await("the challenge", func() bool {
		challenge = south.newest(func(m bottest.Message) bool { return gameOf(m) > t.id })
		_, open := challenge.Button("Accept")
		return open
	})
	t.id, t.game, t.conceded = gameOf(challenge), engine.NewGame(rules), engine.Unfinished
	t.sent = &attempt{south, t.game, south.press(challenge, "Accept")}
	t.settle()
}

func (t *table) over() bool { return t.result() != engine.Unfinished }

func (t *table) result() engine.Result { return cmp.Or(t.conceded, t.game.Position().Result()) }

// resign has either player end the game where it stands.
func (t *table) resign() {
	t.world.t.Helper()
	side := engine.Side(t.random.IntN(2))
	t.room[side].say("/resign confirm")
	t.await("the result", func() bool {
		boards, ok := t.shows(t.game)
		return ok && !hasHoles(boards[engine.South]) && !hasHoles(boards[engine.North])
	})
	t.conceded = [...]engine.Result{engine.South: engine.NorthWins, engine.North: engine.SouthWins}[side]
}

// shows returns each player's newest message about the game, and whether both are the board of g.
func (t *table) shows(g engine.Game) (boards [2]bottest.Message, ok bool) {
	players := render.Names{{{Text: t.room[engine.South].name()}}, {{Text: t.room[engine.North].name()}}}
	for side, p := range t.room {
		bottom := engine.South
		if p.room == bottest.Private(p.who) {
			bottom = engine.Side(side)
		}
		want := render.VoiceFor(chat.Fallback).BoardAfter(render.Text, g, players, bottom).String()
		boards[side] = p.newest(func(m bottest.Message) bool { return gameOf(m) == t.id })
		if !strings.Contains(goal.ReplaceAllString(boards[side].Text, ""), want) {
			return boards, false
		}
	}
	return boards, true
}

func hasHoles(m bottest.Message) bool {
	_, ok := m.Find(func(b chat.Button) bool { return strings.HasPrefix(b.Data, "m:") })
	return ok
}

var (
	heading = regexp.MustCompile(`· game (\d+)`)
	// goal ends a player's line while the game runs.
	goal = regexp.MustCompile(` · (needs \d+ more|\d+ holes? left)`)
)

// gameOf returns the number in a board's heading, or zero.
func gameOf(m bottest.Message) match.ID {
	found := heading.FindStringSubmatch(m.Text)
	if found == nil {
		return 0
	}
	id, _ := strconv.ParseUint(found[1], 10, 63) // it is a few digits
	return match.ID(id)
}

// send makes a random move without waiting, unless the board is not there to move on.
func (t *table) send(how manner) bool {
	boards, ok := t.shows(t.game)
	if !ok {
		return false
	}
	holes := t.game.LegalMoves()
	hole, side := holes[t.random.IntN(len(holes))], t.game.Position().Turn()
	after, err := t.game.Play(hole)
	check(t.world.t, err)
	t.sent = &attempt{by: t.room[side], after: after}
	if how == byButton {
		t.sent.receipt = t.room[side].press(boards[side], hole.String())
	} else {
		t.sent.receipt = t.room[side].say("/move " + hole.String())
	}
	return true
}

// settled reports whether the room shows every move that was made.
func (t *table) settled() bool {
	wanted := []engine.Game{t.game}
	if t.sent != nil {
		wanted = t.sent.outcomes()
	}
	for _, want := range wanted {
		if _, ok := t.shows(want); ok {
			t.game, t.sent = want, nil
			t.world.games[t.id] = want
			return true
		}
	}
	return false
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
		t.world.t.Fatalf("gave up waiting for %s after %q in:\n%s\nThe log:\n%s", what, t.game, transcript(t.room[:]...), t.world.bot.log())
	}
}
