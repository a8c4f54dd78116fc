package store

import (
	"errors"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// SeekKind is the kind of a seek's [Subject].
const SeekKind SubjectKind = "seek"

// SeekTimer is the job that widens a seek, lapses it, and at last drops it.
const SeekTimer JobName = "seek"

// SeekID identifies a seek.
type SeekID uint64

// SeekState says whether a seek still waits, or why not.
type SeekState string

// The states of a seek.
const (
	SeekWaiting   SeekState = "waiting"
	SeekPaired    SeekState = "paired"
	SeekLapsed    SeekState = "lapsed"
	SeekCancelled SeekState = "cancelled"
	// SeekUnreachable means that the bot may not write to the seeker in private.
	SeekUnreachable SeekState = "unreachable"
)

// Pool is what two seeks must have in common to be paired.
type Pool struct {
	Rules   engine.Ruleset `json:"rules"`
	PerMove time.Duration  `json:"per_move"`
}

// Seek is a person's request for a game against anybody. Its subject's board is its card.
type Seek struct {
	ID     SeekID       `json:"id"`
	Player match.Player `json:"player"`
	Pool
	Rating int       `json:"rating"`
	Since  time.Time `json:"since"`
	State  SeekState `json:"state"`
	// Unreached keeps it out of its pool until the bot has delivered its card in private.
	Unreached bool `json:"unreached,omitempty"`
	// Game is set once it is paired.
	Game match.ID `json:"game,omitempty"`
}

// Subject returns the subject whose board is the seek's card.
func (s Seek) Subject() Subject { return Subject{SeekKind, uint64(s.ID)} }

// Timer returns the seek's job.
func (s Seek) Timer() Job { return Job{SeekTimer, s.Subject()} }

const seeksBy kv.Bucket = "seeks_by"

var (
	seeks = &kv.Kind[Seek]{
		Bucket: "seeks", Noun: "seek", Validate: Seek.validate,
		Indexes: []kv.Index[Seek]{{Bucket: seeksBy, Version: 1, Rows: Seek.rows}},
	}
	// seekers holds when each person agreed to show strangers their name.
	seekers = &kv.Kind[time.Time]{Bucket: "seekers"}
)

func (s Seek) validate(k kv.Key) error {
	if uint64(s.ID) != k.LastNumber() || s.Rules.IsZero() || s.Player.ID == "" {
		return errors.New("it lacks its number, game or player")
	}
	return nil
}

func seeksOf(who match.PlayerID) kv.Key { return kv.Named(rowPlayer).Name(string(who)) }

// A pool is listed in both orders of rating, so that a forward scan finds the nearest on either side.
func (p Pool) rising() kv.Key {
	return kv.Named("rising").Name(p.Rules.String()).Number(uint64(p.PerMove))
}
func (p Pool) falling() kv.Key {
	return kv.Named("falling").Name(p.Rules.String()).Number(uint64(p.PerMove))
}

// ratingOrder sorts as ratings do, negative ones included.
func ratingOrder(rating int) uint64 { return uint64(rating) ^ 1<<63 }

func (s Seek) rows(add func(kv.Key)) {
	add(seeksOf(s.Player.ID).Name(string(s.State)))
	if s.State == SeekWaiting && !s.Unreached {
		add(s.rising().Number(ratingOrder(s.Rating)))
		add(s.falling().Number(^ratingOrder(s.Rating)))
	}
}

// Seek returns the seek of a number.
func (tx *Tx) Seek(id SeekID) (Seek, bool) { return seeks.Load(tx, kv.Numbered(id)) }

// SaveSeek stores a seek, and numbers it if it is new.
func (tx *Tx) SaveSeek(s Seek) Seek {
	if s.ID == 0 {
		s.ID = SeekID(seeks.NextNumber(tx))
	}
	seeks.Save(tx, kv.Numbered(s.ID), s)
	return s
}

// DropSeek removes a seek, with its board and its job.
func (tx *Tx) DropSeek(id SeekID) {
	s := Seek{ID: id}
	seeks.Remove(tx, kv.Numbered(id))
	tx.SaveBoards(s.Subject(), nil)
	tx.Unschedule(s.Timer())
}

// SeekOf returns a person's waiting seek.
func (tx *Tx) SeekOf(who match.PlayerID) (Seek, bool) {
	return seeks.First(tx, seeksBy, seeksOf(who).Name(string(SeekWaiting)))
}

// EndUnreachableSeek ends any seek of a person whom the bot may not write to, and queues its card to say so.
func (tx *Tx) EndUnreachableSeek(who match.Player) {
	if s, ok := tx.SeekOf(who.ID); ok {
		s.State = SeekUnreachable
		tx.SaveSeek(s)
		tx.Queue(PrivateChat(who), s.Subject(), Post)
	}
}

// SeeksNear returns the waiting seeks of a pool that are nearest to a rating: up to
// limit at or above it, and as many below. It reads no others.
func (tx *Tx) SeeksNear(p Pool, rating, limit int) (found []Seek) {
	take := func(prefix kv.Key, from uint64) {
		room := limit
		for k := range tx.kv.ScanFrom(seeksBy, prefix, prefix.Number(from)) {
			if s, ok := tx.Seek(SeekID(k.LastNumber())); ok {
				found = append(found, s)
			}
			if room--; room == 0 {
				return
			}
		}
	}
	take(p.rising(), ratingOrder(rating))
	take(p.falling(), ^ratingOrder(rating-1))
	return found
}

// SeekBoard returns a seek's card. It is in the seeker's private chat, unless the seek is of format 2.
func (tx *Tx) SeekBoard(s Seek) (Board, bool) {
	for _, b := range tx.Boards(s.Subject()) {
		return b, true
	}
	return Board{}, false
}

// SaveSeekBoard says where a new seek's card goes.
func (tx *Tx) SaveSeekBoard(s Seek, at chat.Place) {
	tx.SaveBoards(s.Subject(), []Board{{Chat: at.Chat, Thread: at.Thread}})
}

// IsSeeker reports whether a person has agreed to show strangers their name.
func (tx *Tx) IsSeeker(who match.PlayerID) bool {
	return tx.kv.Get(seekers.Bucket, kv.Named(who)) != nil
}

// SaveSeeker records that a person has agreed to show strangers their name.
func (tx *Tx) SaveSeeker(who match.PlayerID, at time.Time) { seekers.Save(tx, kv.Named(who), at) }

func forgetSeeks(tx *Tx, who match.Player) {
	for s := range ToForget(tx, who, seeks, seeksBy, seeksOf(who.ID)) {
		tx.DropSeek(s.ID)
	}
}

func isSeeker(tx *Tx, who match.PlayerID) bool {
	return tx.IsSeeker(who) || tx.kv.Has(seeksBy, seeksOf(who))
}

func tellSeeker(tx *Tx, d kv.Damaged) []Board {
	return tx.Boards(Subject{SeekKind, d.Key.LastNumber()})
}
