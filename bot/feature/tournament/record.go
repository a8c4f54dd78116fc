package tournament

import (
	"errors"
	"iter"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// kind is the kind of a tournament's table.
const kind store.SubjectKind = "tournament"

// Tournament is the stored record. Entrants and Contest.Players list the same people in the same order.
type Tournament struct {
	ID match.TournamentID `json:"id"`
	// Host is the chat that organises it.
	Host chat.ID `json:"host,omitempty"`
	// Code lets people join from elsewhere.
	Code      string       `json:"code,omitempty"`
	Organiser match.Player `json:"organiser"`
	Entrants  []Entrant    `json:"entrants,omitempty"`
	Acts      []Act        `json:"acts,omitempty"`
	Over      bool         `json:"over,omitempty"`
	State     `json:"state"`
}

// State is the part of a tournament that names nobody and no chat.
type State struct {
	Rules   engine.Ruleset     `json:"rules"`
	Terms   match.Terms        `json:"terms"`
	Contest contest.Tournament `json:"contest"`
	// Playing is the latest game of each pairing of the current round.
	Playing   []match.ID `json:"playing,omitempty"`
	Cancelled bool       `json:"cancelled,omitempty"`
	// NoThreads is set if the bot could not start a thread in the host chat, when last asked for something there.
	NoThreads bool `json:"no_threads,omitempty"`
	// Language is the organiser's, for a chat that has none.
	Language string   `json:"language,omitempty"`
	Schedule Schedule `json:"schedule,omitzero"`
	// Paused is when it was paused. It is zero unless it still is.
	Paused time.Time `json:"paused,omitzero"`
	// Ended is when it ended. One that ended in format 2 lacks it.
	Ended time.Time `json:"ended,omitzero"`
	// Season is the one of its chat's that it finished in, from zero. EndsSeason is set if it was the last of that season.
	Season     int  `json:"season,omitempty"`
	EndsSeason bool `json:"ends_season,omitempty"`
}

// Entrant is a player in a tournament, and the place where they joined it.
type Entrant struct {
	Player match.Player  `json:"player"`
	Chat   chat.ID       `json:"chat,omitempty"`
	Thread chat.ThreadID `json:"thread,omitempty"`
}

// Subject returns the subject that is the tournament's table.
func (t Tournament) Subject() store.Subject { return store.Subject{Kind: kind, ID: uint64(t.ID)} }

func (t Tournament) job(name store.JobName) store.Job {
	return store.Job{Name: name, Subject: t.Subject()}
}

const tournamentIndex kv.Bucket = "tournaments_by"

var tournaments = &kv.Kind[Tournament]{
	Bucket: "tournaments", Noun: "tournament", Validate: Tournament.validate,
	Indexes: []kv.Index[Tournament]{{Bucket: tournamentIndex, Version: 3, Rows: Tournament.rows}},
}

var records = store.Records{Table: tournaments.Table(), Forget: forget, Export: partsPlayed, Move: moveChat, Holds: inTournament, Tell: tellEntrants}

func (t Tournament) validate(k kv.Key) error {
	switch {
	case uint64(t.ID) != k.LastNumber() || t.Rules.IsZero():
		return errors.New("it lacks its number or game")
	case len(t.Entrants) != len(t.Contest.Players) || len(t.Playing) != len(t.Contest.Current()) || !t.Contest.Valid():
		return errors.New("its players, games and rounds do not agree")
	case slices.ContainsFunc(t.Acts, func(a Act) bool { return !a.fits(t) }):
		return errors.New("it tells of a change that it cannot have had")
	}
	return nil
}

// Each row of the index starts with one of these, and then the chat, person or code.
const (
	rowHost   = "host"
	rowChat   = "chat"
	rowPlayer = "player"
	// rowSeason lists a host's finished tournaments by season, the latest first.
	rowSeason = "season"
	// The rest list only tournaments that are not over.
	rowCode       = "code"
	rowOrganising = "organising"
	rowEntered    = "entered"
)

func rowsOf[T ~string](by string, name T) kv.Key { return kv.Named(by).Name(string(name)) }

func seasonRows(host chat.ID, season int) kv.Key {
	return rowsOf(rowSeason, host).Number(^uint64(season))
}

func (t Tournament) rows(add func(kv.Key)) {
	seen := map[string]bool{}
	once := func(by, name string) {
		if k := rowsOf(by, name); name != "" && !seen[string(k)] {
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
	for _, a := range t.Acts {
		once(rowPlayer, string(a.By.ID))
	}
	if t.Over && !t.Cancelled && t.Host != "" {
		add(seasonRows(t.Host, t.Season).Number(^uint64(t.ID)))
	}
}

// Load returns the tournament with the given number.
func Load(tx kv.Transaction, id match.TournamentID) (Tournament, bool) {
	return tournaments.Load(tx, kv.Numbered(id))
}

func loadSubject(tx kv.Transaction, s store.Subject) (Tournament, bool) {
	return Load(tx, match.TournamentID(s.ID))
}

// Save stores a tournament, and numbers it if it is new.
func Save(tx kv.Transaction, t Tournament) Tournament {
	if t.ID == 0 {
		t.ID = match.TournamentID(tournaments.NextNumber(tx))
	}
	tournaments.Save(tx, kv.Numbered(t.ID), t)
	return t
}

// hostedIn returns the newest tournament that a chat has organised.
func hostedIn(tx kv.Transaction, in chat.ID) (Tournament, bool) {
	return tournaments.First(tx, tournamentIndex, rowsOf(rowHost, in))
}

// lastFinishedIn returns the latest of a chat's tournaments to be played to its end.
func lastFinishedIn(tx kv.Transaction, in chat.ID) (Tournament, bool) {
	return tournaments.First(tx, tournamentIndex, rowsOf(rowSeason, in))
}

// withCode returns the tournament that a code opens.
func withCode(tx kv.Transaction, code string) (Tournament, bool) {
	return tournaments.First(tx, tournamentIndex, rowsOf(rowCode, code))
}

// tournamentsOf yields the tournaments that a person has joined, organised or changed: first all those that are
// not over, and then the latest of any kind. The transaction must not write until the loop has ended.
func tournamentsOf(tx kv.Transaction, who match.PlayerID) iter.Seq[Tournament] {
	const latest = 30
	return func(yield func(Tournament) bool) {
		for _, by := range []string{rowEntered, rowOrganising, rowPlayer} {
			n := 0
			for row := range tx.KV().Scan(tournamentIndex, rowsOf(by, who)) {
				if n++; by == rowPlayer && n > latest {
					return
				}
				if t, ok := Load(tx, match.TournamentID(row.LastNumber())); ok && !yield(t) {
					return
				}
			}
		}
	}
}

// organising counts a person's own tournaments that are not over.
func organising(tx kv.Transaction, who match.PlayerID) int {
	return len(tx.KV().Keys(tournamentIndex, rowsOf(rowOrganising, who)))
}

// isEntrant reports whether a person has joined a tournament that is not over.
func isEntrant(tx kv.Transaction, who match.PlayerID) bool {
	return tx.KV().Has(tournamentIndex, rowsOf(rowEntered, who))
}

// drop deletes a tournament and its table.
func drop(tx *store.Tx, t Tournament) {
	tx.DropShows(t.Subject())
	tx.SaveBoards(t.Subject(), nil)
	tournaments.Remove(tx, kv.Numbered(t.ID))
}

func forget(tx *store.Tx, who match.Player) {
	forgotten := match.Player{Forgotten: true}
	for t := range store.ToForget(tx, who, tournaments, tournamentIndex, rowsOf(rowPlayer, who.ID)) {
		if t.Organiser.ID == who.ID {
			t.Organiser = forgotten
		}
		if t.Host == store.PrivateChat(who) {
			t.Host = ""
		}
		if i := slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.Player.ID == who.ID }); i >= 0 {
			t.Entrants[i] = Entrant{Player: forgotten}
		}
		for i, a := range t.Acts {
			if a.By.ID == who.ID {
				t.Acts[i].By = forgotten
			}
		}
		Save(tx, t)
		for _, b := range tx.Boards(t.Subject()) {
			tx.Queue(b.Chat, t.Subject(), store.Edit)
		}
	}
}

// partsPlayed gives a person's part in each tournament that names them.
func partsPlayed(tx *store.Tx, who match.Player) any {
	type part struct {
		ID        match.TournamentID `json:"id"`
		Game      engine.Ruleset     `json:"game"`
		Organised bool               `json:"organised,omitempty"`
		Entrant   Entrant            `json:"entrant,omitzero"`
		Entry     contest.Player     `json:"entry,omitzero"`
		Changes   []Act              `json:"changes,omitempty"`
	}
	var all []part
	for t := range tournaments.Listed(tx, tournamentIndex, rowsOf(rowPlayer, who.ID)) {
		p := part{ID: t.ID, Game: t.Rules, Organised: t.Organiser.ID == who.ID, Changes: slices.DeleteFunc(t.Acts, func(a Act) bool { return a.By.ID != who.ID })}
		if n, entered := t.numberOf(who); entered {
			p.Entrant, p.Entry = t.Entrants[n], t.Contest.Players[n]
		}
		all = append(all, p)
	}
	return all
}

func moveChat(tx *store.Tx, from, to chat.ID) {
	for _, t := range slices.Collect(tournaments.Listed(tx, tournamentIndex, rowsOf(rowChat, from))) {
		if t.Host == from {
			t.Host = to
		}
		for i, e := range t.Entrants {
			if e.Chat == from {
				t.Entrants[i].Chat, t.Entrants[i].Thread = to, ""
			}
		}
		Save(tx, t)
	}
}

func inTournament(tx *store.Tx, who match.PlayerID) bool {
	return tx.KV().Has(tournamentIndex, rowsOf(rowPlayer, who))
}

// tellEntrants returns the chats that have a damaged tournament's table, unless it was over.
func tellEntrants(tx *store.Tx, d kv.Damaged) []store.Board {
	if d.Rows != nil && d.Listed(rowOrganising) == nil && d.Listed(rowEntered) == nil {
		return nil
	}
	return tx.Boards(store.Subject{Kind: kind, ID: d.Key.LastNumber()})
}
