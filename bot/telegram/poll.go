package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

const (
	pollTimeout    = 50 * time.Second
	confirmTimeout = 2 * time.Second
)

// poller is the state of one Run.
type poller struct {
	*Adapter
	handler chat.Handler
	answers chan queryAnswer
	// offset confirms every update below it when it is next sent.
	offset int64
	// handledEarly holds the events that were handled though an earlier one failed.
	// They will be fetched again, and must then be skipped.
	handledEarly map[chat.EventID]bool
}

// job is one update of a batch.
type job struct {
	update
	event chat.Event
	done  bool
}

// run polls until ctx ends. Events are handled under work, which outlasts it.
func (p *poller) run(ctx, work context.Context) error {
	outage, failing := newBackoff(maxOutageWait), newBackoff(maxHandlerWait)
	for ctx.Err() == nil {
		// After an outage a short poll shows at once that it is over.
		timeout := time.Duration(0)
		if p.Connected() {
			timeout = pollTimeout
		}
		batch, err := p.fetch(ctx, timeout)
		switch {
		case ctx.Err() != nil:
			return nil //nolint:nilerr // being told to stop is no failure
		case errorCode(err) == 401:
			return errToken
		case err != nil:
			p.connected.Store(false)
			p.logOutageAndWait(ctx, outage, err)
			continue
		}
		// A second process with this token makes only long polls fail, so only
		// a long poll that succeeds resets the back-off.
		if p.connected.Swap(true) {
			outage.Reset()
		} else {
			p.log.Info("reconnected")
		}

		jobs := p.decode(batch)
		p.dispatch(work, jobs)
		if p.advanceOffset(jobs) {
			failing.Reset()
		} else {
			p.sleep(ctx, failing.Next())
		}
	}
	p.confirm(work)
	return nil
}

func (p *poller) fetch(ctx context.Context, timeout time.Duration) ([]json.RawMessage, error) {
	var batch []json.RawMessage
	err := p.api.call(ctx, "getUpdates", tgbotapi.Params{
		"offset":  strconv.FormatInt(p.offset, 10),
		"timeout": strconv.Itoa(int(timeout.Seconds())),
		// Telegram remembers the last list it was given, by any program.
		"allowed_updates": `["message","callback_query","inline_query","my_chat_member"]`,
	}, &batch)
	return batch, err
}

// confirm tells Telegram that the last batch is handled, so that the next start skips it.
func (p *poller) confirm(ctx context.Context) {
	if p.offset == 0 || len(p.handledEarly) > 0 || !p.Connected() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, confirmTimeout)
	defer cancel()
	if _, err := p.fetch(ctx, 0); err != nil {
		p.log.Debug("the last updates stay unconfirmed", "err", err)
	}
}

// decode returns a job for each update. Those that need no handling are done.
func (p *poller) decode(batch []json.RawMessage) []job {
	jobs, me := make([]job, len(batch)), p.me.Load()
	for i, raw := range batch {
		j := &jobs[i]
		wanted := false
		// A field of the wrong type still leaves the ids decoded.
		if err := json.Unmarshal(raw, &j.update); err != nil {
			p.log.Warn("skipping an update that cannot be read", "update", j.ID, "err", err)
		} else {
			p.recovering(j.ID, func() { j.event, wanted = j.toEvent(me) })
		}
		if !wanted {
			p.acknowledge(j.update, chat.Answer{})
		}
		j.done = !wanted || p.handledEarly[j.event.ID]
	}
	return jobs
}

// dispatch handles chats concurrently, and the events of each in order. A chat stops
// at its first failure.
func (p *poller) dispatch(ctx context.Context, jobs []job) {
	// A group and the supergroup that it becomes are one conversation.
	formerly := map[chat.ID]chat.ID{}
	for i := range jobs {
		if ev := &jobs[i].event; ev.Kind == chat.Moved {
			formerly[ev.MovedTo] = ev.Chat
		}
	}
	byChat := map[chat.ID][]*job{}
	for i := range jobs {
		if j := &jobs[i]; !j.done {
			id := cmp.Or(formerly[j.event.Chat], j.event.Chat)
			byChat[id] = append(byChat[id], j)
		}
	}
	var wg sync.WaitGroup
	for _, queue := range byChat {
		wg.Go(func() {
			for _, j := range queue {
				if j.done = p.handle(ctx, j); !j.done {
					return
				}
			}
		})
	}
	wg.Wait()
}

// handle reports whether Telegram may forget the update.
func (p *poller) handle(ctx context.Context, j *job) bool {
	var (
		reply chat.Answer
		err   error
	)
	j.event.IsAdmin = p.adminCheck(j)
	p.recovering(j.ID, func() { reply, err = p.handler.Handle(ctx, j.event) })
	p.acknowledge(j.update, reply)
	if err != nil {
		p.log.Error("an event failed and will be tried again", "update", j.ID, "chat", j.event.Chat, "err", err)
	}
	return err == nil
}

// recovering runs f and logs any panic, so that only that update is lost.
func (p *poller) recovering(id int64, f func()) {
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
		p.log.Error("skipping an update after a panic", "update", id, "panic", cause, "stack", string(debug.Stack()))
	}()
	f()
}

// advanceOffset moves the offset up to the first job that is not done, and reports
// whether there was none.
func (p *poller) advanceOffset(jobs []job) bool {
	// Ids restart, perhaps lower, after a quiet week. The fetch has confirmed all
	// below the old offset, so keeping it could only confirm something unseen.
	p.offset = 0
	for i := range jobs {
		if !jobs[i].done {
			p.offset = jobs[i].ID
			p.markHandledEarly(jobs[i:])
			return false
		}
		if jobs[i].ID != 0 {
			p.offset = jobs[i].ID + 1
		}
		delete(p.handledEarly, jobs[i].event.ID)
	}
	if len(jobs) == 0 {
		clear(p.handledEarly)
	}
	return len(jobs) == 0 || p.offset != 0
}

func (p *poller) markHandledEarly(jobs []job) {
	if p.handledEarly == nil {
		p.handledEarly = map[chat.EventID]bool{}
	}
	for i := range jobs {
		if j := &jobs[i]; j.done && j.event.ID != "" {
			p.handledEarly[j.event.ID] = true
		}
	}
}
