package study

import (
	"hash/crc32"
	"slices"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// The most records, and bytes of them, that are kept for one person. The oldest make room for a new one.
const (
	MaxKept      = 20
	maxKeptBytes = 256 << 10
)

// studies holds the game records that each person has opened, oldest first.
// Only their rules are validated, since replaying them would be slow.
var studies = &kv.Kind[[]string]{Bucket: "studies", Validate: func(records []string, _ kv.Key) error {
	for _, record := range records {
		rules, _, _ := strings.Cut(record, " ")
		if _, err := engine.ParseRuleset(rules); err != nil {
			return err
		}
	}
	return nil
}}

// idOf is never zero. It is derived from the record, so that an old button can only open what it did.
func idOf(record string) uint32 { return max(1, crc32.ChecksumIEEE([]byte(record))) }

// Keep stores a record that a person is studying, as their newest, and returns its id.
func Keep(tx kv.Transaction, who match.PlayerID, g engine.Game) uint32 {
	record := g.String()
	all, _ := studies.Load(tx, kv.Named(who))
	all = slices.DeleteFunc(all, func(old string) bool { return idOf(old) == idOf(record) })
	// Take older records, newest first, for as long as they fit.
	from, size := len(all), len(record)
	for ; from > 0 && len(all)-from < MaxKept-1 && size+len(all[from-1]) <= maxKeptBytes; from-- {
		size += len(all[from-1])
	}
	studies.Save(tx, kv.Named(who), append(all[from:], record))
	return idOf(record)
}

// kept returns one of a person's records or, for the id zero, their newest.
func kept(tx kv.Transaction, who match.PlayerID, id uint32) (engine.Game, bool) {
	all, _ := studies.Load(tx, kv.Named(who))
	for _, record := range slices.Backward(all) {
		if id == 0 || idOf(record) == id {
			g, err := engine.ParseRecord(record)
			return g, err == nil
		}
	}
	return engine.Game{}, false
}
