package telegram

import (
	"context"
	"slices"
	"strconv"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// game is two people who play random moves by the buttons.
type game struct {
	*world
	id    match.ID
	group *fake.Chat
	// people are by side, and rooms are where each follows the game.
	people [2]*fake.User
	rooms  [2]*fake.Chat
}

func playerOf(u *fake.User) match.Player {
	return match.Player{ID: match.PlayerID(chat.Telegram.User(strconv.FormatInt(u.ID, 10))), Name: u.Name}
}

func chatOf(group *fake.Chat) chat.ID { return chat.Telegram.Chat(strconv.FormatInt(group.ID(), 10)) }

// newGame starts a game of Oware, whose random games are long, and waits for its board.
func (w *world) newGame(group *fake.Chat) *game {
	g := &game{world: w, group: group, rooms: [2]*fake.Chat{group, group}}
	g.people = [2]*fake.User{w.tg.User("Aylin", ""), w.tg.User("Bora", "")}
	challenger := g.people[engine.North]
	challenger.Say(group, "/challenge oware")
	card := w.await(group, "challenge", func(m fake.Message) bool {
		b, _ := m.Button("Accept")
		data, ok := press.Parse(b.Data)
		g.id = data.Game
		return ok && g.match().Seats[engine.North].Player.ID == playerOf(challenger).ID
	})
	rev := g.match().Rev
	g.people[engine.South].Press(card, "Accept")
	g.board(group, rev+1)
	return g
}

// gamesIn starts n games in one group.
func (w *world) gamesIn(group *fake.Chat, n int) []*game {
	return together(n, func(int) *game { return w.newGame(group) })
}

// gamesApart starts a game in each of n groups.
func (w *world) gamesApart(n int) []*game {
	return together(n, func(int) *game { return w.newGame(w.tg.Group("Club")) })
}

func (g *game) match() match.Match {
	var stored store.Game
	g.check(g.store.View(func(tx *store.Tx) error {
		stored, _ = tx.Game(g.id)
		return nil
	}))
	return stored.Match
}

// board waits until a chat shows the game at a revision or a later one.
func (g *game) board(in *fake.Chat, rev int) fake.Message {
	return g.await(in, "board", func(m fake.Message) bool {
		return slices.ContainsFunc(slices.Concat(m.Buttons...), func(b fake.Button) bool {
			data, _ := press.Parse(b.Data)
			return data.Game == g.id && data.Rev >= rev && !slices.Contains([]press.Verb{press.Resign, press.PlayOn, press.Do, press.Board}, data.Verb)
		})
	})
}

// press has the player to move tap a hole, once they see the position.
func (g *game) press() *fake.Press {
	m := g.match()
	side, holes := m.Game.Position().Turn(), slices.Collect(m.Game.Ruleset().Moves(m.Game.Position()).All())
	letter := string(rune('A' + holes[g.intN(len(holes))]))
	return g.people[side].Press(g.board(g.rooms[side], m.Rev), letter+"·")
}

// moves are what the players saw of their presses.
type moves struct {
	boards, toasts waits
	// silent counts the boards that took over two seconds after a toast without words.
	silent int
}

func (ms *moves) add(other moves) {
	ms.boards, ms.toasts = append(ms.boards, other.boards...), append(ms.toasts, other.toasts...)
	ms.silent += other.silent
}

func sum(all []moves) (total moves) {
	for _, ms := range all {
		total.add(ms)
	}
	return total
}

// move makes a move, and returns when its player sees it.
func (g *game) move() moves {
	before := g.match()
	pressed := g.press()
	began := time.Now()
	var (
		toast     fake.Toast
		toastTook time.Duration
	)
	awaitToast := background(func(context.Context) {
		toast = pressed.Answer()
		toastTook = time.Since(began)
	})
	g.board(g.rooms[before.Game.Position().Turn()], before.Rev+1)
	took := time.Since(began)
	awaitToast()
	made := moves{boards: waits{took}, toasts: waits{toastTook}}
	if took > 2*time.Second && toast.Text == "" {
		made.silent++
	}
	return made
}

// play has each game move, think for a while, and move again, until the function that
// it returns is called or the game is over. That function returns each game's moves.
func play(games []*game, think time.Duration) (stop func() []moves) {
	var made []moves
	end := background(func(ctx context.Context) {
		made = together(len(games), func(i int) (ms moves) {
			g := games[i]
			for pause := g.upTo(think); backoff.Sleep(ctx, pause) && g.match().Stage == match.Playing; pause = think {
				ms.add(g.move())
			}
			return ms
		})
	})
	return func() []moves {
		end()
		return made
	}
}

// playFor is play for a set time.
func playFor(d time.Duration, games []*game, think time.Duration) []moves {
	stop := play(games, think)
	time.Sleep(d)
	return stop()
}
