package bot

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"mancalabot/store/kv"
)

var updateRows = flag.Bool("update", false, "record the rows of new samples and new index versions")

// samples returns the records of testdata/records.jsonl, which is in the form of a dump.
func samples(t *testing.T) (all []kv.Record) {
	for line := range strings.Lines(readFile(t, "testdata/records.jsonl")) {
		var sample struct {
			Bucket kv.Bucket
			Key    []any
			Value  json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &sample); err != nil {
			t.Fatal(err)
		}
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
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

func readFile(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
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
			} else if !ok && !*updateRows {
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
	if *updateRows && !t.Failed() {
		if err := os.WriteFile(golden, []byte(strings.Join(lines, "")), 0o600); err != nil {
			t.Error(err)
		}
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
