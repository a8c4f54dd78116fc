package bot

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
	"mancalabot/store/kv"
)

var update = flag.Bool("update", false, "record new fields, and the rows of new samples and new index versions")

// samples returns the records of testdata/records.jsonl, which is in the form of a dump.
func samples(t *testing.T) (all []kv.Record) {
	for line := range strings.Lines(readFile(t, "testdata/records.jsonl")) {
		var sample struct {
			Bucket kv.Bucket
			Key    []any
			Value  json.RawMessage
		}
		succeed(t, json.Unmarshal([]byte(line), &sample))
		var k kv.Key
		for _, part := range sample.Key {
			if n, ok := part.(float64); ok {
				k = k.Number(uint64(n))
			} else {
				k = k.Name(part.(string))
			}
		}
		table, _ := Schema().Table(sample.Bucket)
		r, err := table.Read(k, sample.Value)
		succeed(t, err)
		all = append(all, r)
	}
	return all
}

func readFile(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	succeed(t, err)
	return string(data)
}

// Files keep the rows that an earlier release derived, until the version tells them otherwise.
func TestAnIndexChangesOnlyWithItsVersion(t *testing.T) {
	const golden = "testdata/rows.txt"
	recorded := map[string]string{}
	for line := range strings.Lines(readFile(t, golden)) {
		name, rows, _ := strings.Cut(strings.TrimSpace(line), ": ")
		recorded[name] = rows
	}
	var lines []string
	covered := map[kv.Bucket]bool{}
	for _, r := range samples(t) {
		table, _ := Schema().Table(r.Bucket)
		for _, index := range slices.Sorted(maps.Keys(table.Indexes)) {
			var keys []string
			for _, e := range r.Rows {
				if e.Index == index {
					keys, covered[index] = append(keys, e.Key), true
				}
			}
			name := fmt.Sprintf("%s v%d %v", index, table.Indexes[index], r.Key)
			rows := fmt.Sprintf("%+q", slices.Sorted(slices.Values(keys)))
			lines = append(lines, name+": "+rows+"\n")
			if want, ok := recorded[name]; ok && rows != want {
				t.Errorf("%s has changed, so raise the version of %s:\n got %s\nwant %s", name, index, rows, want)
			} else if !ok && !*update {
				t.Errorf("%s is new; run go test ./bot -update", name)
			}
		}
	}
	for _, table := range Schema().Tables {
		for index := range table.Indexes {
			if !covered[index] {
				t.Errorf("no sample in testdata/records.jsonl has a row in %s", index)
			}
		}
	}
	if *update && !t.Failed() {
		succeed(t, os.WriteFile(golden, []byte(strings.Join(lines, "")), 0o600))
	}
}

func TestBucketsAreDeclaredOnce(t *testing.T) {
	seen := map[kv.Bucket]bool{"index_versions": true, "rebuilding": true}
	for _, table := range Schema().Tables {
		for _, b := range append(slices.Collect(maps.Keys(table.Indexes)), table.Bucket) {
			if seen[b] {
				t.Errorf("%s is declared twice", b)
			}
			seen[b] = true
		}
		for index, version := range table.Indexes {
			if version < 1 {
				t.Errorf("%s has version %d; the first is 1", index, version)
			}
		}
	}
}

// openNewest opens a copy of the stored database of the newest format, which has a record of every kind.
func openNewest(t *testing.T) *store.Store {
	packed := readFile(t, fmt.Sprintf("tests/conversations/testdata/stored/format-%d.db.gz", Schema().Format()))
	unpacked, err := gzip.NewReader(strings.NewReader(packed))
	succeed(t, err)
	data, err := io.ReadAll(unpacked)
	path := filepath.Join(t.TempDir(), "games.db")
	succeed(t, errors.Join(err, os.WriteFile(path, data, 0o600)))
	st, err := store.Open(t.Context(), path, Schema(), kv.Options{})
	succeed(t, err)
	t.Cleanup(func() { st.Close() })
	return st
}

func allRecords(t *testing.T, st *store.Store) (all []kv.Record) {
	succeed(t, st.View(func(tx *store.Tx) error {
		for _, table := range Schema().Tables {
			for k, data := range tx.KV().Scan(table.Bucket, nil) {
				r, err := table.Read(k, data)
				if all = append(all, r); err != nil {
					return err
				}
			}
		}
		return nil
	}))
	return all
}

