package discord

import (
	"encoding/json"
	"testing"
)

func TestResumeNamesTheLatestEvent(t *testing.T) {
	s := &session{gateway: &gateway{Adapter: New(Config{Token: "secret"}), onReady: func() {}}}
	encode := func(p sent) string {
		data, err := json.Marshal(p)
		equal(t, err, nil)
		return string(data)
	}
	equal(t, s.greeting().Op, opIdentify)
	equal(t, encode(s.heartbeat()), `{"op":1,"d":null}`)
	for _, event := range []received{{Sequence: 1, Type: "READY", Data: []byte(`{"session_id":"abc"}`)}, {Sequence: 2, Type: "GUILD_CREATE"}} {
		_, err := s.dispatch(event, false)
		equal(t, err, nil)
	}
	equal(t, encode(s.greeting()), `{"op":6,"d":{"token":"Bot secret","session_id":"abc","seq":2}}`)
	equal(t, encode(s.heartbeat()), `{"op":1,"d":2}`)
}
