package outbox

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// tightChat takes one call in three seconds, and can edit nothing.
type tightChat struct {
	next  time.Time
	posts atomic.Int32
}

func (c *tightChat) admit() error {
	if wait := time.Until(c.next); wait > 0 {
		return &chat.SendError{Fault: chat.Throttled, RetryAfter: wait}
	}
	c.next = time.Now().Add(3 * time.Second)
	return nil
}

func (c *tightChat) Send(context.Context, chat.Place, chat.Message) (chat.MessageID, error) {
	if err := c.admit(); err != nil {
		return "", err
	}
	c.posts.Add(1)
	return "new", nil
}

func (c *tightChat) Edit(context.Context, chat.Place, chat.MessageID, chat.Message) error {
	if err := c.admit(); err != nil {
		return err
	}
	return &chat.SendError{Fault: chat.Uneditable}
}

func (c *tightChat) Delete(context.Context, chat.Place, chat.MessageID) error { return nil }

func TestWhatCannotBeEditedIsPostedInAChatWithRoomForOneCall(t *testing.T) {
	const group chat.ID = "telegram:group"
	for name, ask := range map[string]func(*rig){
		"a board": func(r *rig) {
			table := store.Subject{Kind: tableKind, ID: 1}
			r.update(func(tx *store.Tx) {
				tx.SaveBoards(table, []store.Board{{Chat: group, Message: "old"}})
				tx.Queue(group, table, store.Edit)
			})
			r.Wake(group)
		},
		"a reply": func(r *rig) { r.Post(Reply{To: chat.Place{Chat: group}, Replaces: "old"}) },
	} {
		synctest.Test(t, func(t *testing.T) {
			sender := new(tightChat)
			r := &rig{t: t, Outbox: startOutbox(t, sender)}
			ask(r)
			if r.pass(4 * time.Second); sender.posts.Load() != 1 {
				t.Errorf("%s was posted %d times", name, sender.posts.Load())
			}
		})
	}
}
