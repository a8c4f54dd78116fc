package tournament

import (
	"slices"
	"time"

	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

const checkEvery = time.Hour

// begin starts a tournament. With shorten, a Swiss has only as many rounds as its players can play.
func begin(tx *play.Tx, t *Tournament, shorten bool) error {
	t.dropForgotten()
	c := t.Contest
	if shorten {
		c.Planned = min(c.Planned, max(len(t.Entrants)-1, 1))
	}
	started, err := c.Start()
	if err != nil {
		return err
	}
	t.Schedule = t.Schedule.started(*t, tx.Now)
	t.Contest = started
	t.setJobs(tx)
	tx.Schedule(t.job(pairJob), tx.Now)
	// The table is posted with the first round, in a moment.
	Save(tx, *t)
	return nil
}

// planRound pairs the next round outside any transaction.
func planRound(tx *play.Tx, s store.Subject) func() jobs.Func {
	t, ok := loadSubject(tx, s)
	stored := func(tx *play.Tx) string { return string(tx.KV().Get(tournaments.Bucket, kv.Numbered(s.ID))) }
	planned := stored(tx)
	return func() jobs.Func {
		if !ok || t.Over || t.isPaused() || !t.Contest.RoundOver() {
			return func(*play.Tx, store.Subject) error { return nil }
		}
		t.dropForgotten()
		next, more := t.Contest.NextRound(t.Terms.Sets%2 == 1)
		return func(tx *play.Tx, s store.Subject) error {
			t, ok := loadSubject(tx, s)
			switch {
			case !ok || t.Over:
				return nil
			case stored(tx) != planned:
				// It has changed meanwhile, as when somebody joins.
				tx.Schedule(t.job(pairJob), tx.Now)
				return nil
			}
			tx.Class, t.Contest = outbox.Call, next
			if more {
				startRound(tx, t)
			} else {
				finish(tx, t)
			}
			return nil
		}
	}
}

func startRound(tx *play.Tx, t Tournament) {
	t.Playing = make([]match.ID, len(t.Contest.Current()))
	for i, p := range t.Contest.Current() {
		if p.Done {
			continue
		}
		south, north := t.Entrants[p.Players[0]], t.Entrants[p.Players[1]]
		m := match.Pair(south.Player, north.Player, t.Rules, t.Terms, tx.Now)
		m.Tournament = t.ID
		t.Playing[i] = tx.Start(store.Game{Match: m, Boards: boardsFor(tx, t, south, north)}).ID
	}
	proceed(tx, t, store.Post)
}

// boardsFor gives a game to the chats where its players joined, and moves each player's
// board to a thread or their private chat, so that a round does not crowd those chats.
func boardsFor(tx *play.Tx, t Tournament, south, north Entrant) []store.Board {
	all := []store.Board{{Chat: south.Chat, Thread: south.Thread}}
	if south.Chat == t.Host && north.Chat == t.Host && t.Host.Platform().HasThreadChats() && !tx.Chat(t.Host).Parked {
		all[0].ThreadForRound = len(t.Contest.Rounds)
		return all
	}
	if north.Chat != south.Chat {
		all[0].Player = south.Player.ID
		all = append(all, store.Board{Chat: north.Chat, Thread: north.Thread, Player: north.Player.ID})
	}
	for _, e := range []Entrant{south, north} {
		all = boards.MoveIfReachable(tx.Tx, all, e.Player.ID, e.Chat)
	}
	return all
}

// proceed saves a running tournament, and has its next round paired if this one is over.
func proceed(tx *play.Tx, t Tournament, how store.Delivery) {
	if t.Contest.RoundOver() {
		tx.Schedule(t.job(pairJob), tx.Now)
	}
	saveAndShow(tx, t, how)
}

// finish posts the final table, also where anybody joined from elsewhere.
func finish(tx *play.Tx, t Tournament) {
	tables := tx.Boards(t.Subject())
	for _, e := range t.Entrants {
		if e.Chat != "" && !slices.ContainsFunc(tables, func(b store.Board) bool { return b.Chat == e.Chat }) {
			tables = append(tables, store.Board{Chat: e.Chat, Thread: e.Thread})
		}
	}
	tx.SaveBoards(t.Subject(), tables)
	tx.Unschedule(t.job(checkJob))
	t.Over, t.Ended, t.Season = true, tx.Now, seasonIn(tx, t.Host)
	saveAndShow(tx, t, store.Post)
	openNextWeek(tx, t)
}

// recordGame counts a tournament's game that has ended.
func recordGame(tx *play.Tx, g store.Game) error {
	// Only cancelling a tournament aborts its games, and reading it again for each would be slow.
	if g.Tournament == 0 || g.Ending == match.Aborted {
		return nil
	}
	t, ok := Load(tx, g.Tournament)
	pairing := slices.Index(t.Playing, g.ID)
	if !ok || t.Over || pairing < 0 {
		return nil
	}
	// An earlier hook has started any next set.
	g, _ = tx.Game(g.ID)
	south, _ := t.numberOf(g.Player(engine.South))
	played := contest.Game{ID: g.ID, South: south, Result: g.Result, Counters: counters(g.Match), Unplayed: g.Unplayed}
	var tied bool
	if g.Result == engine.Unfinished {
		t.Contest = t.Contest.Void(pairing)
	} else if t.Contest, tied = t.Contest.Record(pairing, played, endingOf(g.Match)); tied {
		next, err := tx.StartAfter(g, g.NextSet(tx.Now))
		if err != nil {
			return err
		}
		g.Next = next.ID
	}
	if !t.Contest.Current()[pairing].Done {
		// The table shows pairings, not their sets.
		t.Playing[pairing] = g.Next
		Save(tx, t)
		return nil
	}
	// The table must not take a player's turn.
	defer func(class outbox.Class) { tx.Class = class }(tx.Class)
	tx.Class = outbox.Background
	proceed(tx, t, store.Edit)
	return nil
}

// counters returns what each side has won. Whoever resigns gives up the board too, or the
// winner of a knockout's first game could go through by resigning the second at once.
func counters(m match.Match) [2]int {
	p := m.Game.Position()
	won := [2]int{p.Won(engine.South), p.Won(engine.North)}
	if winner, decided := m.Result.Winner(); decided && m.Ending == match.Resigned {
		won[winner] = m.Game.Ruleset().Counters() - won[winner.Other()]
	}
	return won
}

func endingOf(m match.Match) contest.Ending {
	switch {
	case m.Ending == match.TimedOut:
		return contest.Missed
	case m.Forfeited():
		return contest.Conceded
	case m.HasNextSet():
		return contest.MoreToPlay
	case m.Series.Played >= m.Sets:
		return contest.Decider
	default:
		return contest.PlayedOut
	}
}

// checkTournament cancels a tournament that nobody has started, deletes one that was cancelled before
// any result, ends too long a pause, and keeps a damaged game from stalling one that runs.
func checkTournament(tx *play.Tx, s store.Subject) error {
	t, ok := loadSubject(tx, s)
	switch {
	case ok && t.Cancelled && t.Contest.GamesPlayed() == 0:
		drop(tx.Tx, t)
		return nil
	case !ok || t.Over:
		return nil
	case t.isPaused() && tx.Now.Sub(t.Paused) >= maxPause:
		resume(tx, t)
		return nil
	case !t.Contest.Started:
		return cancel(tx, t, store.Edit)
	}
	tx.Schedule(t.job(checkJob), tx.Now.Add(checkEvery))
	lost := false
	for i, p := range t.Contest.Current() {
		if p.Done {
			continue
		}
		if _, found := tx.Game(t.Playing[i]); !found {
			t.Contest, lost = t.Contest.Void(i), true
		}
	}
	if lost {
		proceed(tx, t, store.Edit)
	}
	return nil
}

// cancel ends a tournament, and its running games without a result.
func cancel(tx *play.Tx, t Tournament, how store.Delivery) error {
	t.Over, t.Cancelled, t.Ended = true, true, tx.Now
	t.setJobs(tx)
	saveAndShow(tx, t, how)
	for _, g := range t.runningGames(tx) {
		if _, err := tx.Apply(g, func(m match.Match) (match.Match, error) { return m.Annul(tx.Now), nil }); err != nil {
			return err
		}
	}
	return nil
}
