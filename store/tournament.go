package store

import (
	"encoding/json"
	"iter"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// TournamentKind is the kind of a tournament's table.
const TournamentKind SubjectKind = "tournament"

// Tournament is the stored form of a tournament: who plays in it, and where.
type Tournament struct {
	ID match.TournamentID `json:"id"`
	// Host is the chat that organises it.
	Host chat.ID `json:"host,omitempty"`
	// Code lets people join from elsewhere.
	Code      string       `json:"code,omitempty"`
	Organiser match.Player `json:"organiser"`
	Entrants  []Entrant    `json:"entrants,omitempty"`
	Over      bool         `json:"over,omitempty"`
	// State is the rest. The store does not read it, so it must name nobody and no chat.
	State json.RawMessage `json:"state"`
}

// Entrant is a player in a tournament, and the place where they joined it.
type Entrant struct {
	Player match.Player  `json:"player"`
	Chat   chat.ID       `json:"chat,omitempty"`
	Thread chat.ThreadID `json:"thread,omitempty"`
}

// Subject returns the subject that is the tournament's table.
func (t Tournament) Subject() Subject { return Subject{TournamentKind, uint64(t.ID)} }

const tournamentsBy kv.Bucket = "tournaments_by"

var tournaments = &kv.Kind[Tournament]{
	Bucket: "tournaments", Noun: "tournament",
	Indexes: []kv.Index[Tournament]{{Bucket: tournamentsBy, Version: 2, Rows: Tournament.rows}},
}

// The first names of rows.
const (
	rowHost   = "host"
	rowChat   = "chat"
	rowPlayer = "player"
	rowCode   = "code"
)

// These rows list only tournaments that are not over.
const (
	rowOrganising = "organising"
	rowEntered    = "entered"
)

func (t Tournament) rows(add func(kv.Key)) {
	seen := map[string]bool{}
	once := func(by, name string) {
		if k := kv.Named(by).Name(name); name != "" && !seen[string(k)] {
			seen[string(k)] = true
			// The newest comes first.
			add(k.Number(^uint64(t.ID)))
		}
	}
	once(rowHost, string(t.Host))
	once(rowChat, string(t.Host))
	once(rowPlayer, string(t.Organiser.ID))
	if !t.Over {
		once(rowCode, t.Code)
		once(rowOrganising, string(t.Organiser.ID))
	}
	for _, e := range t.Entrants {
		if !t.Over {
			once(rowEntered, string(e.Player.ID))
		}
		once(rowPlayer, string(e.Player.ID))
		once(rowChat, string(e.Chat))
	}
}

// Tournament returns the tournament of a number.
func (tx *Tx) Tournament(id match.TournamentID) (Tournament, bool) {
	return tournaments.Load(tx, kv.Numbered(id))
}

// SaveTournament stores a tournament, and numbers it if it is new.
func (tx *Tx) SaveTournament(t Tournament) Tournament {
	if t.ID == 0 {
		t.ID = match.TournamentID(tournaments.NextNumber(tx))
	}
	tournaments.Save(tx, kv.Numbered(t.ID), t)
	return t
}

func (tx *Tx) newestUnder(by, name string) (Tournament, bool) {
	return tournaments.First(tx, tournamentsBy, kv.Named(by).Name(name))
}

// TournamentHostedIn returns the newest tournament that a chat has organised.
func (tx *Tx) TournamentHostedIn(in chat.ID) (Tournament, bool) {
	return tx.newestUnder(rowHost, string(in))
}

// TournamentWithCode returns the tournament that a code opens.
func (tx *Tx) TournamentWithCode(code string) (Tournament, bool) {
	return tx.newestUnder(rowCode, code)
}

// TournamentsOf yields the tournaments that a person has joined or organised: first all those that are
// not over, and then the latest of any kind. The transaction must not write until the loop has ended.
func (tx *Tx) TournamentsOf(who match.PlayerID) iter.Seq[Tournament] {
	const latest = 30
	return func(yield func(Tournament) bool) {
		for _, by := range []string{rowEntered, rowOrganising, rowPlayer} {
			n := 0
			for row := range tx.kv.Scan(tournamentsBy, kv.Named(by).Name(string(who))) {
				if n++; by == rowPlayer && n > latest {
					return
				}
				if t, ok := tx.Tournament(match.TournamentID(row.LastNumber())); ok && !yield(t) {
					return
				}
			}
		}
	}
}

// Organising counts a person's own tournaments that are not over.
func (tx *Tx) Organising(who match.PlayerID) int {
	return len(tx.kv.Keys(tournamentsBy, kv.Named(rowOrganising).Name(string(who))))
}

// IsEntrant reports whether a person has joined a tournament that is not over.
func (tx *Tx) IsEntrant(who match.PlayerID) bool {
	return tx.kv.Has(tournamentsBy, kv.Named(rowEntered).Name(string(who)))
}

// DropTournament deletes a tournament and its table.
func (tx *Tx) DropTournament(t Tournament) {
	tx.dropShows(t.Subject(), tx.Boards(t.Subject()))
	tx.SaveBoards(t.Subject(), nil)
	tournaments.Remove(tx, kv.Numbered(t.ID))
}

func forgetTournaments(tx *Tx, who match.Player) {
	forgotten := match.Player{Forgotten: true}
	for t := range ToForget(tx, who, tournaments, tournamentsBy, kv.Named(rowPlayer).Name(string(who.ID))) {
		if t.Organiser.ID == who.ID {
			t.Organiser = forgotten
		}
		if t.Host == PrivateChat(who) {
			t.Host = ""
		}
		if i := slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.Player.ID == who.ID }); i >= 0 {
			t.Entrants[i] = Entrant{Player: forgotten}
		}
		tx.SaveTournament(t)
		for _, b := range tx.Boards(t.Subject()) {
			tx.Queue(b.Chat, t.Subject(), Edit)
		}
	}
}

func moveTournaments(tx *Tx, from, to chat.ID) {
	for _, t := range slices.Collect(tournaments.Listed(tx, tournamentsBy, kv.Named(rowChat).Name(string(from)))) {
		if t.Host == from {
			t.Host = to
		}
		for i, e := range t.Entrants {
			if e.Chat == from {
				t.Entrants[i].Chat, t.Entrants[i].Thread = to, ""
			}
		}
		tx.SaveTournament(t)
	}
}

func inTournament(tx *Tx, who match.PlayerID) bool {
	return tx.kv.Has(tournamentsBy, kv.Named(rowPlayer).Name(string(who)))
}

// tellEntrants tells the chats that have its table, unless it was over.
func tellEntrants(tx *Tx, d kv.Damaged) []Board {
	if d.Listed(rowOrganising) == nil && d.Listed(rowEntered) == nil {
		return nil
	}
	return tx.Boards(Subject{TournamentKind, d.Key.LastNumber()})
}
