package paced

import (
	"context"
	"slices"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

const (
	// quickThink is more than a Telegram group's limit allows one game, and calmThink is within it.
	quickThink = 2 * time.Second
	calmThink  = 7 * time.Second
)

// game is two people who play random moves by the buttons. It is Oware, whose random games are long.
type game struct {
	*crowd
	id match.ID
	// players are by side, and rooms are where each follows the game. It began in group.
	players, rooms [2]string
	group          string
}

// offer has the second player send a command that opens a game, and returns its card.
func (c *crowd) offer(group, command string) (*game, bottest.Message) {
	g := &game{crowd: c, players: [2]string{c.newPerson(), c.newPerson()}, rooms: [2]string{group, group}, group: group}
	c.Say(g.players[engine.North], group, command)
	card := c.await(group, "challenge", says(g.players[engine.North]))
	data, _ := press.Parse(card.Buttons()[0].Data)
	g.id = data.Game
	return g, card
}

// gameIn starts a game in a group, and waits for its board.
func (c *crowd) gameIn(group string) *game { return c.gameOn(group, "") }

func (c *crowd) gameOn(group, terms string) *game {
	g, card := c.offer(group, "/challenge oware "+terms)
	rev := g.match().Rev
	c.tap(g.players[engine.South], card, "Accept")
	g.board(group, rev+1)
	return g
}

// gameFrom starts a game between a group and a new one. On Discord a press's token
// cannot reach the opponent's board, so that one needs the bot's allowance.
func (c *crowd) gameFrom(group string) *game {
	g, _ := c.offer(group, "/invite oware")
	open := c.stored(g.id)
	g.rooms[engine.South] = c.newGroup()
	c.Say(g.players[engine.South], g.rooms[engine.South], "/join "+open.Code)
	g.board(group, open.Rev+1)
	return g
}

// gamesIn starts n games in one group.
func (c *crowd) gamesIn(group string, n int) []*game {
	return together(n, func(int) *game { return c.gameIn(group) })
}

// gamesApart starts n games, each from a new group.
func (c *crowd) gamesApart(n int, start func(group string) *game) []*game {
	return together(n, func(int) *game { return start(c.newGroup()) })
}

func (c *crowd) stored(id match.ID) (g store.Game) {
	c.View(func(tx *store.Tx) { g, _ = tx.Game(id) })
	return g
}

func (g *game) match() match.Match { return g.stored(g.id).Match }

// board waits until a room shows the game at a revision or a later one.
func (g *game) board(room string, rev int) bottest.Message {
	return g.await(room, "board", func(m bottest.Message) bool {
		_, ok := m.Find(func(b chat.Button) bool {
			data, _ := press.Parse(b.Data)
			return data.Game == g.id && data.Rev >= rev && !slices.Contains([]press.Verb{press.Resign, press.PlayOn, press.Do, press.Board}, data.Verb)
		})
		return ok
	})
}

// pressHole has the player to move tap one, once they see the position.
func (g *game) pressHole() (awaitToast func() string) {
	m := g.match()
	side, holes := m.Awaited(), m.Game.LegalMoves()
	return g.tap(g.players[side], g.board(g.rooms[side], m.Rev), holes[g.intN(len(holes))].String())
}

// moves are what the players saw of their presses.
type moves struct {
	// own are the waits for the mover's board, and opposite those for the opponent's if it is in another room.
	own, opposite waits
	// toasts are the waits for Telegram's answers, and unexplained counts the boards that took over two seconds after one without words.
	toasts      waits
	unexplained int
}

func sum(all ...moves) (total moves) {
	for _, ms := range all {
		total.own, total.opposite = append(total.own, ms.own...), append(total.opposite, ms.opposite...)
		total.toasts, total.unexplained = append(total.toasts, ms.toasts...), total.unexplained+ms.unexplained
	}
	return total
}

// move makes a move, and returns when both players see it.
func (g *game) move() (made moves) {
	before := g.match()
	awaitToast := g.pressHole()
	began, own, opposite := time.Now(), g.rooms[before.Awaited()], g.rooms[before.Awaited().Other()]
	var words string
	joinToast := background(func(context.Context) {
		if awaitToast != nil {
			words = awaitToast()
			made.toasts = waits{time.Since(began)}
		}
	})
	took := g.shownAt(g.board(own, before.Rev+1)).Sub(began)
	if opposite != own {
		made.opposite = waits{g.shownAt(g.board(opposite, before.Rev+1)).Sub(began)}
	}
	joinToast()
	if made.own = (waits{took}); took > 2*time.Second && words == "" {
		made.unexplained++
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
				ms = sum(ms, g.move())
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
func playFor(d time.Duration, games []*game, think time.Duration) moves {
	stop := play(games, think)
	time.Sleep(d)
	return sum(stop()...)
}

// wantPrompt holds the boards of some moves to the target for live play.
func (c *crowd) wantPrompt(made moves) {
	c.T.Helper()
	c.within(time.Second, 99, "press to the mover's board", made.own...)
	if len(made.opposite) > 0 {
		c.within(time.Second, 99, "press to the opponent's board", made.opposite...)
	}
	if slowest := slices.Max(made.own); slowest > 2*time.Second {
		c.T.Errorf("a mover waited %v", slowest)
	}
}
