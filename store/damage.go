package store

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"iter"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// DamageKind is the kind of subject that tells a chat of a damaged record: see [Tx.DamageOf].
const DamageKind SubjectKind = "damage"

// Damage is a record that could not be read, and has been set aside.
type Damage struct {
	// Name says which record it was, such as "game 12".
	Name string `json:"name"`
	// Why is the error from reading it, and Data its bytes. Both go when somebody whom it names is forgotten.
	Why  string `json:"why,omitempty"`
	Data []byte `json:"data,omitempty"`
	// Players are those of a game, and Boards the chats that the record concerned, as far as they are known.
	Players []match.Player `json:"players,omitempty"`
	Boards  []Board        `json:"boards,omitempty"`
	// Reported is set once [Store.SetAside] has returned it.
	Reported bool `json:"reported,omitempty"`
}

// Reading one of damages never fails, since there is nowhere further to set it aside.
var damages = &kv.Kind[Damage]{
	Bucket: kv.SetAside, Key: []kv.Part{kv.NamePart, kv.HexPart},
	Decode: func(_ kv.Key, data []byte) (d Damage, _ error) {
		if unreadable := json.Unmarshal(data, &d); unreadable != nil {
			d = Damage{Why: unreadable.Error(), Data: bytes.Clone(data)}
		}
		return d, nil
	},
}

// keepDamaged stores a damaged record, and queues a notice for the chats that it concerned.
func (s *Schema) keepDamaged(in *kv.Tx, lost kv.Damaged) {
	tx, k := &Tx{kv: in}, kv.SetAsideKey(lost.Bucket, lost.Key)
	d := Damage{Name: s.Name(lost.Bucket, lost.Key), Why: lost.Why.Error(), Data: lost.Data}
	r, tell := s.Records[slices.IndexFunc(s.Records, func(r Records) bool { return r.Table.Bucket == lost.Bucket })], true
	switch {
	case lost.BadKey:
	case lost.Bucket == games.Bucket:
		d, tell = tx.describeGame(lost, d)
	case r.Tell != nil:
		d.Boards = r.Tell(tx, lost)
	case r.Repair != nil:
		r.Repair(tx, lost)
	}
	for _, b := range d.Boards {
		if tell && !b.Guest {
			tx.Queue(b.Chat, noticeOf(k), Post)
		}
	}
	damages.Save(tx, k, d)
}

// noticeOf numbers the notice of a record that is set aside: a game's by the game, and any other by a hash.
func noticeOf(k kv.Key) Subject {
	if rest, isGame := bytes.CutPrefix(k, kv.Named(games.Bucket)); isGame && len(rest) == 8 {
		return Subject{DamageKind, k.LastNumber()}
	}
	return Subject{DamageKind, 1<<32 | uint64(crc32.ChecksumIEEE(k))}
}

// DamageOf returns the record that a subject of [DamageKind] tells of, and the bucket that it was in.
func (tx *Tx) DamageOf(notice Subject) (Damage, kv.Bucket) {
	for k, d := range damages.Scan(tx, nil) {
		if noticeOf(k) == notice {
			return d, kv.Bucket(k.FirstName())
		}
	}
	return Damage{}, ""
}

// SetAside takes the damaged records that transactions have met out of use, and returns
// each once. With nothing to do it opens no transaction, so it can be called often.
func (s *Store) SetAside() (found []Damage, err error) {
	err = s.DB.SetAside(func(tx *kv.Tx) {
		found = nil
		for k, d := range allDamages(tx) {
			if !d.Reported {
				d.Name, d.Reported = tx.Schema().Name(kv.Bucket(k.FirstName()), k.AfterNames(1)), true
				damages.Save(tx, k, d)
				found = append(found, d)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}

// allDamages yields all that is set aside, to a caller that may change it.
func allDamages(tx *kv.Tx) iter.Seq2[kv.Key, Damage] {
	return func(yield func(kv.Key, Damage) bool) {
		for _, k := range tx.Keys(kv.SetAside, nil) {
			if d, _ := damages.Load(tx, k); !yield(k, d) {
				return
			}
		}
	}
}

// Damaged reports whether a game cannot be read, or has been set aside for that.
func (tx *Tx) Damaged(id match.ID) bool {
	k := kv.Numbered(id)
	_, sound := games.Load(tx, k)
	return !sound && (tx.kv.Has(games.Bucket, k) || tx.kv.Has(kv.SetAside, kv.SetAsideKey(games.Bucket, k)))
}

// DamagedAt returns the game, now set aside, whose live board was the given message.
func (tx *Tx) DamagedAt(in chat.ID, message chat.MessageID) (match.ID, bool) {
	for k, d := range damages.Scan(tx, kv.Named(games.Bucket)) {
		if b := boardIn(d.Boards, in); b != nil && message != "" && b.Message == message {
			return gameOf(k), true
		}
	}
	return 0, false
}

// names reports whether a player is, or may be, in the record.
func (d Damage) names(who match.Player) bool {
	quoted := func(s string) bool {
		return s != "" && bytes.Contains(bytes.ToLower(d.Data), []byte(strings.ToLower(`"`+s+`"`)))
	}
	return slices.ContainsFunc(d.Players, func(p match.Player) bool { return p.Is(who) }) ||
		boardIn(d.Boards, PrivateChat(who)) != nil ||
		quoted(string(who.ID)) || quoted(string(PrivateChat(who))) || quoted(who.Handle)
}

// without erases all the bytes, since damaged ones cannot be edited.
func (d Damage) without(who match.Player) Damage {
	if d.names(who) {
		d.Why, d.Data, d.Boards = "", nil, boardsWithout(d.Boards, who)
		d.Players = slices.DeleteFunc(d.Players, func(p match.Player) bool { return p.Is(who) })
	}
	return d
}

func forgetDamage(tx *Tx, who match.Player) {
	for k, d := range allDamages(tx.kv) {
		if own := k.AfterNames(1).FirstName(); own == string(who.ID) || own == string(PrivateChat(who)) {
			damages.Remove(tx, k)
		} else if d.names(who) {
			damages.Save(tx, k, d.without(who))
		}
	}
}

func moveDamage(tx *Tx, from, to chat.ID) {
	for k, d := range allDamages(tx.kv) {
		if boardIn(d.Boards, from) != nil {
			d.Boards = movedBoards(d.Boards, from, to)
			damages.Save(tx, k, d)
		}
	}
}
