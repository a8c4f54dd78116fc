package telegram

import (
	"context"
	"fmt"
	"io"
	"maps"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"mancalabot/bot/chat"
)

// ownOrderWait is how long a person's event waits for the admin check of their previous event,
// so that a challenge follows the setting sent just before it. Most checks take less.
const ownOrderWait = 250 * time.Millisecond

// dispatcher hands events to the core: those of different chats at once, and each
// of one chat when the one before it is released.
type dispatcher struct {
	*Adapter
	handler  chat.Handler
	answers  *answerer
	admins   *admins
	upgrades *upgrades
	// Failed events are tried again until polling ends. They are handled under work, which outlasts it.
	polling, work context.Context
	running       sync.WaitGroup
	// last has each chat's newest job, until that is released.
	last map[chat.ID]*job
	// lastOwn has each person's newest job in a chat, until that is stored.
	lastOwn map[groupMember]*job
}

// start sets jobs going, and does not wait. Only the poller calls it.
func (d *dispatcher) start(jobs []*job) {
	maps.DeleteFunc(d.last, func(_ chat.ID, j *job) bool { return j.released.isSet() })
	maps.DeleteFunc(d.lastOwn, func(_ groupMember, j *job) bool { return j.stored.isSet() })
	for _, j := range jobs {
		j.join = d.upgrades.observe(j)
		if j.released.isSet() {
			d.answers.queue(j, chat.Answer{})
			continue
		}
		chats := []chat.ID{j.event.Chat}
		if j.event.Kind == chat.Moved {
			// A group and the supergroup that it becomes are one conversation.
			chats = append(chats, j.event.MovedTo)
		}
		var earlier []*job
		for _, id := range chats {
			if last := d.last[id]; last != nil && last != j {
				earlier = append(earlier, last)
			}
			d.last[id] = j
		}
		own := d.lastOwn[j.sender()]
		d.lastOwn[j.sender()] = j
		d.running.Go(func() {
			if own != nil {
				ctx, cancel := context.WithTimeout(d.work, ownOrderWait)
				own.stored.wait(ctx)
				cancel()
			}
			if d.run(j, earlier) {
				j.markStored()
			} else {
				j.abandoned.set()
			}
		})
	}
}

// run handles j after the earlier jobs, and reports whether it succeeded before polling ended.
func (d *dispatcher) run(j *job, earlier []*job) bool {
	for _, e := range earlier {
		if !e.reaches(e.released) {
			return false
		}
	}
	if j.join != nil {
		// If polling ends first, the next start is sent the join again.
		if upgrade := j.join.isUpgrade(d.polling); upgrade || d.polling.Err() != nil {
			return upgrade
		}
	}
	ev := j.event
	ev.Thread = d.threadOf(d.work, j)
	ev.IsAdmin, ev.Stored = d.admins.check(j), j.markStored
	if file := j.Message.sentFile(); file != nil {
		ev.Upload = &chat.Upload{Size: file.Size, Open: func(ctx context.Context) (io.ReadCloser, error) { return d.api.download(ctx, file.ID) }}
	}
	reply, err := d.handle(j.ID, ev)
	d.answers.queue(j, reply)
	for wait := newBackoff(maxHandlerWait); err != nil && !j.stored.isSet(); _, err = d.handle(j.ID, ev) {
		d.log.Error("an event failed and will be tried again", "update", j.ID, "chat", ev.Chat, "err", err)
		if d.sleep(d.polling, wait.Next()); d.polling.Err() != nil {
			return false
		}
	}
	return true
}

func (d *dispatcher) handle(update int64, ev chat.Event) (reply chat.Answer, err error) {
	d.recovering(update, func() { reply, err = d.handler.Handle(d.work, ev) })
	return reply, err
}

// recovering runs f and logs any panic, so that only that update is lost.
func (a *Adapter) recovering(id int64, f func()) {
	defer func() {
		r := recover()
		if r == nil {
			return
		}
		// Any other value might quote a message.
		cause := fmt.Sprintf("%T", r)
		if err, ok := r.(runtime.Error); ok {
			cause = err.Error()
		}
		a.log.Error("skipping an update after a panic", "update", id, "panic", cause, "stack", string(debug.Stack()))
	}()
	f()
}
