package simulation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mancalabot/bot/chat"
)

// mishaps is what goes wrong between events.
var mishaps = []deed{
	{"delete a message", 8, (*world).erase},
	{"repeat an event", 12, (*world).repeat},
	{"block", 2, (*world).block},
	{"upgrade", 4, (*world).upgrade},
	{"crash while idle", 2, func(w *world, _ *room) bool { w.crash(); return true }},
	{"let time pass", 7, (*world).passTime},
	{"platform outage", 7, (*world).cutOff},
	{"downtime", 2, func(w *world, r *room) bool { w.crash(); return w.passTime(r) }},
}

func (w *world) passTime(*room) bool {
	w.pass(pick(w, []time.Duration{time.Hour, 10 * time.Hour, day, 3 * day, 3 * day, 8 * day, 85 * day, 85 * day}))
	return true
}

func (w *world) erase(r *room) bool {
	screen := w.hall.Showing(r.id())
	if len(screen) == 0 || r.guest {
		return false
	}
	m := pick(w, screen[max(0, len(screen)-3):])
	for _, g := range w.games {
		if slices.Contains(w.roomsOf(g), r) && w.trueBoard(g, r)(m.Message) {
			g.erased[r] = g.Rev
		}
	}
	w.trace = append(w.trace, fmt.Sprintf("deleted %s in %s: %q", m.ID, r.id(), m.Text))
	w.hall.Remove(r.id(), m.ID)
	return true
}

func (w *world) repeat(r *room) bool {
	if len(r.past) == 0 {
		return false
	}
	w.post(pick(w, r.past[max(0, len(r.past)-8):]))
	return true
}

// block shuts the bot out. Only the platform that redelivers tells it so.
func (w *world) block(r *room) bool {
	if len(r.ids) > 1 || r.guest {
		return false
	}
	r.blocked, r.wasBlocked = true, true
	if r.redelivers() {
		w.post(w.event(r, chat.Left, r.people[0]))
	}
	return true
}

func (w *world) unblock(r *room) {
	r.blocked = false
	if r.redelivers() {
		w.post(w.event(r, chat.Joined, r.people[0]))
	}
}

func (w *world) upgrade(r *room) bool {
	if !r.redelivers() || r.wasBlocked || len(r.ids) > 1 || !r.isGroup() {
		return false
	}
	in := w.event(r, chat.Moved, r.people[0])
	in.MovedTo = r.id() + "-super"
	r.ids = append(r.ids, in.MovedTo)
	w.rooms[in.MovedTo] = r
	w.post(in)
	return true
}

// injects reports whether a fault happens now, and counts it.
func (w *world) injects(name string, odds float64) bool {
	if !w.chance(odds * w.faultRate) {
		return false
	}
	w.note(name)
	return true
}

// crashingContext lets the bot crash wherever it asks whether to stop, as between two commits of its jobs.
type crashingContext struct {
	context.Context
	w *world
}

func (ctx crashingContext) Err() error {
	w := ctx.w
	if !w.dead && w.injects("crash during background work", 0.002) {
		w.observe()
		w.crash()
	}
	if w.dead {
		return context.Canceled
	}
	return nil
}

// faultySender is a sender whose calls can fail in every way.
type faultySender struct{ *world }

var errDead = errors.New("the process is dead")

func (w faultySender) call(to chat.ID, effect func() error) error {
	w.observe()
	if w.injects("event during a call", 0.2) {
		// An event with a route of its own would wait for this call to end.
		w.deliverNext(func(in *intent) bool { return in.Via == nil })
	}
	switch {
	case w.dead:
		return errDead
	case w.injects("crash before a call", 0.015):
		w.crash()
		return errDead
	case w.links[to.Platform()].mute, w.injects("failed call", 0.04):
		return &chat.SendError{Fault: chat.Transient}
	case w.injects("throttled call", 0.04):
		return &chat.SendError{Fault: chat.Throttled, RetryAfter: time.Duration(1+w.rand.IntN(40)) * time.Second}
	case w.rooms[to].blocked:
		return &chat.SendError{Fault: chat.Unreachable}
	}
	err := effect()
	switch {
	case w.injects("crash after a call", 0.015):
		w.crash()
		return errDead
	case w.injects("lost reply", 0.04):
		return context.DeadlineExceeded
	}
	return err
}

func (w faultySender) Send(ctx context.Context, to chat.Place, m chat.Message) (id chat.MessageID, err error) {
	r, setting := w.rooms[to.Chat], w.dailySetting(to.Chat)
	err = w.call(to.Chat, func() (err error) {
		if r.id() != to.Chat {
			return &chat.SendError{Fault: chat.Relocated, MovedTo: r.id()}
		}
		if r.guest {
			return &chat.SendError{Fault: chat.Unreachable}
		}
		w.checkMessage(r, m)
		id, err = w.hall.Send(ctx, to, m)
		return err
	})
	if id != "" {
		w.noteShown(r, m)
		w.noteCall(r, m, err == nil)
		w.noteDaily(r, id, m, setting, err == nil)
	}
	if err != nil {
		return "", err
	}
	r.posts = append(r.posts, m)
	return id, nil
}

// Edit works under a chat's old id too, as on Telegram.
func (w faultySender) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	return w.call(at.Chat, func() error {
		w.checkMessage(w.rooms[at.Chat], m)
		err := w.hall.Edit(ctx, at, id, m)
		if err == nil {
			w.noteShown(w.rooms[at.Chat], m)
		}
		return err
	})
}

func (w faultySender) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	return w.call(at.Chat, func() error { return w.hall.Delete(ctx, at, id) })
}
