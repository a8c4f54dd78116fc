package simulation

import (
	"encoding/json"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Only this file knows how tournaments, seeks, blocks and daily puzzles are stored.

type (
	tournament  store.Tournament
	storedSeek  = store.Seek
	storedBlock = store.Block
	blockID     = store.BlockID
)

func readTournament(tx *store.Tx, id match.TournamentID) (tournament, bool) {
	t, ok := tx.Tournament(id)
	return tournament(t), ok
}

// joinedFrom returns an entrant's chat.
func (t tournament) joinedFrom(p *person) (in chat.ID, entered bool) {
	i := slices.IndexFunc(t.Entrants, func(e store.Entrant) bool { return e.Player.ID == p.player().ID })
	if i < 0 {
		return "", false
	}
	return t.Entrants[i].Chat, true
}

// contestOf returns a tournament's players and pairings.
func (sim *simulator) contestOf(t tournament) contest.Tournament {
	var state struct{ Contest contest.Tournament }
	sim.must(json.Unmarshal(t.State, &state))
	return state.Contest
}

func seekOf(tx *store.Tx, p *person) storedSeek {
	s, _ := tx.SeekOf(p.player().ID)
	return s
}

func blocksBy(tx *store.Tx, p *person) []storedBlock { return tx.BlocksBy(p.player().ID) }

func isBlocked(tx *store.Tx, by, whom *person) bool {
	_, blocked := tx.Block(by.player(), whom.player())
	return blocked
}

// dailySetting changes whenever a chat turns its daily puzzle off and on again.
func (sim *simulator) dailySetting(in chat.ID) (id uint64) {
	if !sim.dead {
		sim.View(func(tx *store.Tx) { d, _ := tx.DailyIn(in); id = d.ID })
	}
	return id
}

// The rest are planted faults.

func postDailyAgain(sim *simulator, tx *store.Tx) {
	for _, r := range sim.allRooms() {
		if d, on := tx.DailyIn(r.id()); on {
			d.Post = store.DailyPost{}
			tx.Schedule(tx.SaveDaily(d).Job(), sim.now())
		}
	}
}

func dropBlocksOfForgotten(sim *simulator, tx *store.Tx, _ chat.Event) {
	for _, p := range sim.everybody {
		for _, b := range blocksBy(tx, p) {
			if b.Whom.Forgotten {
				tx.DropBlock(b.ID)
			}
		}
	}
}

func assumeReached(sim *simulator, tx *store.Tx, _ chat.Event) {
	for _, p := range sim.everybody {
		if s := seekOf(tx, p); s.ID != 0 {
			s.Unreached = false
			tx.SaveSeek(s)
		}
	}
}

func dropPairingJob(_ *simulator, tx *store.Tx, _ chat.Event) {
	tx.Unschedule(store.Job{Name: "pair_round", Subject: store.Tournament{ID: 1}.Subject()})
}

func keepOrganisersName(sim *simulator, tx *store.Tx, _ chat.Event) {
	if t, ok := tx.Tournament(1); ok {
		t.Organiser.Name = sim.groups[0].people[1].Name
		tx.SaveTournament(t)
	}
}

// inFirstPairing changes a finished pairing, in the model too, so that only the checks of the results can notice.
func inFirstPairing(change func(*contest.Pairing)) func(*simulator, *store.Tx) {
	return func(sim *simulator, tx *store.Tx) {
		t, ok := tx.Tournament(1)
		if !ok {
			return
		}
		c := sim.contestOf(tournament(t))
		if len(c.Rounds) == 0 || len(c.Rounds[0][0].Games) == 0 || !c.Rounds[0][0].Done {
			return
		}
		change(&c.Rounds[0][0])
		var state map[string]any
		sim.must(json.Unmarshal(t.State, &state))
		state["contest"] = c
		var err error
		t.State, err = json.Marshal(state)
		sim.must(err)
		sim.tournaments[0] = tournament(tx.SaveTournament(t))
	}
}
