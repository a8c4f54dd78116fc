package outbox

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/chat"
)

// respond delivers a new board as the answer to an event that has its own route.
func (r *rig) respond(in chat.ID) {
	show := Request{Chat: in, Subject: r.addGame(in)}
	defer r.Hold(show)()
	r.Respond(r.t.Context(), chat.Event{Place: chat.Place{Chat: in}, Responder: r}, []Request{show}, nil, false)
}

func TestASuccessByAnEventsResponderResetsTheWait(t *testing.T) {
	const channel chat.ID = "discord:channel"
	var failing atomic.Bool
	answer := func(context.Context, chat.ID, int) error {
		if failing.Load() {
			return errors.New("502")
		}
		return nil
	}
	bubble(t, answer, func(r *rig) {
		for n := range 13 {
			synctest.Wait()
			failing.Store(n%2 == 0)
			r.respond(channel)
		}
		r.mu.Lock()
		clear(r.calls)
		r.mu.Unlock()
		failing.Store(false)
		r.pass(time.Hour)
		r.wantCalls(channel, 1)
	})
}
