package store

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// DamageKind is the kind of subject that tells a chat of a damaged game, whose number it has.
const DamageKind SubjectKind = "damage"

// Damage is a record that could not be read, and has been set aside.
type Damage struct {
	// Name says which record it was, such as "game 12".
	Name string `json:"name"`
	// Why is the error from reading it, and Data its bytes. Both go when somebody whom it names is forgotten.
	Why  string `json:"why,omitempty"`
	Data []byte `json:"data,omitempty"`
	// Players and Boards are those of a game, as far as they are known.
	Players []match.Player `json:"players,omitempty"`
	Boards  []Board        `json:"boards,omitempty"`
	// Reported is set once [Store.SetAside] has returned it.
	Reported bool `json:"reported,omitempty"`
}

func damageKey(b bucket, k key) key { return append(named(b), k...) }

// decodeDamage never fails, since there is nowhere further to set a record aside.
func decodeDamage(k key, data []byte) (Damage, error) {
	d, unreadable := decodeJSON[Damage](k, data)
	if unreadable != nil {
		d = Damage{Name: recordName(bucket(k.firstName()), k.afterNames(1)), Why: unreadable.Error(), Data: bytes.Clone(data)}
	}
	return d, nil
}

func recordName(b bucket, k key) string {
	if b == games && len(k) == 8 {
		return fmt.Sprintf("game %d", k.game())
	}
	return fmt.Sprintf("%s %.80q", b, strings.TrimSuffix(string(k), "\x00"))
}

// damages returns copies of all that is set aside, and their keys.
func (tx *Tx) damages(prefix key) (keys []key, all []Damage) {
	for k, data := range tx.scan(aside, prefix) {
		d, _ := decodeDamage(k, data)
		keys, all = append(keys, bytes.Clone(k)), append(all, d)
	}
	return keys, all
}

// Damaged reports whether a game cannot be read. Once it has been set aside, it
// also returns what is known of it.
func (tx *Tx) Damaged(id match.ID) (Damage, bool) {
	if _, found := tx.damages(damageKey(games, numbered(id))); len(found) > 0 {
		return found[0], true
	}
	_, sound := tx.stored(id)
	return Damage{}, !sound && tx.get(games, numbered(id)) != nil
}

// DamagedAt returns the game, now set aside, whose live board was the given message.
func (tx *Tx) DamagedAt(in chat.ID, message chat.MessageID) (match.ID, bool) {
	keys, all := tx.damages(named(games))
	for i, d := range all {
		if b := boardIn(d.Boards, in); b != nil && message != "" && b.Message == message {
			return keys[i].game(), true
		}
	}
	return 0, false
}

// DamagedRecords returns how many records are set aside, and the names of up to limit.
func (tx *Tx) DamagedRecords(limit int) (count int, names []string) {
	for k := range tx.scan(aside, nil) {
		if count++; count <= limit {
			names = append(names, recordName(bucket(k.firstName()), k.afterNames(1)))
		}
	}
	return count, names
}

// names reports whether a player is, or may be, in the record.
func (d Damage) names(who match.Player) bool {
	quoted := func(s string) bool {
		return s != "" && bytes.Contains(bytes.ToLower(d.Data), []byte(strings.ToLower(`"`+s+`"`)))
	}
	return slices.ContainsFunc(d.Players, func(p match.Player) bool { return p.Means(who) }) ||
		boardIn(d.Boards, directChat(who)) != nil ||
		quoted(string(who.ID)) || quoted(string(directChat(who))) || quoted(who.Handle)
}

// without erases all the bytes, since damaged ones cannot be edited.
func (d Damage) without(who match.Player) Damage {
	if d.names(who) {
		d.Why, d.Data, d.Boards = "", nil, boardsWithout(d.Boards, who)
		d.Players = slices.DeleteFunc(d.Players, func(p match.Player) bool { return p.Means(who) })
	}
	return d
}

func (tx *Tx) forgetDamage(who match.Player) {
	keys, all := tx.damages(nil)
	for i, d := range all {
		if own := keys[i].afterNames(1).firstName(); own == string(who.ID) || own == string(directChat(who)) {
			remove(tx, aside, keys[i])
		} else if d.names(who) {
			save(tx, aside, keys[i], d.without(who))
		}
	}
}

func (tx *Tx) moveDamage(from, to chat.ID) {
	keys, all := tx.damages(named(games))
	for i, d := range all {
		if boardIn(d.Boards, from) != nil {
			d.Boards = movedBoards(d.Boards, from, to)
			save(tx, aside, keys[i], d)
		}
	}
}

// ListSetAside names the records that a bot has found damaged and set aside, in a
// database that none has open. They do not make it fail [Check].
func ListSetAside(path string) (names []string, err error) {
	err = inspect(path, func(tx *Tx) error { names = tx.setAsideNames(); return nil })
	return names, err
}

func (tx *Tx) setAsideNames() []string {
	_, names := tx.DamagedRecords(math.MaxInt)
	return names
}
