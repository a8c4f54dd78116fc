package seek

import (
	"time"

	"mancalabot/bot/chat"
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
	// cardLife is how long an ended seek is kept, so that its card can be delivered.
	cardLife = 24 * time.Hour
)

// seekTimer returns the job of a seek. With seeks off, those left from before lapse unpaired.
func seekTimer(off bool) jobs.Func {
	return func(tx *play.Tx, subject store.Subject) error {
		s, ok := tx.Seek(store.SeekID(subject.ID))
		switch {
		case !ok || s.State != store.SeekWaiting:
			tx.DropSeek(store.SeekID(subject.ID))
		case off || !tx.Now.Before(lapsesAt(s)):
			endSeek(tx, s, store.SeekLapsed, store.Post)
		default:
			tx.Class = outbox.Call
			if s = leaveGroup(tx, s); s.Unreached {
				showCard(tx, s, store.Post)
				tx.Schedule(s.Timer(), lapsesAt(s))
			} else if !pair(tx, s) {
				tx.Schedule(s.Timer(), nextChange(s, tx.Now))
			}
		}
		return nil
	}
}

// leaveGroup moves a seek of format 2 to its seeker's private chat, and has its card in the group say so.
func leaveGroup(tx *play.Tx, s store.Seek) store.Seek {
	card, ok := tx.SeekBoard(s)
	if !ok || card.Chat == privateChat(s.Player) {
		return s
	}
	tx.SaveBoards(s.Subject(), []store.Board{{Chat: privateChat(s.Player)}, card})
	tx.Show(card.Chat, s.Subject(), store.Edit)
	tx.Unpark(privateChat(s.Player))
	s.Unreached = true
	return tx.SaveSeek(s)
}

func privateChat(who match.Player) chat.ID { return chat.UserID(who.ID).Direct() }

// lookForOpponent pairs a seek at once, or else posts its card and has it wait.
func lookForOpponent(tx *play.Tx, s store.Seek) {
	if tx.Now.Before(lapsesAt(s)) && pair(tx, s) {
		return
	}
	tx.Schedule(s.Timer(), nextChange(s, tx.Now))
	showCard(tx, s, store.Post)
}

// pair starts a game with the most suitable seek, and reports whether there was one.
func pair(tx *play.Tx, s store.Seek) bool {
	if !reachable(tx, s) {
		return false
	}
	for _, other := range suitable(s, tx.SeeksNear(s.Pool, s.Rating, neighbours), tx.Now) {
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

// reachable reports whether the seeker could be shown a game in private, and their clock would run in it.
func reachable(tx *play.Tx, s store.Seek) bool {
	card, _ := tx.SeekBoard(s)
	return card.Chat == privateChat(s.Player) && tx.IsReceiving(card.Chat.Platform()) && !tx.Chat(card.Chat).Parked && !tx.Habits(s.Player.ID).Away.Covers(tx.Now)
}

// startPaired tells both: the board calls whoever moves first, and the other's card calls them.
func startPaired(tx *play.Tx, south, north store.Seek) {
	showCard(tx, south, store.Edit)
	showCard(tx, north, store.Call)
	g := store.Game{Match: match.Pair(south.Player, north.Player, south.Rules, match.Terms{PerMove: south.PerMove}, tx.Now)}
	g.Strangers = true
	for _, s := range []store.Seek{south, north} {
		card, _ := tx.SeekBoard(s)
		g.Boards = append(g.Boards, store.Board{Chat: card.Chat, Thread: card.Thread, Player: s.Player.ID})
	}
	g = tx.Start(g)
	for _, s := range []store.Seek{south, north} {
		s.Game = g.ID
		saveEnded(tx, s, store.SeekPaired)
	}
}

func endSeek(tx *play.Tx, s store.Seek, why store.SeekState, how store.How) {
	saveEnded(tx, s, why)
	showCard(tx, s, how)
}

// saveEnded stores why a seek has ended, and schedules its removal.
func saveEnded(tx *play.Tx, s store.Seek, why store.SeekState) {
	s.State = why
	tx.SaveSeek(s)
	tx.Schedule(s.Timer(), tx.Now.Add(cardLife))
}

func showCard(tx *play.Tx, s store.Seek, how store.How) {
	if card, ok := tx.SeekBoard(s); ok {
		if how == store.Call && !tx.MayNotify(s.Player) {
			how = store.Post
		}
		tx.Show(card.Chat, s.Subject(), how)
	}
}
