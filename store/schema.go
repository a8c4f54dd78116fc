package store

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// Records declares a kind of record, and how it concerns people and chats. Only Table must be set.
type Records struct {
	Table kv.Table
	// Forget removes all that these records hold about a player. If one player can be
	// in many, it takes them from [ToForget].
	Forget func(*Tx, match.Player)
	// Export returns what these records hold about a player, to be given to them as JSON. It holds nobody else's id.
	Export func(*Tx, match.Player) any
	// Move gives a chat's records to its new id.
	Move func(tx *Tx, from, to chat.ID)
	// Holds reports whether these records hold a player's id. A handle, or the state
	// of a private chat, is kept only for somebody whom the file holds anyway.
	Holds func(*Tx, match.PlayerID) bool
	// Platform is for a subject that has jobs before it has a board: see [Tx.PlatformOf].
	// It reports false for a subject that is not one of these records.
	Platform func(*Tx, Subject) (chat.Platform, bool)
	// Tell returns the chats that are to be told when a record has been set aside as
	// damaged. The catalogue words that as damage.<bucket>.
	Tell func(*Tx, kv.Damaged) []Board
	// Repair makes sure that whatever waited on a damaged record still happens.
	Repair func(*Tx, kv.Damaged)
}

// PerPlayer declares a kind whose key is a player's id.
func PerPlayer[T any](kind *kv.Kind[T]) Records {
	return Records{
		Table:  kind.Table(),
		Forget: func(tx *Tx, who match.Player) { kind.Remove(tx, kv.Named(who.ID)) },
		Export: func(tx *Tx, who match.Player) any { return exportOne(tx, kind, kv.Named(who.ID)) },
		Tell: func(_ *Tx, d kv.Damaged) []Board {
			return []Board{{Chat: chat.UserID(d.Key.FirstName()).Direct()}}
		},
	}
}

// Schema is every kind of record that a release keeps.
type Schema struct {
	kv.Schema
	// Records has each kind after those that it may write to, since forgetting and moving go backwards.
	Records []Records
}

// NewSchema returns the store's own kinds of record, followed by those of the features.
func NewSchema(features ...Records) *Schema {
	s := &Schema{Records: slices.Concat([]Records{
		{Table: kv.MetaTable(checkHeartbeat)},
		{Table: damages.Table(), Forget: forgetDamage, Move: moveDamage},
		{Table: erasing.Table(), Repair: func(tx *Tx, d kv.Damaged) { erasing.Save(tx, d.Key, []match.ID{}) }},
		{Table: games.Table(), Move: moveGames},
		{Table: outbox.Table(), Forget: forgetShows, Move: moveShows, Repair: repairShow},
		{Table: chats.Table(), Forget: forgetSettings, Export: exportSettings, Move: moveSettings, Tell: tellSettings},
		PerPlayer(preferences),
		{Table: muted.Table(), Forget: PerPlayer(muted).Forget, Export: PerPlayer(muted).Export},
		PerPlayer(people),
		{Table: events.Table()},
		{Table: eventLog.Table()},
		{Table: boards.Table(), Forget: forgetBoards, Move: moveBoards, Repair: repairBoards},
		{Table: jobs.Table(), Repair: repairJob},
		{Table: handles.Table(), Forget: forgetHandles, Export: exportHandles, Holds: hasHandle},
	}, features)}
	s.Schema = kv.Schema{
		Migrations:     []kv.Migration{makeFormat2, func(tx *kv.Tx, resume []byte) []byte { return makeFormat3(&Tx{kv: tx}, resume, format3Batch) }},
		Format1Indexes: format1Indexes,
		Main:           games.Bucket,
		Revision:       func(r kv.Record) int { return r.Value.(Game).Rev },
		KeepDamaged:    s.keepDamaged,
	}
	for _, r := range s.Records {
		s.Tables = append(s.Tables, r.Table)
	}
	return s
}
