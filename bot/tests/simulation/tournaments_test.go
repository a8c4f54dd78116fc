package simulation

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// In every scenario a tournament is one more cause of games. Only [wholeTournament] checks its pairings and table.

// holdTournament has a room set one up, join it and start it, since single steps would seldom get so far.
func (sim *simulator) holdTournament(r *room) bool {
	words, ok := sim.terms(r)
	if !ok || !r.isGroup() {
		return false
	}
	organiser, format := pick(sim, r.people), pick(sim, []string{"swiss", "roundrobin", "knockout"})
	sim.say(r, organiser, fmt.Sprint("/tournament new ", format, " ", words), compete)
	for _, who := range r.people[sim.rand.IntN(2):] {
		sim.say(r, who, "/tournament join", compete)
	}
	sim.say(r, organiser, "/tournament start", compete)
	return true
}

// inTournament has somebody type an operation where a tournament is under way.
func inTournament(operation string, want expectation) attempt {
	return func(sim *simulator, r *room) bool {
		hosted := func(t tournament) bool { return !t.Over && t.Host == r.id() }
		if !slices.ContainsFunc(sim.tournaments, hosted) {
			return false
		}
		in := sim.say(r, pick(sim, r.people), "/tournament "+operation, want)
		if operation == "remove" {
			in.Mentions = append(in.Mentions, pick(sim, r.people).User)
		}
		return true
	}
}

func (s situation) inTournament() bool { return s.Tournament != 0 && s.Stage == match.Playing }

var (
	compete  = expectation{competes: true}
	withdraw = expectation{
		competes: true, anywhere: true, games: situation.inTournament,
		mustHold: func(s situation) bool { return s.ended(match.Resigned, winFor(s.side().Other())) },
	}
	removePlayer = expectation{
		competes: true, anywhere: true, games: situation.inTournament, outsider: always,
		mustHold: func(s situation) bool {
			own := s.plays() && s.after.Result == winFor(s.side().Other())
			return s.manages && (own && s.after.Ending == match.Resigned || !own && s.after.Ending == match.Removed && !s.after.Rated())
		},
	}
	cancelTournament = expectation{
		competes: true, anywhere: true, games: situation.inTournament, outsider: always,
		mustHold: func(s situation) bool { return s.manages && s.ended(match.Aborted, engine.Unfinished) },
	}
)

// tournamentExpectation returns what a tournament's button is meant to do.
func tournamentExpectation(arg string) expectation {
	switch operation, _, _ := strings.Cut(arg, " "); operation {
	case "leave":
		return withdraw
	case "remove":
		return removePlayer
	case "pause":
		return pauseTournament
	case "resume":
		return resumeTournament
	case "cancel":
		return cancelTournament
	default:
		return compete
	}
}

// manages reports whether an event's sender has a say over a tournament.
func (sim *simulator) manages(in *request, id match.TournamentID) bool {
	t := sim.tournaments[id-1]
	return t.Organiser.ID == in.who.player().ID || sim.rooms[t.Host] == in.room && in.room.isAdmin(in.who)
}

// observeTournaments reads them again, and reports whether any has changed. That takes
// an event about one, a timer or a game's end, and people join only by their own event.
func (sim *simulator) observeTournaments(tx *store.Tx, c *cause, gameChanged bool) (changed bool) {
	asked, weekly := c.event != nil && c.event.competes, false
	for i, before := range sim.tournaments {
		if before.Over && !c.all && !asked {
			continue
		}
		after, kept := readTournament(tx, before.ID)
		if !kept {
			if slices.ContainsFunc(sim.games, func(g *game) bool { return g.Tournament == before.ID && g.Result != engine.Unfinished }) {
				sim.fail(errLost, "tournament %d is gone, with its results", before.ID)
			}
			sim.tournaments[i].Over = true
			continue
		}
		sim.tournaments[i] = after
		if sim.checkHeld(after); reflect.DeepEqual(before.State, after.State) && before.Over == after.Over {
			continue
		}
		if changed = true; !asked && (before.Over || !c.timers && !gameChanged) || before.Over && !after.Over {
			sim.fail(errCause, "tournament %d went from %+v to %+v", before.ID, before.State, after.State)
		}
		for _, e := range after.Entrants[min(len(before.Entrants), len(after.Entrants)):] {
			if !asked || e.Player.ID != c.event.who.player().ID || sim.rooms[e.Chat] != c.event.room {
				sim.fail(errCause, "%s did not ask to join tournament %d from %s", e.Player.ID, before.ID, e.Chat)
			}
		}
		if last := len(after.Acts) - 1; asked && last >= 0 && after.Acts[last].By.ID == c.event.who.player().ID {
			// Its table names them, wherever it is shown.
			for _, r := range sim.groups {
				r.invited[c.event.From.ID] = true
			}
		}
		sim.count("tournaments ended", after.Over && !before.Over)
		weekly = weekly || after.Over && !before.Over && after.Schedule.Weekly && !after.Cancelled
	}
	if added, ok := readTournament(tx, match.TournamentID(len(sim.tournaments)+1)); ok {
		if changed = true; !asked && !weekly {
			sim.fail(errCause, "nobody asked for tournament %d", added.ID)
		}
		sim.tournaments = append(sim.tournaments, added)
	}
	return changed
}

// nextRound lets a timer pair two entrants who have no other game of their tournament.
func (sim *simulator) nextRound(added store.Game, c *cause) (rooms []*room, applies bool) {
	if added.Tournament == 0 || added.Series.Played > 0 || !c.timers {
		return nil, false
	}
	t := sim.tournaments[added.Tournament-1]
	for _, p := range sim.playersOf(added.Match) {
		from, entered := t.joinedFrom(p)
		engaged := func(g *game) bool { return g.Tournament == t.ID && g.Stage != match.Ended && g.Has(p.player()) }
		if !entered || slices.ContainsFunc(sim.games, engaged) {
			return nil, false
		}
		rooms = append(rooms, sim.rooms[from])
	}
	sim.counts["pairings"]++
	return slices.Compact(rooms), !t.Over && t.Paused.IsZero() && added.Terms == t.Terms
}
