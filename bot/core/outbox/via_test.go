package outbox

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// answerVia delivers a new board as the answer to an event that has its own route.
func (r *rig) answerVia(in chat.ID) {
	var id match.ID
	err := r.Store.Update(func(tx *store.Tx) error {
		id = tx.AddGame(store.Game{Match: match.Match{Stage: match.Choosing, Changed: r.start}, Boards: []store.Board{{Chat: in}}}).ID
		tx.Queue(in, store.GameSubject(id), store.Post)
		return nil
	})
	if err != nil {
		r.t.Fatal(err)
	}
	show := Request{Chat: in, Subject: store.GameSubject(id)}
	defer r.Hold(show)()
	r.AnswerVia(r.t.Context(), chat.Event{Place: chat.Place{Chat: in}, Responder: r}, []Request{show}, nil, false)
}

func TestASuccessByAnEventsRouteResetsTheWait(t *testing.T) {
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
			r.answerVia(channel)
		}
		r.mu.Lock()
		clear(r.calls)
		r.mu.Unlock()
		failing.Store(false)
		r.pass(time.Hour)
		r.wantCalls(channel, 1)
	})
}
