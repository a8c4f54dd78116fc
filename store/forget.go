package store

import (
	"bytes"
	"context"
	"iter"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// One transaction erases a player from forgetBatch ended games, or from recordsBatch records of
// each other kind. With more, other people's moves would wait noticeably for its commit.
const (
	forgetBatch  = 6
	recordsBatch = 10
)

// erasure is a player whom some stored games still name, though they have been forgotten.
// who and last are in the record's key, so that the erasure survives a damaged value.
type erasure struct {
	who match.Player
	// last was the newest game when they were forgotten. [Tx.PostponeForgetting] stores zero, which covers no game.
	last match.ID
	// exempt are older games that they have joined since, such as an open challenge.
	exempt []match.ID
}

// erasing holds the exempt games of each erasure.
var erasing = &kv.Kind[[]match.ID]{Bucket: "forgetting", Key: []kv.Part{kv.NamePart, kv.NamePart, kv.NumberPart}}

func (e erasure) key() kv.Key { return kv.Named(e.who.ID).Name(e.who.Handle).Number(uint64(e.last)) }

// covers reports whether the player, if they are in a game, is to be erased from it.
func (e erasure) covers(id match.ID) bool { return id <= e.last && !slices.Contains(e.exempt, id) }

type erasures []erasure

// erasures returns those that are under way, which is nearly always none.
func (tx *Tx) erasures() (all erasures) {
	for k := range tx.kv.Scan(erasing.Bucket, nil) {
		exempt, _ := erasing.Load(tx, k)
		if _, ok := k.Split(erasing.Key); !ok {
			continue
		}
		names := k.Names(2)
		all = append(all, erasure{match.Player{ID: match.PlayerID(names[0]), Handle: names[1]}, gameOf(k), exempt})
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
			erasing.Save(tx, e.key(), append(e.exempt, g.ID))
		}
	}
}

// UnfinishedIDsOf returns the numbers of [Tx.UnfinishedOf], and reads no game.
func (tx *Tx) UnfinishedIDsOf(who match.Player) (ids []match.ID) {
	for _, id := range idsOf(who) {
		for row := range tx.kv.Scan(byPlayer, kv.Named(id).Name(running)) {
			ids = append(ids, gameOf(row))
		}
	}
	return ids
}

// EraseFrom takes a player out of a game that has ended.
func (tx *Tx) EraseFrom(id match.ID, who match.Player) {
	if g, ok := tx.Game(id); ok {
		tx.SaveGame(g.without(who))
	}
}

// PostponeForgetting records that a player has too many games or records for one transaction.
// [Tx.IsLeaving] is then true until a call of [Tx.BeginForgetting] gets through them all.
func (tx *Tx) PostponeForgetting(who match.Player) {
	erasing.Save(tx, erasure{who: who}.key(), []match.ID{})
	tx.OnCommit(tx.store.signalForgetting)
}

// IsLeaving reports whether [Tx.BeginForgetting] is still to be called for a player.
func (tx *Tx) IsLeaving(who match.Player) bool {
	return tx.kv.Get(erasing.Bucket, erasure{who: who}.key()) != nil
}

// BeginForgetting removes a player's name, id, settings and ratings. Their games, which must have
// ended, stay with their opponents. From now on those are read without the player, but the file
// holds the name until [Tx.ContinueForgetting], [Store.Sweep] and [kv.DB.ExpireCopies] are done.
func (tx *Tx) BeginForgetting(who match.Player) {
	// One erasure replaces those before it, since every read of a game goes through them all.
	for _, k := range tx.kv.Keys(erasing.Bucket, kv.Named(who.ID).Name(who.Handle)) {
		erasing.Remove(tx, k)
	}
	for _, r := range slices.Backward(tx.store.schema.Records) {
		if r.Forget != nil && !tx.IsLeaving(who) {
			r.Forget(tx, who)
		}
	}
	e := erasure{who: who, last: match.ID(tx.kv.LastNumber(games.Bucket))}
	if _, none := tx.rowsToErase(e, 0); !none {
		erasing.Save(tx, e.key(), []match.ID{})
		tx.OnCommit(tx.store.signalForgetting)
	}
	tx.kv.RequestSweep()
}

// rowsToForget yields a batch of an index's rows, from which the caller
// must remove the player's records, and postpones the rest.
func (tx *Tx) rowsToForget(who match.Player, index kv.Bucket, prefix kv.Key) iter.Seq[kv.Key] {
	return func(yield func(kv.Key) bool) {
		for range recordsBatch {
			row := bytes.Clone(tx.kv.FirstFrom(index, prefix))
			if !bytes.HasPrefix(row, prefix) || !yield(row) {
				return
			}
			tx.kv.Delete(index, row) // in case it was a leftover
		}
		if tx.kv.Has(index, prefix) {
			tx.PostponeForgetting(who)
		}
	}
}

// ToForget is for [Records.Forget]. It yields a batch of the numbered records that an index lists under
// prefix, and postpones the rest. The caller must take the player out of each. A damaged one is set aside.
func ToForget[T any](tx *Tx, who match.Player, kind *kv.Kind[T], index kv.Bucket, prefix kv.Key) iter.Seq[T] {
	return func(yield func(T) bool) {
		for row := range tx.rowsToForget(who, index, prefix) {
			k := kv.Numbered(row.LastNumber())
			if record, ok := kind.Load(tx, k); !ok {
				tx.kv.SetAsideNow(kind.Bucket, k)
			} else if !yield(record) {
				return
			}
		}
	}
}

// Sweep is [kv.DB.Sweep].
func (s *Store) Sweep(ctx context.Context) error {
	return s.DB.Sweep(ctx, func(tx *kv.Tx) bool { return tx.Has(erasing.Bucket, nil) })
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
		if g, ok := tx.Game(gameOf(row)); ok {
			tx.SaveGame(g)
		} else if tx.kv.Get(games.Bucket, kv.Numbered(gameOf(row))) != nil {
			// Setting it aside needs the row, and then erases its bytes.
			done = false
			continue
		}
		// Saving has deleted it, unless it was a leftover.
		tx.kv.Delete(byPlayer, row)
		changed = true
	}
	if done {
		erasing.Remove(tx, all[i].key())
		damages.Remove(tx, kv.SetAsideKey(erasing.Bucket, all[i].key()))
		tx.kv.RequestSweep()
	}
	return changed || done
}

// rowsToErase returns up to limit of a player's rows, and reports whether those are all.
func (tx *Tx) rowsToErase(e erasure, limit int) (rows []kv.Key, all bool) {
	for _, id := range idsOf(e.who) {
		for row := range tx.kv.Scan(byPlayer, kv.Named(id)) {
			if !e.covers(gameOf(row)) {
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
