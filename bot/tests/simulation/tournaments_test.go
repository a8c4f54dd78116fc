package simulation

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// In every scenario a tournament is one more cause of games. Only [wholeTournament] checks its pairings and table.

// holdTournament has a room set one up, join it and start it, since single steps would seldom get so far.
func (w *world) holdTournament(r *room) bool {
	words, ok := w.terms(r)
	if !ok || !r.isGroup() {
		return false
	}
	organiser, format := pick(w, r.people), pick(w, []string{"swiss", "roundrobin", "knockout"})
	w.say(r, organiser, fmt.Sprint("/tournament new ", format, " ", words), compete)
	for _, who := range r.people[w.rand.IntN(2):] {
		w.say(r, who, "/tournament join", compete)
	}
	w.say(r, organiser, "/tournament start", compete)
	return true
}

// inTournament has somebody type an operation where a tournament is under way.
func inTournament(operation string, a aim) doing {
	return func(w *world, r *room) bool {
		hosted := func(t tournament) bool { return !t.Over && t.Host == r.id() }
		if !slices.ContainsFunc(w.tournaments, hosted) {
			return false
		}
		in := w.say(r, pick(w, r.people), "/tournament "+operation, a)
		if operation == "remove" {
			in.Mentions = append(in.Mentions, pick(w, r.people).User)
		}
		return true
	}
}

func (s scene) inTournament() bool { return s.Tournament != 0 && s.Stage == match.Playing }

var (
	compete  = aim{competes: true}
	withdraw = aim{
		competes: true, anywhere: true, games: scene.inTournament,
		done: func(s scene) bool { return s.ended(match.Resigned, winFor(s.side().Other())) },
	}
	removePlayer = aim{
		competes: true, anywhere: true, games: scene.inTournament, outsider: always,
		done: func(s scene) bool {
			own := s.plays() && s.after.Result == winFor(s.side().Other())
			return s.manages && (own && s.after.Ending == match.Resigned || !own && s.after.Ending == match.Removed && !s.after.Rated())
		},
	}
	cancelTournament = aim{
		competes: true, anywhere: true, games: scene.inTournament, outsider: always,
		done: func(s scene) bool { return s.manages && s.ended(match.Aborted, engine.Unfinished) },
	}
)

// tournamentAim returns what a tournament's button is meant to do.
func tournamentAim(arg string) aim {
	switch operation, _, _ := strings.Cut(arg, " "); operation {
	case "leave":
		return withdraw
	case "remove":
		return removePlayer
	case "cancel":
		return cancelTournament
	default:
		return compete
	}
}

// manages reports whether an event's sender has a say over a tournament.
func (w *world) manages(in *intent, id match.TournamentID) bool {
	t := w.tournaments[id-1]
	return t.Organiser.ID == in.who.player().ID || w.rooms[t.Host] == in.room && in.room.isAdmin(in.who)
}

// observeTournaments reads them again, and reports whether any has changed. That takes
// an event about one, a timer or a game's end, and people join only by their own event.
func (w *world) observeTournaments(tx *store.Tx, c *cause, gameChanged bool) (changed bool) {
	asked := c.event != nil && c.event.competes
	for i, before := range w.tournaments {
		if before.Over && !c.all {
			continue
		}
		after, kept := readTournament(tx, before.ID)
		if !kept {
			if slices.ContainsFunc(w.games, func(g *game) bool { return g.Tournament == before.ID && g.Result != engine.Unfinished }) {
				w.fail(errLost, "tournament %d is gone, with its results", before.ID)
			}
			w.tournaments[i].Over = true
			continue
		}
		w.tournaments[i] = after
		if bytes.Equal(before.State, after.State) && before.Over == after.Over {
			continue
		}
		if changed = true; before.Over || !asked && !c.timers && !gameChanged {
			w.fail(errCause, "tournament %d went from %s to %s", before.ID, before.State, after.State)
		}
		for _, e := range after.Entrants[min(len(before.Entrants), len(after.Entrants)):] {
			if !asked || e.Player.ID != c.event.who.player().ID || w.rooms[e.Chat] != c.event.room {
				w.fail(errCause, "%s did not ask to join tournament %d from %s", e.Player.ID, before.ID, e.Chat)
			}
		}
		w.count("tournaments ended", after.Over)
	}
	if added, ok := readTournament(tx, match.TournamentID(len(w.tournaments)+1)); ok {
		if changed = true; !asked {
			w.fail(errCause, "nobody asked for tournament %d", added.ID)
		}
		w.tournaments = append(w.tournaments, added)
	}
	return changed
}

// nextRound lets a timer pair two entrants who have no other game of their tournament.
func (w *world) nextRound(added store.Game, c *cause) (rooms []*room, applies bool) {
	if added.Tournament == 0 || added.Series.Played > 0 || !c.timers {
		return nil, false
	}
	t := w.tournaments[added.Tournament-1]
	for _, p := range w.playersOf(added.Match) {
		from, entered := t.joinedFrom(p)
		engaged := func(g *game) bool { return g.Tournament == t.ID && g.Stage != match.Ended && g.Has(p.player()) }
		if !entered || slices.ContainsFunc(w.games, engaged) {
			return nil, false
		}
		rooms = append(rooms, w.rooms[from])
	}
	w.tally["pairings"]++
	return slices.Compact(rooms), !t.Over
}
