package seek

import (
	"time"

	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

const (
	// neighbours is how many seeks are read on each side of a rating, however many wait.
	neighbours = 32
	// endedLifetime is how long an ended seek is kept, so that its card can be delivered.
	endedLifetime = 24 * time.Hour
)

// seekTimer returns the job of a seek. With seeks off, those left from before lapse unpaired.
func seekTimer(off bool) jobs.Func {
	return func(tx *play.Tx, subject store.Subject) error {
		s, ok := load(tx, ID(subject.ID))
		switch {
		case !ok || s.State != Waiting:
			drop(tx.Tx, ID(subject.ID))
		case off || !tx.Now.Before(lapsesAt(s)):
			endSeek(tx, s, Lapsed, store.Post)
		default:
			tx.Class = outbox.Call
			if s = leaveGroup(tx, s); s.AwaitsCard {
				showCard(tx, s, store.Post)
				tx.Schedule(s.Timer(), lapsesAt(s))
			} else if !pair(tx, s) {
				tx.Schedule(s.Timer(), nextChange(s, tx.Now))
				if s.Takes != 0 {
					// Somebody else was quicker, so it waits as any other.
					s.Takes = 0
					showCard(tx, Save(tx, s), store.Post)
				}
			}
		}
		return nil
	}
}

// leaveGroup moves a seek of format 2 to its seeker's private chat, and has its card in the group say so.
func leaveGroup(tx *play.Tx, s Seek) Seek {
	card := cardOf(tx, s)
	if card.Chat == "" || card.Chat == store.PrivateChat(s.Player) {
		return s
	}
	tx.SaveBoards(s.Subject(), []store.Board{{Chat: store.PrivateChat(s.Player)}, card})
	tx.Show(card.Chat, s.Subject(), store.Edit)
	tx.Unpark(store.PrivateChat(s.Player))
	s.AwaitsCard = true
	return Save(tx, s)
}

// lookForOpponent pairs a seek at once, or else posts its card and has it wait.
func lookForOpponent(tx *play.Tx, s Seek) {
	if tx.Now.Before(lapsesAt(s)) && pair(tx, s) {
		return
	}
	tx.Schedule(s.Timer(), nextChange(s, tx.Now))
	showCard(tx, s, store.Post)
}

// pair starts a game with the most suitable seek, and reports whether there was one.
func pair(tx *play.Tx, s Seek) bool {
	if !reachable(tx, s) {
		return false
	}
	for _, other := range candidates(tx, s) {
		if reachable(tx, other) && tx.MayPair(s.Player, other.Player) {
			if tx.Lot() == engine.North {
				s, other = other, s
			}
			startPaired(tx, s, other)
			return true
		}
	}
	return false
}

// candidates returns the seek that s has taken, if that is still open, and otherwise the suitable ones of its pool.
func candidates(tx *play.Tx, s Seek) []Seek {
	if s.Takes != 0 {
		if taken, ok := load(tx, s.Takes); ok && isOpenTo(tx, taken, s.Player) {
			return []Seek{taken}
		}
	}
	return suitable(s, nearestInPool(tx, s.Pool, s.Rating, neighbours), tx.Now)
}

// reachable reports whether the seeker could be shown a game in private, and their clock would run in it.
func reachable(tx *play.Tx, s Seek) bool {
	card := cardOf(tx, s)
	return card.Chat == store.PrivateChat(s.Player) && tx.IsReceiving(card.Chat.Platform()) && !tx.Chat(card.Chat).Parked && !tx.Preferences(s.Player.ID).Away.Covers(tx.Now)
}

// startPaired tells both: the board calls whoever moves first, and the other's card calls them.
func startPaired(tx *play.Tx, south, north Seek) {
	showCard(tx, south, store.Edit)
	showCard(tx, north, store.Call)
	g := store.Game{Match: match.Pair(south.Player, north.Player, south.Rules, match.Terms{Clock: south.Clock}, tx.Now)}
	g.FromSeek = true
	for _, s := range []Seek{south, north} {
		card := cardOf(tx, s)
		g.Boards = append(g.Boards, store.Board{Chat: card.Chat, Thread: card.Thread, Player: s.Player.ID})
	}
	g = tx.Start(g)
	for _, s := range []Seek{south, north} {
		s.Game = g.ID
		saveEnded(tx, s, Paired)
	}
}

func endSeek(tx *play.Tx, s Seek, why State, how store.Delivery) {
	saveEnded(tx, s, why)
	showCard(tx, s, how)
}

// saveEnded stores why a seek has ended, and schedules its removal.
func saveEnded(tx *play.Tx, s Seek, why State) {
	s.State = why
	Save(tx, s)
	tx.Schedule(s.Timer(), tx.Now.Add(endedLifetime))
}

func showCard(tx *play.Tx, s Seek, how store.Delivery) {
	if card := cardOf(tx, s); card.Chat != "" {
		if how == store.Call && !tx.MayNotify(s.Player) {
			how = store.Post
		}
		tx.Show(card.Chat, s.Subject(), how)
	}
}

// endUnreachable ends any seek of a person whom the bot may not write to, and queues its card to say so.
func endUnreachable(tx *play.Tx, who match.Player) {
	if s, ok := Of(tx, who.ID); ok {
		s.State = Unreachable
		Save(tx, s)
		tx.Queue(store.PrivateChat(who), s.Subject(), store.Post)
	}
}

func endBanned(tx *play.Tx, who match.Player) {
	if s, ok := Of(tx, who.ID); ok {
		endSeek(tx, s, Cancelled, store.Edit)
	}
}
