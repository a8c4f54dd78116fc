package store

import (
	"slices"
	"time"

	"mancalabot/engine/match"
)

// bucket names a top-level bucket.
type bucket string

// The buckets of records.
const (
	meta        bucket = "meta"
	games       bucket = "games"
	chats       bucket = "chats"
	habits      bucket = "habits"
	people      bucket = "people"
	solvers     bucket = "solvers"
	outbox      bucket = "outbox"
	events      bucket = "events"
	eventLog    bucket = "event_log"
	boards      bucket = "boards"
	jobs        bucket = "jobs"
	aside       bucket = "set_aside"
	forgetting  bucket = "forgetting"
	studies     bucket = "studies"
	tournaments bucket = "tournaments"
	dailies     bucket = "dailies"
	prompts     bucket = "prompts"
	muted       bucket = "muted"
	seeks       bucket = "seeks"
	seekers     bucket = "seekers"
	blocks      bucket = "blocks"
	handles     bucket = "handles"
)

// The buckets of indexes.
const (
	byPlayer       bucket = "by_player"
	byChat         bucket = "by_chat"
	byMessage      bucket = "by_message"
	byDue          bucket = "by_due"
	byCode         bucket = "by_code"
	byResult       bucket = "by_result"
	boardsByChat   bucket = "boards_by_chat"
	boardsByPlayer bucket = "boards_by_player"
	jobsByDue      bucket = "jobs_by_due"
	chatsByServer  bucket = "chats_by_server"
	mutedByHandle  bucket = "muted_by_handle"
	tournamentsBy  bucket = "tournaments_by"
	dailiesBy      bucket = "dailies_by"
	seeksBy        bucket = "seeks_by"
	blocksBy       bucket = "blocks_by"
	handlesBy      bucket = "handles_by"
)

// schema is what a release keeps in a file, and how it brings an older file up to date.
type schema struct {
	tables []table
	// migrations[0] takes format 1 to format 2, and so on.
	migrations []migration
}

// current declares every kind of record. Opening, saving, rebuilding, [Check], [Dump],
// [Tx.BeginForgetting] and [Tx.MoveChat] all work from it, but games are forgotten in batches.
// A kind comes after those it refers to.
var current = &schema{
	migrations: []migration{recordIndexVersions, makeFormat3},
	tables: []table{
		declare(kind[string]{bucket: meta, required: true, key: []keyPart{wholePart}, decode: decodeMeta}),
		declare(kind[Damage]{
			bucket: aside, key: []keyPart{namePart, hexPart},
			decode: decodeDamage,
			forget: (*Tx).forgetDamage,
			move:   (*Tx).moveDamage,
		}),
		declare(kind[[]match.ID]{bucket: forgetting, key: erasureKeyParts}),
		declare(kind[Game]{
			bucket: games, required: true, key: []keyPart{numberPart},
			decode:  decodeGame,
			indexes: gameIndexes,
			check:   (*Tx).checkGameID,
			move:    (*Tx).moveGames,
		}),
		declare(kind[Chat]{
			bucket: chats, required: true, key: []keyPart{namePart},
			indexes: []index[Chat]{{chatsByServer, 1, Chat.serverRows}},
			forget:  func(tx *Tx, who match.Player) { remove(tx, chats, named(directChat(who))) },
			move:    (*Tx).moveSettings,
		}),
		declare(kind[match.Habits]{
			bucket: habits, required: true, key: []keyPart{namePart},
			forget: forgetByID(habits),
		}),
		declare(mutedKind),
		declare(kind[Person]{
			bucket: people, required: true, key: []keyPart{namePart},
			forget: forgetByID(people),
		}),
		declare(solverKind),
		declare(kind[requests]{
			bucket: outbox, required: true, key: showKeyParts,
			forget: (*Tx).forgetShows,
			move:   (*Tx).moveShows,
		}),
		declare(kind[string]{bucket: events, required: true, key: []keyPart{namePart}, decode: decodeText}),
		declare(kind[string]{bucket: eventLog, required: true, key: []keyPart{numberPart}, decode: decodeName}),
		declare(kind[[]Board]{
			bucket: boards, key: []keyPart{namePart, numberPart},
			indexes: []index[[]Board]{{boardsByChat, 1, boardChatRows}, {boardsByPlayer, 1, boardPlayerRows}},
			forget:  (*Tx).forgetBoards,
			move:    (*Tx).moveBoards,
		}),
		declare(kind[time.Time]{
			bucket: jobs, key: []keyPart{namePart, namePart, numberPart},
			indexes: []index[time.Time]{{jobsByDue, 1, jobDueRows}},
		}),
		declare(tournamentKind),
		declare(dailyKind),
		declare(seekKind),
		declare(seekerKind),
		declare(blockKind),
		declare(handleKind),
		declare(kind[[]string]{
			bucket: studies, key: []keyPart{namePart},
			forget: forgetByID(studies),
		}),
		declare(kind[Prompt]{
			bucket: prompts, key: []keyPart{numberPart},
			forget: func(tx *Tx, who match.Player) { tx.DropPrompt(promptOf(directChat(who))) },
		}),
	},
}

// gameIndexes stand apart because [Tx.Save] uses them without decoding the game again.
var gameIndexes = []index[Game]{
	{byChat, 1, Game.chatRows},
	{byMessage, 1, Game.messageRows},
	{byPlayer, 1, Game.playerRows},
	{byDue, 1, Game.dueRows},
	{byCode, 1, Game.codeRows},
	{byResult, 1, Game.resultRows},
}

// format is the version of the file's layout. Only a change in the meaning of
// stored bytes raises it: a new kind of record, or a changed index, does not.
func (s *schema) format() int { return len(s.migrations) + 1 }

// Format returns the newest format of file that this release reads.
func Format() int { return current.format() }

func (s *schema) table(b bucket) *table {
	for i := range s.tables {
		if s.tables[i].bucket == b {
			return &s.tables[i]
		}
	}
	panic("store: no kind of record is declared for the bucket " + b)
}

// derives reports whether a bucket is made afresh from the records.
func (s *schema) derives(b bucket) bool {
	return b == indexVersions || b == rebuilding || slices.ContainsFunc(s.tables, func(t table) bool { return t.indexes[b] != 0 })
}
