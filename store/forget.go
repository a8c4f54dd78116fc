package store

import (
	"bytes"
	"iter"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// How many ended games, and how many records of any other kind, one transaction takes a
// player out of. With more, other people's moves would wait noticeably for its commit.
const (
	forgetBatch  = 6
	recordsBatch = 10
)

// erasure is a player whom some stored games still name, though they have been forgotten.
// who and last are in the record's key, so that the erasure survives a damaged value.
type erasure struct {
	who match.Player
	// last is the newest game there was. It is zero in the record of [Tx.PostponeForgetting], which covers none.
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

// UnfinishedIDsOf returns the numbers of [Tx.UnfinishedOf], and reads no game.
func (tx *Tx) UnfinishedIDsOf(who match.Player) (ids []match.ID) {
	for _, id := range idsOf(who) {
		for row := range tx.scan(byPlayer, named(id).name(running)) {
			ids = append(ids, row.game())
		}
	}
	return ids
}

// EraseFrom takes a player out of a game that has ended.
func (tx *Tx) EraseFrom(id match.ID, who match.Player) {
	if g, ok := tx.Game(id); ok {
		tx.Save(g.without(who))
	}
}

// PostponeForgetting records that a player has more to leave than one transaction should
// do. [Tx.IsLeaving] holds until the next [Tx.BeginForgetting] that does not postpone it again.
func (tx *Tx) PostponeForgetting(who match.Player) {
	save(tx, forgetting, erasure{who: who}.key(), []match.ID{})
	tx.OnCommit(tx.store.signalForgetting)
}

// IsLeaving reports whether [Tx.BeginForgetting] is still to be called for a player.
func (tx *Tx) IsLeaving(who match.Player) bool {
	return tx.get(forgetting, erasure{who: who}.key()) != nil
}

// BeginForgetting removes a player's name, id, settings and ratings. Their games, which must have
// ended, stay with their opponents. From now on those are read without the player, but the file
// holds the name until [Tx.ContinueForgetting], [Store.Sweep] and [Store.ExpireCopies] are done.
func (tx *Tx) BeginForgetting(who match.Player) {
	// One erasure replaces those before it, since every read of a game goes through them all.
	for _, k := range tx.keys(forgetting, named(who.ID).name(who.Handle)) {
		remove(tx, forgetting, k)
	}
	for _, t := range slices.Backward(tx.schema.tables) {
		if t.forget != nil && !tx.IsLeaving(who) {
			t.forget(tx, who)
		}
	}
	e := erasure{who: who, last: match.ID(tx.lastNumber(games))}
	if _, none := tx.rowsToErase(e, 0); !none {
		save(tx, forgetting, e.key(), []match.ID{})
		tx.OnCommit(tx.store.signalForgetting)
	}
	tx.requestSweep()
	tx.outdateCopies()
}

// rowsToForget is for a kind's forget. It yields a batch of an index's rows, from which the caller
// must remove the player's records, and postpones the rest.
func (tx *Tx) rowsToForget(who match.Player, index bucket, prefix key) iter.Seq[key] {
	return func(yield func(key) bool) {
		for range recordsBatch {
			row := bytes.Clone(tx.firstFrom(index, prefix))
			if !bytes.HasPrefix(row, prefix) || !yield(row) {
				return
			}
			tx.delete(index, row) // in case it was a leftover
		}
		if tx.has(index, prefix) {
			tx.PostponeForgetting(who)
		}
	}
}

// recordsToForget is [Tx.rowsToForget] for the numbered records that the rows list. It sets aside any that is damaged.
func recordsToForget[T any](tx *Tx, who match.Player, b, index bucket, prefix key) iter.Seq[T] {
	return func(yield func(T) bool) {
		for row := range tx.rowsToForget(who, index, prefix) {
			k := numbered(row.lastNumber())
			if record, ok := load[T](tx, b, k); !ok {
				tx.setAsideNow(*tx.schema.table(b), k)
			} else if !yield(record) {
				return
			}
		}
	}
}

// Forgetting has a value whenever [Tx.BeingForgotten] may have grown.
func (s *Store) Forgetting() <-chan struct{} { return s.forgetting }

func (s *Store) signalForgetting() {
	select {
	case s.forgetting <- struct{}{}:
	default:
	}
}

// BeingForgotten returns the players who are leaving, or await [Tx.ContinueForgetting].
func (tx *Tx) BeingForgotten() (all []match.Player) {
	for _, e := range tx.erasures() {
		all = append(all, e.who)
	}
	return slices.Compact(all)
}

// ContinueForgetting erases a player from the next batch of their games, and reports whether it
// changed anything. A damaged game waits until it has been set aside.
func (tx *Tx) ContinueForgetting(who match.Player) (changed bool) {
	all := tx.erasures()
	i := slices.IndexFunc(all, func(e erasure) bool { return e.who.ID == who.ID && e.who.Handle == who.Handle && e.last != 0 })
	if i < 0 {
		return false
	}
	rows, done := tx.rowsToErase(all[i], forgetBatch)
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
		changed = true
	}
	if done {
		remove(tx, forgetting, all[i].key())
		remove(tx, aside, damageKey(forgetting, all[i].key()))
		tx.requestSweep()
		tx.outdateCopies()
	}
	return changed || done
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
