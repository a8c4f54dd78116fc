package discord_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
)

// holes are the opening of a game of Mangala, which every pair plays.
var holes = strings.Fields("A A A C E B C D A B E A D A B C D G F F C D F A B C A B A A E F D G F F C E D F")

var (
	titlePattern = regexp.MustCompile(`^Mangala · game \d+`)
	codePattern  = regexp.MustCompile(`/join (\w+)`)
	moverPattern = regexp.MustCompile(`(player\d+) to move`)
)

type seat struct {
	*fake.User
	in *fake.Channel
}

// game is a pair playing by buttons. Each game's methods may run on a goroutine of its own.
type game struct {
	*world
	title  string
	seats  [2]seat
	played int
	// own are the times from a press to the board in the mover's channel, and
	// opposite those to the board in the opponent's, if that is another.
	own, opposite waits
}

// newGame starts a game in one channel.
func (w *world) newGame(in *fake.Channel) *game {
	g := &game{world: w, seats: [2]seat{{w.newPerson(), in}, {w.newPerson(), in}}}
	offer, _ := w.ask(g.seats[0].User, in, "challenge", fake.Options{"opponent": g.seats[1].User, "game": "mangala"})
	g.title = titlePattern.FindString(offer.Text)
	g.seats[1].Press(offer, "Accept")
	g.awaitBoard(in)
	return g
}

// newDistantGame starts a game across two new channels. A press's token cannot reach
// the opponent's board, so that one needs the bot's allowance.
func (w *world) newDistantGame() *game { return w.newGameFrom(w.Channel()) }

// newGameFrom starts a game between a channel and a new one.
func (w *world) newGameFrom(in *fake.Channel) *game {
	g := &game{world: w, seats: [2]seat{{w.newPerson(), in}, {w.newPerson(), w.Channel()}}}
	offer, _ := w.ask(g.seats[0].User, g.seats[0].in, "invite", fake.Options{"game": "mangala"})
	g.title = titlePattern.FindString(offer.Text)
	w.ask(g.seats[1].User, g.seats[1].in, "join", fake.Options{"code": codePattern.FindStringSubmatch(offer.Text)[1]})
	g.awaitBoard(g.seats[0].in)
	return g
}

// boards returns the game's boards that can be seen in a channel.
func (g *game) boards(in *fake.Channel) []fake.Message {
	return slices.DeleteFunc(in.Messages(), func(m fake.Message) bool { return !strings.HasPrefix(m.Text, g.title+" · move ") })
}

// awaitBoard waits for a board that shows every move played so far.
func (g *game) awaitBoard(in *fake.Channel) (fake.Message, bool) {
	heading := fmt.Sprint(g.title, " · move ", g.played+1)
	return g.await(heading, func() (fake.Message, bool) {
		for _, m := range slices.Backward(g.boards(in)) {
			if strings.HasPrefix(m.Text, heading+"\n") {
				return m, true
			}
		}
		return fake.Message{}, false
	})
}

// press has whoever is to move press the next hole, once.
func (g *game) press() (mover, opponent seat, ok bool) {
	mover, opponent = g.seats[0], g.seats[1]
	board, ok := g.awaitBoard(mover.in)
	if ok && moverPattern.FindStringSubmatch(board.Text)[1] != mover.Name {
		mover, opponent = opponent, mover
		board, ok = g.awaitBoard(mover.in)
	}
	for _, b := range slices.Concat(board.Buttons...) {
		if strings.HasPrefix(b.Label, holes[g.played]+"·") {
			mover.PressID(board, b.CustomID)
			g.played++
			return mover, opponent, true
		}
	}
	if ok {
		g.t.Errorf("no button for %s in:\n%s", holes[g.played], board)
	}
	return mover, opponent, false
}

// move presses, waits for the boards, and reports whether they came.
func (g *game) move() bool {
	mover, opponent, ok := g.press()
	pressed := time.Now()
	measure := func(in *fake.Channel, into *waits) bool {
		board, ok := g.awaitBoard(in)
		if ok {
			*into = append(*into, board.Written.Sub(pressed))
		}
		return ok
	}
	return ok && measure(mover.in, &g.own) && (opponent.in == mover.in || measure(opponent.in, &g.opposite))
}

// playAll has every game make so many moves, each a pause after its last board, and returns their waits.
func playAll(games []*game, moves int, pause time.Duration) (own, opposite waits) {
	var playing sync.WaitGroup
	for n, g := range games {
		g.own, g.opposite = nil, nil
		playing.Go(func() {
			time.Sleep(pause * time.Duration(n) / time.Duration(len(games)))
			for range moves {
				if !g.move() {
					return
				}
				time.Sleep(pause)
			}
		})
	}
	playing.Wait()
	for _, g := range games {
		own, opposite = append(own, g.own...), append(opposite, g.opposite...)
	}
	return own, opposite
}

func repeat[T any](n int, create func() T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = create()
	}
	return all
}
