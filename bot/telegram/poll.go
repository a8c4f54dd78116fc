package telegram

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"strconv"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
)

const (
	pollTimeout    = 50 * time.Second
	confirmTimeout = 2 * time.Second
	// repeatGap is the least time between polls with one offset. Telegram answers a
	// repeat within half a second with one update only, which is the one already seen.
	repeatGap = 600 * time.Millisecond
	// emptyGap slows the polls of a server that answers at once with nothing.
	emptyGap = 250 * time.Millisecond
)

// poller fetches updates, and confirms each once it and all before it are released.
type poller struct {
	*Adapter
	dispatcher *dispatcher
	backlog    backlog
	// batch has the jobs of the latest poll, and sent is that poll's offset.
	batch []*job
	sent  int64
	// unconfirmed has the jobs whose updates may be fetched again.
	unconfirmed map[jobKey]*job
}

// jobKey has the event's id because Telegram can reuse an update's.
type jobKey struct {
	update int64
	event  chat.EventID
}

// run polls until ctx ends or the token is refused.
func (p *poller) run(ctx context.Context) error {
	retry, sinceOutage := newBackoff(maxOutageWait), 0
	for ctx.Err() == nil {
		began, previous := time.Now(), p.sent
		poll, err := p.poll(ctx)
		updates := poll.updates
		switch {
		case ctx.Err() != nil:
			return nil //nolint:nilerr // being told to stop is no failure
		case errors.Is(err, errEndedEarly):
			continue
		case errorCode(err) == 401:
			return errToken
		case err != nil:
			p.events.Lost()
			p.connected.Store(false)
			p.logOutageAndWait(ctx, retry, err)
			sinceOutage = 0
			continue
		}
		// A second process with this token makes only long polls fail, so only
		// a long poll that succeeds resets the back-off.
		if !p.connected.Swap(true) {
			p.log.Info("reconnected")
		} else if poll.long {
			retry.Reset()
		}
		// The first poll after an outage may be a repeat, and bring one update of many.
		if sinceOutage++; sinceOutage <= 2 && p.backlog == 0 && len(updates) == maxBatch {
			p.backlog = p.measureBacklog(ctx)
		}

		p.accept(updates)
		handled := p.awaitRelease(ctx)
		// More may be waiting behind a full batch, or behind the one update that a repeated poll is given.
		if handled && len(updates) < maxBatch && (len(updates) != 1 || p.sent != previous) {
			p.events.Heard(poll.asOf)
		}
		if len(updates) == 0 && poll.long {
			backoff.Sleep(ctx, emptyGap-time.Since(began))
		}
	}
	return nil
}

// polled is Telegram's answer to a poll, and a time up to which that is complete.
type polled struct {
	updates []json.RawMessage
	asOf    time.Time
	long    bool
}

var errEndedEarly = errors.New("the long poll was ended for a short one")

// poll waits for updates, unless an outage or [Adapter.CatchUp] calls for an answer at once.
func (p *poller) poll(ctx context.Context) (polled, error) {
	long, end := context.WithCancel(ctx)
	defer end()
	p.endPoll.Store(&end)
	if asked := p.now(); p.events.Awaited() {
		updates, err := p.fetch(ctx, 0)
		return polled{updates: updates, asOf: asked}, err
	}
	updates, err := p.fetch(long, pollTimeout)
	answered := p.now()
	if long.Err() != nil {
		return polled{}, errEndedEarly
	}
	return polled{updates, answered, true}, err
}

func (p *poller) fetch(ctx context.Context, timeout time.Duration) ([]json.RawMessage, error) {
	p.sent = p.offset()
	var updates []json.RawMessage
	err := p.api.call(ctx, "getUpdates", tgbotapi.Params{
		"offset":  strconv.FormatInt(p.sent, 10),
		"timeout": strconv.Itoa(int(timeout.Seconds())),
		// Telegram remembers the last list it was given, by any program.
		"allowed_updates": `["message","callback_query","inline_query","my_chat_member"]`,
	}, &updates)
	return updates, err
}

// offset returns the id below which every update may be confirmed. It follows the
// latest batch alone: ids restart, perhaps lower, after a quiet week, and an older
// offset could then confirm something unseen.
func (p *poller) offset() (offset int64) {
	for _, j := range p.batch {
		if !j.released.isSet() {
			return j.ID
		}
		if j.ID != 0 {
			offset = j.ID + 1
		}
	}
	return offset
}

// accept makes updates the latest batch, and starts a job for each that is new.
func (p *poller) accept(updates []json.RawMessage) {
	maps.DeleteFunc(p.unconfirmed, func(key jobKey, _ *job) bool { return key.update < p.sent || len(updates) == 0 })
	p.batch = make([]*job, len(updates))
	var fresh []*job
	for i, raw := range updates {
		j := p.decode(raw)
		key := jobKey{j.ID, j.event.ID}
		if p.unconfirmed[key] == nil {
			p.unconfirmed[key] = j
			fresh = append(fresh, j)
		}
		p.batch[i] = p.unconfirmed[key]
	}
	p.backlog.markLate(fresh, p.now())
	p.dispatcher.start(fresh)
}

// decode returns the job for an update. One that needs no handling is released.
func (p *poller) decode(raw json.RawMessage) *job {
	j, wanted := newJob(), false
	// A field of the wrong type still leaves the ids decoded.
	if err := json.Unmarshal(raw, &j.update); err != nil {
		p.log.Warn("skipping an update that cannot be read", "update", j.ID, "err", err)
	} else {
		p.recovering(j.ID, func() { j.event, wanted = j.toEvent(p.me.Load()) })
	}
	if !wanted {
		j.released.set()
	}
	return j
}

// awaitRelease returns true when the whole batch can be confirmed, or else false after
// repeatGap, to fetch what has arrived behind the update that cannot.
func (p *poller) awaitRelease(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, repeatGap)
	defer cancel()
	for _, j := range p.batch {
		j.released.wait(ctx)
	}
	if len(p.batch) > 0 && p.offset() == 0 { // the updates have no ids, and will come again
		<-ctx.Done()
	}
	return ctx.Err() == nil
}

// confirm tells Telegram what has been handled since the last poll, so that the next start skips it.
func (p *poller) confirm(ctx context.Context) {
	if offset := p.offset(); offset == 0 || offset == p.sent || !p.Connected() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, confirmTimeout)
	defer cancel()
	if _, err := p.fetch(ctx, 0); err != nil {
		p.log.Debug("the last updates stay unconfirmed", "err", err)
	}
}