// addFields adds the path of each field in the JSON of a type.
func addFields(paths map[string]bool, path string, of reflect.Type) {
	switch of.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map, reflect.Pointer:
		addFields(paths, path, of.Elem())
	case reflect.Struct:
		for f := range of.Fields() {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			if f.Anonymous && name == "" {
				addFields(paths, path, f.Type)
			} else if f.IsExported() && name != "-" {
				inner := path + "." + cmp.Or(name, f.Name)
				paths[inner] = true
				addFields(paths, inner, f.Type)
			}
		}
	}
}

// JSON passes over a field that it does not know, so renaming one would lose its value in silence.
func TestNoStoredFieldIsRenamed(t *testing.T) {
	const golden = "testdata/fields.txt"
	paths := map[string]bool{}
	for _, r := range allRecords(t, openNewest(t)) {
		addFields(paths, string(r.Bucket), reflect.TypeOf(r.Value))
	}
	recorded := strings.Fields(readFile(t, golden))
	for _, path := range recorded {
		if !paths[path] {
			t.Errorf("%s is gone; restore it, or migrate it and delete its line from %s", path, golden)
		}
	}
	if *update && !t.Failed() {
		succeed(t, os.WriteFile(golden, []byte(strings.Join(slices.Sorted(maps.Keys(paths)), "\n")+"\n"), 0o600))
	} else if len(paths) > len(recorded) {
		t.Error("a stored field is new; run go test ./bot -update")
	}
}

func TestNoKindKeepsAForgottenPlayerOrAMovedChat(t *testing.T) { forgetAndMoveAll(t, "") }

// The notice of a damaged record must not bring back an id from its index rows.
func TestNoDamagedRecordKeepsAForgottenPlayer(t *testing.T) {
	for _, r := range Schema().Records {
		if r.Tell != nil {
			t.Run(string(r.Table.Bucket), func(t *testing.T) { forgetAndMoveAll(t, r.Table.Bucket) })
		}
	}
}

// forgetAndMoveAll forgets each id as if it were a player's, and then moves each that can be a group's. None may be left.
func forgetAndMoveAll(t *testing.T, damaged kv.Bucket) {
	st := openNewest(t)
	anyID, server := regexp.MustCompile(`(telegram|discord):[^"]+`), regexp.MustCompile(`"server":"[^"]+`)
	ids := func() (all []string) {
		for _, r := range allRecords(t, st) {
			if line, _ := json.Marshal(r); r.Bucket != "events" && r.Bucket != "event_log" {
				all = append(all, anyID.FindAllString(server.ReplaceAllString(string(line), ""), -1)...)
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(all)))
	}
	before := ids()
	succeed(t, st.Update(func(tx *store.Tx) error {
		keys := tx.KV().Keys(damaged, nil)
		for _, k := range keys {
			tx.KV().Put(damaged, k, []byte("?"))
		}
		for _, id := range before {
			who := match.Player{ID: match.PlayerID(id)}
			if platform, handle, ok := strings.Cut(id, "@"); ok {
				who = match.Player{ID: match.PlayerID(platform + handle), Handle: handle}
			}
			for tx.BeginForgetting(who); tx.IsLeaving(who); {
				tx.BeginForgetting(who)
			}
		}
		for _, who := range tx.BeingForgotten() {
			for tx.ContinueForgetting(who) {
				continue
			}
		}
		for _, k := range keys {
			tx.KV().SetAsideNow(damaged, k)
		}
		for n, id := range before {
			if _, private := chat.ID(id).DirectWith(); !private {
				tx.MoveChat(chat.ID(id), chat.ID(fmt.Sprint("moved:", n)))
			}
		}
		return nil
	}))
	// The name under which a group's settings are set aside may keep its id.
	after := slices.DeleteFunc(ids(), func(id string) bool {
		return damaged == "chats" && strings.ContainsAny(id, `]\`) && !strings.Contains(id, "@")
	})
	if len(before) < 10 || len(after) > 0 {
		t.Errorf("of %d ids, these are left: %v", len(before), after)
	}
}

func TestEveryNoticeOfDamageIsWorded(t *testing.T) {
	for _, r := range Schema().Records {
		key := render.Key("damage." + r.Table.Bucket)
		if r.Tell != nil && !strings.HasPrefix(render.VoiceFor("en").Say(key).String(), "I am sorry") {
			t.Errorf("the catalogue lacks %s", key)
		}
	}
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
