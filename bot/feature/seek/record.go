package seek

import (
	"errors"
	"slices"
	"time"

	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

const (
	seekKind store.SubjectKind = "seek"
	// timerJob widens a seek's range of ratings, lapses it, and at last drops it.
	timerJob store.JobName = "seek"
)

// ID identifies a seek.
type ID uint64

// State says whether a seek still waits, or why not.
type State string

// The states of a seek.
const (
	Waiting   State = "waiting"
	Paired    State = "paired"
	Lapsed    State = "lapsed"
	Cancelled State = "cancelled"
	// Unreachable means that the bot may not write to the seeker in private.
	Unreachable State = "unreachable"
)

// Pool is what two seeks must have in common to be paired.
type Pool struct {
	Rules engine.Ruleset `json:"rules"`
	match.Clock
}

// Seek is a person's request for a game against anybody. Its card is the message that shows it.
type Seek struct {
	ID     ID           `json:"id"`
	Player match.Player `json:"player"`
	Pool
	Rating int       `json:"rating"`
	Since  time.Time `json:"since"`
	State  State     `json:"state"`
	// AwaitsCard keeps it out of its pool until the bot has delivered its card in private.
	AwaitsCard bool `json:"unreached,omitempty"`
	// Takes is the open seek that its player has picked, if any. It is tried first, whatever its rating.
	Takes ID `json:"takes,omitempty"`
	// Game is set once it is paired.
	Game match.ID `json:"game,omitempty"`
}

func (p Pool) proposal() press.Proposal {
	return press.Proposal{Rules: p.Rules, Terms: match.Terms{Clock: p.Clock}}
}

// Subject returns the subject whose board is the seek's card.
func (s Seek) Subject() store.Subject { return store.Subject{Kind: seekKind, ID: uint64(s.ID)} }

// Timer returns the seek's job.
func (s Seek) Timer() store.Job { return store.Job{Name: timerJob, Subject: s.Subject()} }

const seekIndex kv.Bucket = "seeks_by"

var (
	seeks = &kv.Kind[Seek]{
		Bucket: "seeks", Noun: "seek", Validate: Seek.validate,
		Indexes: []kv.Index[Seek]{{Bucket: seekIndex, Version: 1, Rows: Seek.rows}},
	}
	// seekers holds when each person agreed to show strangers their name.
	seekers = &kv.Kind[time.Time]{Bucket: "seekers"}
)

var records = []store.Records{store.PerPlayer(seekers), {
	Table: seeks.Table(), Forget: forget,
	Export: func(tx *store.Tx, who match.Player) any {
		return slices.Collect(seeks.Listed(tx, seekIndex, seeksOf(who.ID)))
	},
	Holds: func(tx *store.Tx, who match.PlayerID) bool {
		return hasAgreed(tx, who) || tx.KV().Has(seekIndex, seeksOf(who))
	},
	Tell: func(tx *store.Tx, d kv.Damaged) []store.Board {
		return tx.Boards(Seek{ID: ID(d.Key.LastNumber())}.Subject())
	},
}}

func (s Seek) validate(k kv.Key) error {
	if uint64(s.ID) != k.LastNumber() || s.Rules.IsZero() || s.Player.ID == "" || !slices.Contains([]State{Waiting, Paired, Lapsed, Cancelled, Unreachable}, s.State) {
		return errors.New("it lacks its number, game, player or state")
	}
	return nil
}

// seeksOf starts the rows that list a person's seeks by state.
func seeksOf(who match.PlayerID) kv.Key { return kv.Named("player").Name(string(who)) }

// A pool is listed in both orders of rating, so that a forward scan finds the nearest on either side.
const rising, falling = "rising", "falling"

func (p Pool) key(order string) kv.Key {
	k := kv.Named(order).Name(p.Rules.String()).Number(uint64(p.PerMove))
	if p.Bank > 0 {
		return k.Number(uint64(p.Bank)).Number(uint64(p.Increment))
	}
	return k
}

// ratingOrder sorts as ratings do, negative ones included.
func ratingOrder(rating int) uint64 { return uint64(rating) ^ 1<<63 }

func (s Seek) rows(add func(kv.Key)) {
	add(seeksOf(s.Player.ID).Name(string(s.State)))
	if s.State == Waiting && !s.AwaitsCard {
		add(s.key(rising).Number(ratingOrder(s.Rating)))
		add(s.key(falling).Number(^ratingOrder(s.Rating)))
	}
}

func load(tx kv.Transaction, id ID) (Seek, bool) { return seeks.Load(tx, kv.Numbered(id)) }

// Save stores a seek, and numbers it if it is new.
func Save(tx kv.Transaction, s Seek) Seek {
	if s.ID == 0 {
		s.ID = ID(seeks.NextNumber(tx))
	}
	seeks.Save(tx, kv.Numbered(s.ID), s)
	return s
}

// drop removes a seek, with its card and its timer.
func drop(tx *store.Tx, id ID) {
	s := Seek{ID: id}
	seeks.Remove(tx, kv.Numbered(id))
	tx.SaveBoards(s.Subject(), nil)
	tx.Unschedule(s.Timer())
}

// Of returns a person's waiting seek.
func Of(tx kv.Transaction, who match.PlayerID) (Seek, bool) {
	return seeks.First(tx, seekIndex, seeksOf(who).Name(string(Waiting)))
}

// nearestInPool returns the waiting seeks of a pool that are nearest to a rating: up to
// limit at or above it, and as many below. It reads no others.
func nearestInPool(tx kv.Transaction, p Pool, rating, limit int) (found []Seek) {
	take := func(prefix kv.Key, from uint64) {
		room := limit
		for k := range tx.KV().ScanFrom(seekIndex, prefix, prefix.Number(from)) {
			if s, ok := load(tx, ID(k.LastNumber())); ok {
				found = append(found, s)
			}
			if room--; room == 0 {
				return
			}
		}
	}
	take(p.key(rising), ratingOrder(rating))
	take(p.key(falling), ^ratingOrder(rating-1))
	return found
}

// cardOf returns a seek's card, or the zero board. It is in the seeker's private chat, unless the seek is of format 2.
func cardOf(tx *play.Tx, s Seek) store.Board {
	if all := tx.Boards(s.Subject()); len(all) > 0 {
		return all[0]
	}
	return store.Board{}
}

// hasAgreed reports whether a person has agreed to show strangers their name.
func hasAgreed(tx kv.Transaction, who match.PlayerID) bool {
	return tx.KV().Get(seekers.Bucket, kv.Named(who)) != nil
}

func forget(tx *store.Tx, who match.Player) {
	for s := range store.ToForget(tx, who, seeks, seekIndex, seeksOf(who.ID)) {
		drop(tx, s.ID)
	}
}
