package store

import (
	"bytes"
	"errors"

	"mancalabot/bot/chat"
	"mancalabot/store/kv"
)

// rememberedEvents is how many event ids are kept. A platform repeats only the
// few that it has not had confirmed.
const rememberedEvents = 20_000

// events is the set of remembered ids, and eventLog lists them in order.
var (
	events = &kv.Kind[string]{Bucket: "events", Required: true, Decode: func(_ kv.Key, data []byte) (string, error) {
		if len(data) > 0 {
			return "", errors.New("it has a value")
		}
		return "", nil
	}}
	eventLog = &kv.Kind[string]{Bucket: "event_log", Noun: "event", Required: true, Decode: func(_ kv.Key, data []byte) (string, error) {
		return kv.Key(data).FirstName(), nil
	}}
)

// RememberEvent remembers an event, and reports whether it was new.
func (tx *Tx) RememberEvent(id chat.EventID) bool {
	k := kv.Named(id)
	if tx.kv.Get(events.Bucket, k) != nil {
		return false
	}
	tx.kv.Merge(func(tx *kv.Tx) {
		n := tx.NextNumber(eventLog.Bucket)
		tx.Put(events.Bucket, k, []byte{})
		tx.Put(eventLog.Bucket, kv.Numbered(n), k)
		if n > rememberedEvents {
			oldest := kv.Numbered(n - rememberedEvents)
			tx.Delete(events.Bucket, bytes.Clone(tx.Get(eventLog.Bucket, oldest)))
			tx.Delete(eventLog.Bucket, oldest)
		}
	})
	return true
}
