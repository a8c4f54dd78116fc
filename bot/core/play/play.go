// Package play is the only way to change a game. A person, a timer and the
// computer all go through [Tx.Start] and [Tx.Apply], so every change runs the same hooks.
package play

import (
	"slices"
	"sync/atomic"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/outbox"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Hooks give a feature its say when games start and change. Each runs inside the
// transaction, and may be nil.
type Hooks struct {
	// FollowUp may make further moves, before the game is saved.
	FollowUp func(*Tx, match.Match) match.Match
	// Began runs once for a game, when it has both its players.
	Began func(*Tx, match.Match)
	// Ending runs once for a game or challenge, before its ending is saved, and may add to it.
	Ending func(*Tx, match.Match) match.Match
	// Ended runs once for a game or challenge, after its ending has been saved.
	// An error undoes the ending.
	Ended func(*Tx, store.Game) error
	// KeepsApart reports whether two people must not be paired.
	KeepsApart func(tx *Tx, a, b match.Player) bool
	// HasCode reports whether a code for /join is already the feature's.
	HasCode func(tx *Tx, code string) bool
}

// Games opens the transactions in which games change. It is safe for concurrent use.
type Games struct {
	Store *store.Store
	Clock func() time.Time
	// Senders are those of the platforms that this process runs.
	Senders map[chat.Platform]chat.Sender
	// Random returns a number below n.
	Random func(n int) int
	// Hooks run in this order.
	Hooks []Hooks
	// Begin, if set, runs first in every transaction.
	Begin func(*Tx)

	moves atomic.Uint64
}

// Now is the time as it is stored: in UTC, and no finer than anyone can notice.
func (gs *Games) Now() time.Time { return gs.Clock().UTC().Truncate(time.Millisecond) }

// Moves returns how many moves have been stored since the start.
func (gs *Games) Moves() uint64 { return gs.moves.Load() }

// Origin is where and how a person asked for a change. For a timer or the computer, only Class is set.
type Origin struct {
	Chat chat.ID
	// Typed and Pressed say how they asked.
	Typed, Pressed bool
	// CanReply is set if a new message can answer them.
	CanReply bool
	// Class is how urgent the boards are. Those for chats other than Chat are no more urgent than [outbox.Call].
	Class outbox.Class
}

// Effects are what a committed transaction leaves for others to do.
type Effects struct {
	Shows []outbox.Request
	// ComputerToMove are the games that now await the computer.
	ComputerToMove []match.ID
	Moves          int
}

// Tx is a transaction in which games change. Outside this package, nothing calls
// the store's own AddGame and SaveGame.
type Tx struct {
	*store.Tx
	Now time.Time
	// Class is how urgent the boards are that are queued from now on. It starts as the origin's.
	Class outbox.Class
	// CaughtUp is set in a transaction of jobs that has waited for a platform's events.
	CaughtUp CaughtUp

	games   *Games
	origin  Origin
	effects Effects
}

// Update runs fn as [store.Store.Decide] does, so fn may run more than once.
func (gs *Games) Update(from Origin, fn func(*Tx) error) (Effects, error) {
	var tx *Tx
	err := gs.Store.Decide(func(stx *store.Tx) error {
		tx = gs.begin(stx, from)
		queued, err := stx.QueuedBy(func() error { return fn(tx) })
		// The store queues some shows itself, as when it erases a name, and the outbox must hear of those too.
		for _, s := range queued {
			if !slices.ContainsFunc(tx.effects.Shows, func(r outbox.Request) bool { return r.Chat == s.Chat && r.Subject == s.Subject }) {
				tx.wake(s.Chat)
			}
		}
		return err
	})
	if err != nil {
		return Effects{}, err
	}
	gs.moves.Add(uint64(tx.effects.Moves))
	return tx.effects, nil
}

// View runs fn on a snapshot.
func (gs *Games) View(fn func(*Tx) error) error {
	return gs.Store.View(func(stx *store.Tx) error { return fn(gs.begin(stx, Origin{})) })
}

func (gs *Games) begin(stx *store.Tx, from Origin) *Tx {
	tx := &Tx{Tx: stx, Now: gs.Now(), Class: from.Class, games: gs, origin: from}
	if gs.Begin != nil {
		gs.Begin(tx)
	}
	return tx
}

// Attempt runs fn and, if it returns an error, undoes its writes and their effects.
func (tx *Tx) Attempt(fn func() error) error {
	before := tx.effects
	err := tx.Tx.Attempt(fn)
	if err != nil {
		tx.effects = before
	}
	return err
}

// Random returns a number below n.
func (tx *Tx) Random(n int) int { return tx.games.Random(n) }

// Lot draws the side that wins a lot, should a move lead to one.
func (tx *Tx) Lot() engine.Side { return engine.Side(tx.Random(2)) }

// Show queues a subject to be shown in a chat.
func (tx *Tx) Show(in chat.ID, s store.Subject, how store.Delivery) {
	tx.Queue(in, s, how)
	request := outbox.Request{Chat: in, Subject: s, Class: tx.Class}
	if tx.origin.Chat != "" && in != tx.origin.Chat {
		request.Class = max(tx.Class, outbox.Call)
	}
	tx.effects.Shows = append(tx.effects.Shows, request)
}

// ShowGame is [Tx.Show] for a game.
func (tx *Tx) ShowGame(in chat.ID, id match.ID, how store.Delivery) {
	tx.Show(in, store.GameSubject(id), how)
}

// HasQueuedBoard reports whether the transaction has queued a board.
func (tx *Tx) HasQueuedBoard() bool {
	return slices.ContainsFunc(tx.effects.Shows, func(r outbox.Request) bool { return !r.IsWake() })
}

// RepostBoards has the boards in the origin's chat posted anew, as after typing, and not edited.
func (tx *Tx) RepostBoards() { tx.origin.Typed = true }

// Unpark lets deliveries to a chat go on, and has the outbox send what was left waiting there.
func (tx *Tx) Unpark(in chat.ID) {
	if tx.Chat(in).Parked {
		tx.wake(in)
	}
	tx.Tx.Unpark(in)
}

// wake has the outbox look at a chat once the transaction has committed.
func (tx *Tx) wake(in chat.ID) {
	tx.effects.Shows = append(tx.effects.Shows, outbox.Request{Chat: in})
}
