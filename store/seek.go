package store

import (
	"errors"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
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

var (
	seekKind = kind[Seek]{
		bucket: seeks, key: []keyPart{numberPart},
		decode:  decodeSeek,
		indexes: []index[Seek]{{seeksBy, 1, Seek.rows}},
		forget:  (*Tx).forgetSeeks,
	}
	// seekerKind holds when each person agreed to show strangers their name.
	seekerKind = kind[time.Time]{
		bucket: seekers, key: []keyPart{namePart},
		forget: forgetByID(seekers),
	}
)

func decodeSeek(k key, data []byte) (Seek, error) {
	s, err := decodeJSON[Seek](k, data)
	if err == nil && (uint64(s.ID) != k.firstNumber() || s.Rules.IsZero() || s.Player.ID == "") {
		err = errors.New("it lacks its number, game or player")
	}
	return s, err
}

func seeksOf(who match.PlayerID) key { return named(rowPlayer).name(string(who)) }

// A pool is listed in both orders of rating, so that a forward scan finds the nearest on either side.
func (p Pool) rising() key  { return named("rising").name(p.Rules.String()).number(uint64(p.PerMove)) }
func (p Pool) falling() key { return named("falling").name(p.Rules.String()).number(uint64(p.PerMove)) }

// ratingOrder sorts as ratings do, negative ones included.
func ratingOrder(rating int) uint64 { return uint64(rating) ^ 1<<63 }

func (s Seek) rows(add func(key)) {
	add(seeksOf(s.Player.ID).name(string(s.State)))
	if s.State == SeekWaiting && !s.Unreached {
		add(s.rising().number(ratingOrder(s.Rating)))
		add(s.falling().number(^ratingOrder(s.Rating)))
	}
}

// Seek returns the seek of a number.
func (tx *Tx) Seek(id SeekID) (Seek, bool) {
	k := numbered(id)
	return decode(tx, seeks, k, tx.get(seeks, k), decodeSeek)
}

// SaveSeek stores a seek, and numbers it if it is new.
func (tx *Tx) SaveSeek(s Seek) Seek {
	if s.ID == 0 {
		s.ID = SeekID(tx.sequence(seeks))
	}
	save(tx, seeks, numbered(s.ID), s)
	return s
}

// DropSeek removes a seek, with its board and its job.
func (tx *Tx) DropSeek(id SeekID) {
	s := Seek{ID: id}
	remove(tx, seeks, numbered(id))
	tx.SaveBoards(s.Subject(), nil)
	tx.Unschedule(s.Timer())
}

// SeekOf returns a person's waiting seek.
func (tx *Tx) SeekOf(who match.PlayerID) (Seek, bool) {
	for k := range tx.scan(seeksBy, seeksOf(who).name(string(SeekWaiting))) {
		if s, ok := tx.Seek(SeekID(k.lastNumber())); ok {
			return s, true
		}
	}
	return Seek{}, false
}

// EndUnreachableSeek ends any seek of a person whom the bot may not write to, and queues its card to say so.
func (tx *Tx) EndUnreachableSeek(who match.Player) {
	if s, ok := tx.SeekOf(who.ID); ok {
		s.State = SeekUnreachable
		tx.SaveSeek(s)
		tx.QueueSubject(directChat(who), s.Subject(), Post)
	}
}

// SeeksNear returns the waiting seeks of a pool that are nearest to a rating: up to
// limit at or above it, and as many below. It reads no others.
func (tx *Tx) SeeksNear(p Pool, rating, limit int) (found []Seek) {
	take := func(prefix key, from uint64) {
		room := limit
		for k := range tx.scanFrom(seeksBy, prefix, prefix.number(from)) {
			if s, ok := tx.Seek(SeekID(k.lastNumber())); ok {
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

// PrivateBoards returns a new board for each player, in their private chat.
func (g Game) PrivateBoards() (all []Board) {
	for _, seat := range g.Seats {
		all = append(all, Board{Chat: directChat(seat.Player), Player: seat.Player.ID})
	}
	return all
}

// MetAsStrangers reports whether a tally of some chats is against a stranger. It goes by one of its games.
func (tx *Tx) MetAsStrangers(chats []chat.ID, t Tally) bool {
	for _, in := range chats {
		for k := range tx.scan(byResult, named(in).name(t.Game).name(string(t.Player)).name(string(t.Opponent))) {
			g, ok := tx.Game(k.game())
			return !ok || g.Strangers
		}
	}
	return false
}

// IsSeeker reports whether a person has agreed to show strangers their name.
func (tx *Tx) IsSeeker(who match.PlayerID) bool { return tx.get(seekers, named(who)) != nil }

// SaveSeeker records that a person has agreed to show strangers their name.
func (tx *Tx) SaveSeeker(who match.PlayerID, at time.Time) { save(tx, seekers, named(who), at) }

func (tx *Tx) forgetSeeks(who match.Player) {
	for k := range tx.rowsToForget(who, seeksBy, seeksOf(who.ID)) {
		tx.DropSeek(SeekID(k.lastNumber()))
	}
}
