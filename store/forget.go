package store

import (
	"bytes"
	"math"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// ForgetJob is the job that must call [Tx.ContinueForgetting]. The store schedules it.
const ForgetJob JobName = "forget"

var forgetJob = Job{ForgetJob, Subject{Kind: "erasures"}}

// forgetBatch is how many games one transaction erases a player from.
const forgetBatch = 100

// erasure is a player whom some stored games still name, though they have been forgotten.
// who and last are in the record's key, so that the erasure survives a damaged value.
type erasure struct {
	who match.Player
	// last is the newest game there was.
	last match.ID
	// exempt are older games that they have joined since, such as an open challenge.
	exempt []match.ID
}

var erasureKeyParts = []keyPart{namePart, namePart, numberPart}

func (e erasure) key() key { return named(e.who.ID).name(e.who.Handle).number(uint64(e.last)) }

// covers reports whether the player, if they are in a game, is to be erased from it.
func (e erasure) covers(id match.ID) bool { return id <= e.last && !slices.Contains(e.exempt, id) }

type erasures []erasure

// erasures returns those that are under way, which is nearly always none.
func (tx *Tx) erasures() (all erasures) {
	for k, data := range tx.scan(forgetting, nil) {
		if _, ok := k.split(erasureKeyParts); !ok {
			tx.suspects.add(forgetting, k)
			continue
		}
		names := k.names(2)
		exempt, _ := decode(tx, forgetting, k, data, decodeJSON[[]match.ID])
		all = append(all, erasure{match.Player{ID: match.PlayerID(names[0]), Handle: names[1]}, k.game(), exempt})
	}
	return all
}

// hide reports whether an index row that ties a player to a game is to be passed over.
func (all erasures) hide(who match.PlayerID, game match.ID) bool {
	return slices.ContainsFunc(all, func(e erasure) bool { return e.who.ID == who && e.covers(game) })
}

// hideChat is hide for a row that names a chat, which may be a player's private one.
func (all erasures) hideChat(in chat.ID, game match.ID) bool {
	if len(all) == 0 {
		return false
	}
	user, direct := in.DirectWith()
	return direct && all.hide(match.PlayerID(user), game)
}

// exemptFromErasure keeps a game that is about to be saved from the erasure of anybody in it.
// [Tx.Game] leaves such a player out, so they can only have joined since.
func (tx *Tx) exemptFromErasure(g Game) {
	for _, e := range tx.erasures() {
		if e.covers(g.ID) && g.Names(e.who) {
			save(tx, forgetting, e.key(), append(e.exempt, g.ID))
		}
	}
}

// Forget removes a player's name, id, settings and ratings. Their games, which
// must have ended, stay with their opponents.
func (tx *Tx) Forget(who match.Player) { tx.forget(who, math.MaxInt) }

// BeginForgetting is [Tx.Forget] in a transaction of bounded size. No method finds the
// player afterwards, but if they have many games, [ForgetJob] erases them from the rest.
func (tx *Tx) BeginForgetting(who match.Player) { tx.forget(who, forgetBatch) }

func (tx *Tx) forget(who match.Player, limit int) {
	for _, t := range slices.Backward(tx.schema.tables) {
		if t.forget != nil {
			t.forget(tx, who)
		}
	}
	e := erasure{who: who, last: match.ID(tx.lastNumber(games))}
	save(tx, forgetting, e.key(), []match.ID{})
	if _, done := tx.erase(e, limit); !done {
		tx.Schedule(forgetJob, time.Unix(0, 0))
	}
}

// ContinueForgetting erases the next batch of what [Tx.BeginForgetting] left, and
// reports whether that was all. If not, it schedules [ForgetJob] again.
func (tx *Tx) ContinueForgetting(now time.Time) (done bool) {
	room := forgetBatch
	for _, e := range tx.erasures() {
		erased, _ := tx.erase(e, room)
		room -= erased
	}
	switch {
	case !tx.has(forgetting, nil):
		tx.Unschedule(forgetJob)
		return true
	case room > 0:
		// Only damaged games are left, and they are about to be set aside.
		now = now.Add(time.Second)
	}
	tx.Schedule(forgetJob, now)
	return false
}

// erase takes a player out of up to limit games, and ends the erasure if no others name them.
func (tx *Tx) erase(e erasure, limit int) (erased int, done bool) {
	rows, done := tx.rowsToErase(e, limit)
	for _, row := range rows {
		if g, ok := tx.Game(row.game()); ok {
			tx.Save(g)
		} else if tx.get(games, numbered(row.game())) != nil {
			// Setting it aside needs the row, and then erases its bytes.
			done = false
			continue
		}
		// Saving has deleted it, unless it was a leftover.
		tx.delete(byPlayer, row)
		erased++
	}
	if done {
		remove(tx, forgetting, e.key())
		remove(tx, aside, damageKey(forgetting, e.key()))
	}
	return erased, done
}

// rowsToErase returns up to limit of a player's rows, and reports whether those are all.
func (tx *Tx) rowsToErase(e erasure, limit int) (rows []key, all bool) {
	for _, id := range idsOf(e.who) {
		for row := range tx.scan(byPlayer, named(id)) {
			if !e.covers(row.game()) {
				continue
			}
			if len(rows) == limit {
				return rows, false
			}
			rows = append(rows, bytes.Clone(row))
		}
	}
	return rows, true
}
