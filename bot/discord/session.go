package discord

import (
	"cmp"
	"encoding/json"
	"fmt"
	"runtime"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"
)

// session is one shard's gateway session, which can outlast many connections.
type session struct {
	*gateway
	shard, shards int
	url           string // where to identify

	ready    *readyEvent  // nil before READY
	sequence atomic.Int64 // of the latest event
}

// readyEvent is the gateway's answer to an identify.
type readyEvent struct {
	User        account
	Application struct{ ID string }
	SessionID   string `json:"session_id"`
	ResumeURL   string `json:"resume_gateway_url"`
}

type identifyData struct {
	Token      string `json:"token"`
	Properties struct {
		OS      string `json:"os"`
		Browser string `json:"browser"`
		Device  string `json:"device"`
	} `json:"properties"`
	Shard   [2]int           `json:"shard"`
	Intents discordgo.Intent `json:"intents"` // interactions need none
}

type resumeData struct {
	Token     string `json:"token"`
	SessionID string `json:"session_id"`
	Sequence  int64  `json:"seq"`
}

// address is where to dial next.
func (s *session) address() string {
	if s.ready == nil {
		return s.url
	}
	return cmp.Or(s.ready.ResumeURL, s.url)
}

// greeting is the answer to hello: a resume, or an identify if there is nothing to resume.
func (s *session) greeting() sent {
	token := "Bot " + s.rest.token
	if s.ready != nil {
		return sent{opResume, resumeData{token, s.ready.SessionID, s.sequence.Load()}}
	}
	data := identifyData{Token: token, Shard: [2]int{s.shard, s.shards}}
	data.Properties.OS, data.Properties.Browser, data.Properties.Device = runtime.GOOS, "mancalabot", "mancalabot"
	return sent{opIdentify, data}
}

func (s *session) heartbeat() sent {
	if sequence := s.sequence.Load(); sequence > 0 {
		return sent{opHeartbeat, sequence}
	}
	return sent{Op: opHeartbeat}
}

// dispatch takes an event, and reports whether it ends the handshake. It must not block.
func (s *session) dispatch(event received, replayed bool) (established bool, err error) {
	s.sequence.Store(event.Sequence)
	switch event.Type {
	case "INTERACTION_CREATE":
		if self := s.self.Load(); self != nil {
			s.inbox.accept(*self, event.Data, replayed)
		}
	case "READY":
		var ready readyEvent
		if err := json.Unmarshal(event.Data, &ready); err != nil {
			return false, fmt.Errorf("reading READY: %w", err)
		}
		s.ready = &ready
		s.self.Store(&identity{app: ready.Application.ID, bot: ready.User.ID, name: ready.User.Username})
		s.onReady()
		return true, nil
	case "RESUMED":
		return true, nil
	}
	return false, nil
}
