package store

import (
	"hash/crc32"
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// So many records are kept for one person, in so many bytes. Another pushes out the oldest.
const (
	MaxStudies    = 20
	maxStudyBytes = 256 << 10
)

var studies = &kv.Kind[[]string]{Bucket: "studies"}

// StudyID identifies one of a person's records. It is never zero.
type StudyID uint32

// studyID is derived from the record, so that an old button can only open what it did.
func studyID(record string) StudyID { return StudyID(max(1, crc32.ChecksumIEEE([]byte(record)))) }

// KeepStudy stores a record that a person is studying, as their newest.
func (tx *Tx) KeepStudy(who match.PlayerID, g engine.Game) StudyID {
	record := g.String()
	kept, _ := studies.Load(tx, kv.Named(who))
	kept = slices.DeleteFunc(kept, func(old string) bool { return studyID(old) == studyID(record) })
	from, size := len(kept), len(record)
	for ; from > 0 && len(kept)-from < MaxStudies-1 && size+len(kept[from-1]) <= maxStudyBytes; from-- {
		size += len(kept[from-1])
	}
	studies.Save(tx, kv.Named(who), append(kept[from:], record))
	return studyID(record)
}

// Study returns one of a person's records or, for the id zero, their newest.
func (tx *Tx) Study(who match.PlayerID, id StudyID) (engine.Game, bool) {
	kept, _ := studies.Load(tx, kv.Named(who))
	for _, record := range slices.Backward(kept) {
		if id == 0 || studyID(record) == id {
			g, err := engine.ParseRecord(record)
			return g, err == nil
		}
	}
	return engine.Game{}, false
}
