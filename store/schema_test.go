package store

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

var updateRows = flag.Bool("update", false, "record the rows of new samples and new index versions")

// samples yields the records of testdata/records.jsonl, which is in the form of a dump.
func samples(yield func(table, rawRecord) bool) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/records.jsonl")))) {
		sample := must(decodeJSON[struct {
			Bucket bucket
			Key    []any
			Value  json.RawMessage
		}](nil, []byte(line)))
		var k key
		for _, part := range sample.Key {
			if n, ok := part.(float64); ok {
				k = k.number(uint64(n))
			} else {
				k = k.name(part.(string))
			}
		}
		if !yield(*current.table(sample.Bucket), rawRecord{k, sample.Value}) {
			return
		}
	}
}

// Files keep the rows that an earlier release derived, until the version tells them otherwise.
func TestAnIndexChangesOnlyWithItsVersion(t *testing.T) {
	const golden = "testdata/rows.txt"
	recorded := map[string]string{}
	for line := range strings.Lines(string(must(os.ReadFile(golden)))) {
		name, rows, _ := strings.Cut(strings.TrimSpace(line), ": ")
		recorded[name] = rows
	}
	var lines []string
	covered := map[bucket]bool{}
	for table, raw := range samples {
		r := must(table.read(raw.key, raw.data))
		for _, index := range slices.Sorted(maps.Keys(table.indexes)) {
			var keys []string
			for _, e := range r.rows {
				if e.bucket == index {
					keys, covered[index] = append(keys, e.key), true
				}
			}
			name := fmt.Sprintf("%s v%d %v", index, table.indexes[index], r.Key)
			rows := fmt.Sprintf("%+q", slices.Sorted(slices.Values(keys)))
			lines = append(lines, name+": "+rows+"\n")
			if want, ok := recorded[name]; ok && rows != want {
				t.Errorf("%s has changed, so raise the version of %s in schema.go:\n got %s\nwant %s", name, index, rows, want)
			} else if !ok && !*updateRows {
				t.Errorf("%s is new; run go test ./store -update", name)
			}
		}
	}
	for _, table := range current.tables {
		for index := range table.indexes {
			if !covered[index] {
				t.Errorf("no sample in testdata/records.jsonl has a row in %s", index)
			}
		}
	}
	if *updateRows && !t.Failed() {
		succeed(t, os.WriteFile(golden, []byte(strings.Join(lines, "")), 0o600))
	}
}

func TestBucketsAreDeclaredOnce(t *testing.T) {
	seen := map[bucket]bool{indexVersions: true, rebuilding: true}
	for _, table := range current.tables {
		for _, b := range append(slices.Collect(maps.Keys(table.indexes)), table.bucket) {
			if seen[b] {
				t.Errorf("%s is declared twice", b)
			}
			seen[b] = true
		}
		for index, version := range table.indexes {
			if version < 1 {
				t.Errorf("%s has version %d; the first is 1", index, version)
			}
		}
	}
}

// fillEveryKind stores records of each kind that name Aylin and the club.
func fillEveryKind(tx *Tx) {
	direct := directChat(aylin)
	both := []Board{{Chat: club, Player: aylin.ID, Message: "5"}, {Chat: direct, Player: aylin.ID, Message: "6"}}
	g := newGame(club)
	g.Match, g.Boards = must(g.Resign(bora, g.Rev, noon)), both
	g = tx.Add(g)
	tx.SaveBoards(league, both)
	tx.Schedule(Job{"round", league}, noon)
	for _, b := range both {
		tx.SaveChat(b.Chat, Chat{Style: "emoji"})
		tx.Queue(b.Chat, g.ID, Post)
		tx.QueueSubject(b.Chat, league, Call)
	}
	tx.SaveHabits(aylin.ID, match.Habits{Mute: true})
	tx.NoteHandle(match.Player{ID: aylin.ID, Handle: "aylin_d"})
	tx.SavePerson(aylin.ID, Person{Name: aylin.Name})
	tx.SaveSolver(aylin.ID, Solver{Streak: 1})
	tx.SaveTournament(Tournament{Host: club, Code: "CODE", Organiser: aylin, Entrants: []Entrant{{Player: aylin, Chat: direct}, {Player: match.Player{ID: "telegram:7"}, Chat: club}}, State: []byte("{}")})
	post := DailyPost{Due: noon, Game: engine.Games()[0], Puzzle: 1, Solvers: []match.PlayerID{aylin.ID}}
	tx.SaveDaily(Daily{Chat: club, Game: post.Game, Zone: "UTC", Post: post})
	tx.SaveDaily(Daily{Chat: direct, Game: post.Game, Zone: "UTC"})
	tx.SaveSeekBoard(tx.SaveSeek(Seek{Player: aylin, Pool: Pool{engine.Games()[0], time.Hour}, Rating: 1500, Since: noon, State: SeekWaiting}), chat.Place{Chat: club})
	tx.SaveSeeker(aylin.ID, noon)
	tx.AddBlock(aylin.ID, match.Player{Handle: "Cem"}, noon)
	tx.AddBlock("telegram:7", aylin, noon)
	// Its key is then the file's, so that forgetting gives the same hash each time.
	save(tx, blocks, numbered(uint64(99)), Block{ID: 99, By: match.Player{ID: "telegram:7"}, Whom: match.Player{Forgotten: true}, Hash: hashID("KEY", "telegram:8")})
	tx.LearnHandle(match.Player{ID: aylin.ID, Handle: "aylin_d"}, noon)
	tx.KeepStudy(aylin.ID, engine.NewGame(engine.Games()[0]))
	tx.SavePrompt(direct, Prompt{Yes: "forget:0:0:", At: noon})
	tx.FirstTime("telegram:5")
	save(tx, aside, damageKey(games, numbered(uint64(9))), Damage{Name: "game 9", Players: []match.Player{aylin}, Boards: both})
	save(tx, forgetting, erasure{who: match.Player{ID: "telegram:3"}}.key(), []match.ID{})
}

func TestNoKindKeepsAForgottenPlayerOrAMovedChat(t *testing.T) {
	before := dumped(t, closedFile(t, 0, fillEveryKind))
	for _, table := range current.tables {
		if !strings.Contains(before, fmt.Sprintf(`"bucket":%q`, table.bucket)) {
			t.Errorf("fillEveryKind stores nothing in %s", table.bucket)
		}
	}
	path := closedFile(t, 0, func(tx *Tx) {
		fillEveryKind(tx)
		tx.Forget(aylin)
		tx.MoveChat(club, cafe)
	})
	after := sound(t, path)
	for _, name := range []string{aylin.Name, string(aylin.ID), string(directChat(aylin)), string(club)} {
		if quoted := `"` + name + `"`; !strings.Contains(before, quoted) || strings.Contains(after, quoted) {
			t.Errorf("%s must be there before, and not after:\n%s", name, after)
		}
	}
	for _, want := range []string{
		`{"bucket":"boards","key":["table",1],"value":[{"chat":"telegram:-10","player":"departed"}]}`,
		`{"bucket":"outbox","key":["telegram:-10",1],`,
		`{"bucket":"outbox","key":["telegram:-10","table",1],`,
		`{"bucket":"jobs","key":["round","table",1],"value":"2026-03-02T12:00:00Z"}`,
	} {
		if !strings.Contains(after, want) {
			t.Errorf("no %s in:\n%s", want, after)
		}
	}
}
