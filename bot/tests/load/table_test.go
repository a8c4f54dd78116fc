//go:build unix

package load

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"testing"

	"mancalabot/bot/bottest"
	"mancalabot/engine"
)

// chats is how many groups play at once.
const chats = 64

// room is a group with two people in it. Each action waits for the board that
// it brings about, and returns the data of that board's first row of buttons.
type room interface {
	say(who engine.Side, text string) []string
	press(who engine.Side, data string) []string
}

// table plays random games in a room, one after another, by the buttons.
type table struct {
	b      *testing.B
	room   room
	rules  engine.Ruleset
	random *rand.Rand

	game    engine.Game
	buttons []string
}

func newTables(b *testing.B, newRoom func(n int) room) []*table {
	tables, rules := make([]*table, chats), rulesets()
	for n := range tables {
		tables[n] = &table{b: b, room: newRoom(n), rules: rules[n%len(rules)], random: rand.New(rand.NewPCG(3, uint64(n)))}
		tables[n].deal()
	}
	return tables
}

// deal starts a game, unless one is running.
func (t *table) deal() {
	if t.game.IsZero() || t.game.Position().Phase() == engine.Over {
		accept := t.room.say(engine.North, fmt.Sprint("/challenge ", t.rules))[0]
		t.game, t.buttons = engine.NewGame(t.rules), t.room.press(engine.South, accept)
	}
}

// move makes a move, and returns when the board shows it.
func (t *table) move() {
	hole := randomHole(t.game, t.random)
	pressed := t.buttons[hole]
	t.buttons = t.room.press(t.game.Position().Turn(), pressed)

	var err error
	t.game, err = t.game.Play(hole)
	bottest.Must(t.b, err)
	if over := t.game.Position().Phase() == engine.Over; over != (len(t.buttons) == 2) || !over && t.buttons[hole] == pressed {
		t.b.Fatalf("after %v the board has the buttons %q", t.game, t.buttons)
	}
}

// play has all the tables move as fast as they can. Starting games takes time,
// but does not count as moving.
func play(tables []*table, moves int) {
	var (
		made    atomic.Int64
		players sync.WaitGroup
	)
	for _, t := range tables {
		players.Go(func() {
			for made.Add(1) <= int64(moves) {
				t.move()
				t.deal()
			}
		})
	}
	players.Wait()
}

// gcPercent is that of cmd/mancalabot, where the reason for it is given.
const gcPercent = 400

// serve runs a bot until the benchmark ends, with the collector set as the serve command sets it.
func serve(rig *bottest.Rig) {
	usual := debug.SetGCPercent(gcPercent)
	rig.T.Cleanup(func() { debug.SetGCPercent(usual) })
	rig.Live = true
	rig.Start()
}
