//go:build linux

package load

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/bot/feature/lobby"
	"mancalabot/bot/feature/study"
	"mancalabot/bot/feature/tournament"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// These are the limits of docs/operating.md.
const (
	commandLimit = 240
	maxMessage   = 1000
	maxWords     = 100
	maxUpload    = 256 << 10
	maxRunning   = 100
	maxBlocks    = 100
	maxMoves     = 100_000
)

// The heavy user is at every limit in her club, and so is the costliest person to serve.
var (
	heavy = person(7)
	club  = groupID(777)
	rival = person(10_000)
)

var longestGame = sync.OnceValue(func() engine.Game {
	g, err := engine.ParseRecord("lamlameta" + strings.Repeat(" =", maxMoves))
	if err != nil {
		panic(err)
	}
	return g
})

// usualHistory is how many games the heavy user has finished in her club.
const usualHistory = 1000

// newHeavyArchive also gives her one game less than may be running, the most blocks, the longest
// records that she can study, and the last round of the largest tournament.
func newHeavyArchive(b *testing.B, history int) archive {
	a, random := newArchive(b, 0), rand.New(rand.NewPCG(4, 4))
	a.Update(func(tx *store.Tx) {
		for n := range history + maxRunning - 2 {
			g := pastGame(n, n >= history, random)
			g.Seats[0].Player, g.Seats[1].Player, g.Boards[0].Chat = heavy, person(10_000+n%200), club
			if n >= history {
				g.PerMove, g.Hints = 24*time.Hour, n == history+1
				for g.Awaited() != engine.South {
					g.Game, g.FirstUnshownMove = g.Game.Rewind(g.Game.Len()-1), 0
				}
			}
			tx.AddGame(g)
		}
		for n := range maxBlocks - 1 {
			lobby.AddBlock(tx, heavy.ID, person(20_000+n), present)
		}
		for n := range study.MaxKept {
			study.Keep(tx, heavy.ID, longestGame().Rewind(maxMoves-n))
		}
		addTournament(b, tx)
	})
	a.Options.Senders[chat.Telegram] = sender(func(chat.ID, shown) {})
	a.Start()
	a.Settle()
	a.View(func(tx *store.Tx) {
		if n := len(tx.RunningOf(heavy.ID)); n != maxRunning-1 {
			b.Fatalf("she has %d games, so the last round has not begun", n)
		}
	})
	a.Stop()
	return a
}

// addTournament stores a full Swiss whose last round is due.
func addTournament(b *testing.B, tx *store.Tx) {
	t, c := tournament.Tournament{Host: club, Organiser: heavy}, contest.Tournament{Format: contest.Swiss, Planned: contest.MaxRounds}
	var err error
	for n := range contest.Swiss.MaxPlayers() {
		t.Entrants = append(t.Entrants, tournament.Entrant{Player: person(30_000 + n), Chat: club})
		c, err = c.Join(1500 + n)
		bottest.Must(b, err)
	}
	t.Entrants[0].Player = heavy
	c, err = c.Start()
	bottest.Must(b, err)
	for round := range contest.MaxRounds - 1 {
		c, _ = c.NextRound(false)
		for i, p := range c.Current() {
			for set, ending := range []contest.Ending{contest.MoreToPlay, contest.Decider} {
				id := match.ID(1 + (2*(round*len(c.Current())+i)+set)%usualHistory)
				c, _ = c.Record(i, contest.Game{ID: id, South: p.Players[set], Result: engine.SouthWins, Counters: [2]int{40, 30}}, ending)
			}
		}
	}
	t.State = tournament.State{Rules: rulesets()[0], Terms: match.Terms{Clock: match.Clock{PerMove: 24 * time.Hour}, Sets: 2}, Contest: c, Playing: make([]match.ID, len(c.Current()))}
	t = tournament.Save(tx, t)
	tx.SaveBoards(t.Subject(), []store.Board{{Chat: club}})
	tx.Schedule(store.Job{Name: "pair_round", Subject: t.Subject()}, present)
}

// copyTo replaces a stopped rig's database with the archive's.
func (a archive) copyTo(rig *bottest.Rig) {
	data, err := os.ReadFile(a.Path)
	bottest.Must(rig.T, err)
	bottest.Must(rig.T, os.WriteFile(rig.Path, data, 0o600))
}

