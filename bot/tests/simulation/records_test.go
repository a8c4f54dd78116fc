package simulation

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/feature/lobby"
	"mancalabot/bot/feature/puzzle"
	seeks "mancalabot/bot/feature/seek"
	tournaments "mancalabot/bot/feature/tournament"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Only this file knows how tournaments, seeks, blocks and daily puzzles are stored.

type (
	tournament  tournaments.Tournament
	storedSeek  = seeks.Seek
	storedBlock = lobby.Block
	blockID     = lobby.BlockID
)

func readTournament(tx *store.Tx, id match.TournamentID) (tournament, bool) {
	t, ok := tournaments.Load(tx, id)
	return tournament(t), ok
}

// joinedFrom returns an entrant's chat.
func (t tournament) joinedFrom(p *person) (in chat.ID, entered bool) {
	i := slices.IndexFunc(t.Entrants, func(e tournaments.Entrant) bool { return e.Player.ID == p.player().ID })
	if i < 0 {
		return "", false
	}
	return t.Entrants[i].Chat, true
}

func seekOf(tx *store.Tx, p *person) storedSeek {
	s, _ := seeks.Of(tx, p.player().ID)
	return s
}

func blocksBy(tx *store.Tx, p *person) []storedBlock { return lobby.BlocksBy(tx, p.player().ID) }

func isBlocked(tx *store.Tx, by, whom *person) bool {
	_, blocked := lobby.FindBlock(tx, by.player(), whom.player())
	return blocked
}

// dailySetting changes whenever a chat turns its daily puzzle off and on again.
func (sim *simulator) dailySetting(in chat.ID) (id uint64) {
	if !sim.dead {
		sim.View(func(tx *store.Tx) { d, _ := puzzle.DailyIn(tx, in); id = d.ID })
	}
	return id
}

// The rest are planted faults.

func postDailyAgain(sim *simulator, tx *store.Tx) {
	for _, r := range sim.allRooms() {
		if d, on := puzzle.DailyIn(tx, r.id()); on {
			d.Post = puzzle.DailyPost{}
			tx.Schedule(puzzle.SaveDaily(tx, d).Job(), sim.now())
		}
	}
}

func dropBlocksOfForgotten(sim *simulator, tx *store.Tx, _ chat.Event) {
	for _, p := range sim.everybody {
		for _, b := range blocksBy(tx, p) {
			if b.Whom.Forgotten {
				lobby.DropBlock(tx, b.ID)
			}
		}
	}
}

func assumeReached(sim *simulator, tx *store.Tx, _ chat.Event) {
	for _, p := range sim.everybody {
		if s := seekOf(tx, p); s.ID != 0 {
			s.AwaitsCard = false
			seeks.Save(tx, s)
		}
	}
}

func dropPairingJob(_ *simulator, tx *store.Tx, _ chat.Event) {
	tx.Unschedule(store.Job{Name: "pair_round", Subject: tournaments.Tournament{ID: 1}.Subject()})
}

func keepOrganisersName(sim *simulator, tx *store.Tx, _ chat.Event) {
	if t, ok := tournaments.Load(tx, 1); ok {
		t.Organiser.Name = sim.groups[0].people[1].Name
		tournaments.Save(tx, t)
	}
}

// inFirstPairing changes a finished pairing, in the model too, so that only the checks of the results can notice.
func inFirstPairing(change func(*contest.Pairing)) func(*simulator, *store.Tx) {
	return func(sim *simulator, tx *store.Tx) {
		t, ok := tournaments.Load(tx, 1)
		rounds := t.Contest.Rounds
		if !ok || len(rounds) == 0 || len(rounds[0][0].Games) == 0 || !rounds[0][0].Done {
			return
		}
		change(&rounds[0][0])
		sim.tournaments[0] = tournament(tournaments.Save(tx, t))
	}
}
