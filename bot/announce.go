package bot

import (
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// change is an action on a match, with everything but the match already bound.
type change func(match.Match) (match.Match, error)

// apply makes a change to a game, with all that follows from it, or words its refusal.
func (r *request) apply(g store.Game, change change) error {
	next, err := change(g.Match)
	if err != nil {
		return r.refuseFor(g, err)
	}
	g = r.settle(g, r.force(next))
	if r.ev.Private && !r.here(g) && r.mine(g) {
		r.replaceWithOwnView(g)
	}
	return nil
}

// settle counts, rates, saves and announces what g has become.
func (r *request) settle(g store.Game, next match.Match) store.Game {
	r.moves += uint64(max(0, next.Game.Len()-g.Game.Len()))
	if next.Rated() && !g.Rated() {
		r.rate(next)
	}
	g.Match = next
	r.announce(g)
	return g
}

// force plays the only legal move of each player who has asked for that.
func (r *request) force(m match.Match) match.Match {
	for forced := true; forced && m.Stage == match.Playing && r.tx.Habits(m.Player(m.Awaited()).ID).Auto; {
		m, forced = m.Force(r.bot.drawLot(), r.now)
	}
	return m
}

// redraw makes a change that is news to nobody, and shows it in place.
func (r *request) redraw(g store.Game, change change) (err error) {
	next, err := change(g.Match)
	if err != nil {
		return r.refuseFor(g, err)
	}
	g.Match = next
	r.tx.Save(g)
	r.show(r.ev.Chat, g.ID, store.Edit)
	return nil
}

// announce saves a changed game and queues its boards, as quietly as will still
// reach the player with news: an edit notifies nobody, and a new board crowds the chat.
func (r *request) announce(g store.Game) {
	called := g.Player(g.For)
	habits := r.tx.Habits(called.ID)
	at, call := r.callTime(g.Match, habits)
	if call && at.After(r.now) {
		g.CallAt, call = at, false
	}
	r.tx.Save(g)
	if g.AwaitsComputer() {
		r.computerToMove = g.ID
	}

	if direct := chat.UserID(called.ID).Direct(); call && r.alerts(g, habits) && g.In(direct) == nil && !r.tx.Chat(direct).Parked {
		r.show(direct, g.ID, store.Call)
		call = false
	}
	for _, board := range g.Boards {
		how := store.Edit
		switch {
		case call && board.Reaches(called) && r.canPost(board):
			how = store.Call
		case board.Chat == r.ev.Chat && r.ev.Kind == chat.Said:
			// Typing has pushed the board up the screen.
			how = store.Post
		}
		r.show(board.Chat, g.ID, how)
	}
}

// callTime returns when to call the player with news, if at all.
func (r *request) callTime(m match.Match, habits match.Habits) (time.Time, bool) {
	if !hasSomeoneToCall(m) || m.HasComputer() && m.Watching(r.now) {
		return time.Time{}, false
	}
	at := r.now
	if r.pressed() && m.Watching(r.now) {
		at = m.CallLater(r.now).CallAt
	}
	if !habits.Quiet.IsZero() {
		if zone, ok := typed.Zone(habits.Quiet.Zone); ok {
			at = at.In(zone)
		}
	}
	at, ok := habits.NextCall(at)
	return at.UTC(), ok
}

// hasSomeoneToCall reports whether the latest change is news to a person whom the bot can name.
func hasSomeoneToCall(m match.Match) bool {
	called := m.Player(m.For)
	return m.Stage != match.Choosing && m.Ending != match.Cancelled && !called.IsZero() && !called.Forgotten && !called.IsComputer()
}

// alerts reports whether the player with news is to be called by private message:
// they have asked for it, or the bot cannot call them where they play.
func (r *request) alerts(g store.Game, habits match.Habits) bool {
	for _, board := range g.Boards {
		if board.Reaches(g.Player(g.For)) && r.canPost(board) && !habits.Alerts {
			return false
		}
	}
	return !g.Started.IsZero()
}

// canPost reports whether a new message can go to a board's chat. As a guest the
// bot can only answer.
func (r *request) canPost(b store.Board) bool {
	return !b.Guest || b.Chat == r.ev.Chat && r.ev.Via != nil
}

func (r *request) show(in chat.ID, game match.ID, how store.How) {
	r.tx.Queue(in, game, how)
	if in != r.ev.Chat {
		r.elsewhere = append(r.elsewhere, in)
	}
}
