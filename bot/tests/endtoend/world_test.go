//go:build unix

package endtoend

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

var seed = flag.Uint64("seed", 1, "picks the moves, and the moments of the kills")

var (
	platforms = []chat.Platform{chat.Telegram, chat.Discord}
	tokens    = []string{"TELEGRAM_TOKEN=" + faketelegram.Token, "DISCORD_TOKEN=" + fakediscord.Token}
)

// world is both platforms, a database, and the bot that is using them.
type world struct {
	t        *testing.T
	telegram *faketelegram.Server
	discord  *fakediscord.Server
	network  *network
	links    map[chat.Platform]*link
	// file is for the database alone: its own bot is never started.
	file *bottest.Rig
	bot  *process
	// wrapper is the command by which serve runs the binary, if any.
	wrapper []string
	// program is the binary that serve runs in place of today's, if any.
	program string

	// drivers counts those that have been made.
	drivers int

	tables []*table
	// games has every game as its players last saw it.
	games map[match.ID]engine.Game
}

func newWorld(t *testing.T) *world {
	w := &world{
		t: t, telegram: faketelegram.New(t, faketelegram.Options{}), discord: fakediscord.New(t),
		network: &network{changed: make(chan struct{}, 1)},
		file:    bottest.New(t),
		games:   map[match.ID]engine.Game{},
	}
	// On a busy machine, real time could run out the 3 s in which to answer an interaction.
	began := time.Now()
	w.discord.SetClock(func() time.Time { return began })
	w.links = map[chat.Platform]*link{
		chat.Telegram: w.network.link(t, w.telegram.URL),
		chat.Discord:  w.network.link(t, w.discord.URL),
	}
	return w
}

// serve runs a bot with these tokens, and does not wait for it.
func (w *world) serve(tokens ...string) *process {
	env := append([]string{"MANCALABOT_COMMAND_LIMIT=0"}, tokens...)
	args := []string{"--db", w.file.Path, "serve", "--pace=false", "--telegram-api", w.links[chat.Telegram].url, "--discord-api", w.links[chat.Discord].url}
	check(w.t, build())
	return run(w.t, env, slices.Concat(w.wrapper, []string{cmp.Or(w.program, binary)}, args)...)
}

// start runs the bot on both platforms. It waits for Discord, which unlike
// Telegram keeps nothing for a bot that is away.
func (w *world) start() {
	w.t.Helper()
	w.discord.Drop()
	w.discord.SetIdentifiesLeft(1000)
	w.bot = w.serve(tokens...)
	w.discord.WaitReady()
}

// seat starts a game of Mangala in a new chat.
func (w *world) seat(on chat.Platform) *table {
	w.t.Helper()
	rules, err := engine.ParseRuleset("mangala")
	check(w.t, err)
	t := w.newTable(w.newRoom(on))
	w.tables = append(w.tables, t)
	t.deal(rules)
	return t
}

func (w *world) newTable(r room) *table {
	return &table{room: r, world: w, random: rand.New(rand.NewPCG(*seed, uint64(len(w.games)+1)))}
}

// await tries done after each moment, until it holds, the bot ends or waitTimeout passes.
func (w *world) await(done func() bool) bool { return w.awaitFor(waitTimeout, done) }

func (w *world) awaitFor(limit time.Duration, done func() bool) bool {
	for timeout := time.After(limit); !done(); {
		select {
		case <-w.network.changed:
		case <-w.bot.exited:
			return done()
		case <-timeout:
			return false
		}
	}
	return true
}

// interrupted counts the moves that the bot's end caught before their boards.
type interrupted struct{ stored, unstored int }

// audit holds the file of a bot that has ended against what the players saw. It
// must be sound, and have each acknowledged move once. Any other may be missing.
func (w *world) audit(caught *interrupted) {
	w.t.Helper()
	w.wantSoundFile()
	stored := w.stored()
	for _, t := range w.tables {
		if t.settled() || t.sent == nil {
			continue
		}
		if got := stored[t.id].Game; slices.Contains(t.sent.outcomes(), got) {
			caught.stored++
			w.games[t.id] = got
			continue
		}
		if _, acknowledged := t.sent.receipt(); acknowledged {
			w.t.Fatalf("game %d is stored as %q, but %q was acknowledged", t.id, stored[t.id].Game, t.sent.after)
		}
		caught.unstored++
		if !t.sent.by.redelivers() {
			t.sent = nil
		}
	}
	for id, want := range w.games {
		if got := stored[id].Game; got != want {
			w.t.Fatalf("game %d is stored as %q, want %q", id, got, want)
		}
	}
	for id, m := range stored {
		// A tournament starts games by itself.
		if _, seen := w.games[id]; !seen && (m.Tournament == 0 || m.Game.Len() > 0) {
			w.t.Fatalf("game %d is stored as %q, and nobody has seen it", id, m.Game)
		}
	}
}

func (w *world) wantSoundFile() {
	w.t.Helper()
	if p := launch(w.t, nil, "--db", w.file.Path, "db", "check"); p.status() != 0 {
		w.t.Fatalf("the file is not sound:\n%s", p.log())
	}
}

// stored returns every game in the file.
func (w *world) stored() map[match.ID]match.Match {
	defer w.file.Stop()
	records := map[match.ID]match.Match{}
	w.file.View(func(tx *store.Tx) {
		for g, ok := tx.Game(1); ok; g, ok = tx.Game(g.ID + 1) {
			records[g.ID] = g.Match
		}
	})
	return records
}

// finish stops the bot, and expects every move to be shown and stored.
func (w *world) finish() {
	w.t.Helper()
	for _, t := range w.tables {
		t.settle()
	}
	w.bot.stop()
	w.audit(&interrupted{})
}