// input is something that the heavy user can send.
type input struct {
	text, file string
	private    bool
	mention    bool
	// button, if set, is pressed in place of saying the text, which had it for an answer.
	button *pressable
}

type pressable struct {
	chat.Button
	on chat.MessageID
}

func (in input) String() string {
	s := fmt.Sprintf("%.40q (%d bytes)", in.text+in.file, len(in.text+in.file))
	if in.private {
		s += " in private"
	}
	if in.button != nil {
		s += ", then " + in.button.Label
	}
	return s
}

func (in input) event() chat.Event {
	ev := newEvent(chat.MessageEvent, club, heavy)
	if in.private {
		ev.Chat, ev.Private = ev.From.ID.Direct(), true
	}
	if in.button != nil {
		ev.Kind, ev.Data, ev.Message = chat.PressEvent, in.button.Data, in.button.on
		return ev
	}
	ev.Text = in.text
	if in.mention {
		ev.Mentions = []chat.User{{Handle: rival.Handle}}
	}
	if in.file != "" {
		ev.Upload = &chat.Upload{Open: func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(in.file)), nil }}
	}
	return ev
}

// requests returns what a command's options suggest that people ask of it, in the club and in private.
func requests(c chat.Command, history int) (all []input) {
	for _, start := range starts(c) {
		// The games are her last finished one, and two running ones, the second with hints.
		for _, end := range []string{"", " confirm", " #" + strconv.Itoa(history), " #" + strconv.Itoa(history+1) + " confirm", " #" + strconv.Itoa(history+2)} {
			all = append(all, input{text: start + end}, input{text: start + end, private: true})
		}
	}
	for _, o := range c.Options {
		switch {
		case o.Name == "hole":
			for _, hole := range "abcdef" {
				all = append(all, input{text: fmt.Sprintf("/%s %c #%d", c.Name, hole, history+2)})
			}
		case o.Kind == chat.Someone:
			all = append(all, input{text: "/" + c.Name, mention: true})
		case o.Kind == chat.Attachment:
			all = append(all, input{file: longestGame().String(), private: true})
		}
	}
	return all
}

// starts returns the command alone, and with each value that its options suggest. Of the games it takes two.
func starts(c chat.Command) []string {
	all := []string{"/" + c.Name}
	for _, o := range c.Options {
		if o.Kind == chat.Switch {
			all = append(all, all[0]+" "+o.Name)
		}
		for i, s := range o.Suggestions {
			if i < 2 || o.Closed || o.Name == "my" {
				all = append(all, all[0]+" "+s.Value)
			}
		}
		if o.Kind == chat.Words && !o.Closed {
			all = append(all, all[0]+" "+o.Name+" 9")
		}
	}
	return all
}

// nonsense returns input that is as long as a command's limits allow, and just beyond them.
func nonsense(c chat.Command) (all []input) {
	for _, start := range append(starts(c), c.Name) {
		for _, word := range []string{"x", "kalah", "mangla", "1", "1d", "#1", "ﷺ", "!", "a/", "istanbul", "why", "captures"} {
			for _, text := range []string{
				start + strings.Repeat(" "+word, maxWords-4),
				start + strings.Repeat(" "+word, (maxMessage-len(start))/(1+len([]rune(word)))),
				start + " " + strings.Repeat(word, (maxMessage-len(start)-1)/len([]rune(word))),
			} {
				all = append(all, input{text: text, private: true})
			}
		}
		all = append(all, input{text: start + strings.Repeat(" ﷺ", 3*maxMessage), private: true})
	}
	if slices.ContainsFunc(c.Options, func(o chat.Option) bool { return o.Kind == chat.Attachment }) {
		for _, file := range files() {
			all = append(all, input{file: file, private: true})
		}
	}
	return all
}

// files returns texts of the greatest size that is read.
func files() (all []string) {
	for _, start := range []string{"", "kalah ", "oware ", "1. ", "mangala 1,1/"} {
		for _, part := range []string{
			"12,Aylin Demir,2026/03/02,4.5\n", "x", "x ", "x\n", "ﷺ ", "a ", "A f ", "1", "1 ", "1. ", "1-", "(", "{", "/", "+empty", " empty",
			"kalah c\n", "1. F f 2. B e 3. A\n", "[Event \"x\"]\n", "[Event \"x\"] ", "d1e2 ",
		} {
			all = append(all, start+string(bytes.Repeat([]byte(part), (maxUpload-len(start))/len(part))))
		}
	}
	return all
}
