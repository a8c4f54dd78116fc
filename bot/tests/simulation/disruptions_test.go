package simulation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mancalabot/bot/chat"
)

// disruptions is what goes wrong between events.
var disruptions = []action{
	{"delete a message", 8, (*simulator).deleteMessage},
	{"repeat an event", 12, (*simulator).repeat},
	{"block", 2, (*simulator).block},
	{"upgrade", 4, (*simulator).upgrade},
	{"crash while idle", 2, func(sim *simulator, _ *room) bool { sim.crash(); return true }},
	{"let time pass", 7, (*simulator).passTime},
	{"platform outage", 7, (*simulator).startOutage},
	{"downtime", 2, func(sim *simulator, r *room) bool { sim.crash(); return sim.passTime(r) }},
}

func (sim *simulator) passTime(*room) bool {
	sim.advance(pick(sim, []time.Duration{time.Hour, 10 * time.Hour, day, 3 * day, 3 * day, 8 * day, 85 * day, 85 * day}))
	return true
}

func (sim *simulator) deleteMessage(r *room) bool {
	screen := sim.screens.Showing(r.id())
	if len(screen) == 0 || r.guest {
		return false
	}
	m := pick(sim, screen[max(0, len(screen)-3):])
	for _, g := range sim.games {
		if slices.Contains(sim.roomsOf(g), r) && sim.trueBoard(g, r)(m.Message) {
			g.deletedAt[r] = g.Rev
		}
	}
	sim.trace = append(sim.trace, fmt.Sprintf("deleted %s in %s: %q", m.ID, r.id(), m.Text))
	sim.screens.Remove(r.id(), m.ID)
	return true
}

func (sim *simulator) repeat(r *room) bool {
	if len(r.past) == 0 {
		return false
	}
	sim.post(pick(sim, r.past[max(0, len(r.past)-8):]))
	return true
}

// block has a chat block or remove the bot. Only Telegram tells it so.
func (sim *simulator) block(r *room) bool {
	if len(r.ids) > 1 || r.guest {
		return false
	}
	r.blocked, r.wasBlocked = true, true
	if r.redelivers() {
		sim.post(sim.event(r, chat.Left, r.people[0]))
	}
	return true
}

func (sim *simulator) unblock(r *room) {
	r.blocked = false
	if r.redelivers() {
		sim.post(sim.event(r, chat.Joined, r.people[0]))
	}
}

func (sim *simulator) upgrade(r *room) bool {
	if !r.redelivers() || r.wasBlocked || len(r.ids) > 1 || !r.isGroup() {
		return false
	}
	in := sim.event(r, chat.Moved, r.people[0])
	in.MovedTo = r.id() + "-super"
	r.ids = append(r.ids, in.MovedTo)
	sim.rooms[in.MovedTo] = r
	sim.post(in)
	return true
}

// injects reports whether a fault happens now, and counts it.
func (sim *simulator) injects(name string, odds float64) bool {
	if !sim.chance(odds * sim.faultRate) {
		return false
	}
	sim.note(name)
	return true
}

// crashingContext lets the bot crash wherever it asks whether to stop, as between two commits of its jobs.
type crashingContext struct {
	context.Context
	sim *simulator
}

func (ctx crashingContext) Err() error {
	sim := ctx.sim
	if !sim.dead && sim.injects("crash during background work", 0.002) {
		sim.observe()
		sim.crash()
	}
	if sim.dead {
		return context.Canceled
	}
	return nil
}

// faultySender is a sender whose calls can fail in every way.
type faultySender struct{ *simulator }

var errDead = errors.New("the process is dead")

func (sim faultySender) call(to chat.ID, effect func() error) error {
	sim.observe()
	if sim.injects("event during a call", 0.2) {
		// An event with a route of its own would wait for this call to end.
		sim.deliverNext(func(in *request) bool { return in.Responder == nil })
	}
	switch {
	case sim.dead:
		return errDead
	case sim.injects("crash before a call", 0.015):
		sim.crash()
		return errDead
	case sim.connections[to.Platform()].callsFail, sim.injects("failed call", 0.04):
		return &chat.SendError{Fault: chat.Transient}
	case sim.injects("throttled call", 0.04):
		return &chat.SendError{Fault: chat.Throttled, RetryAfter: time.Duration(1+sim.rand.IntN(40)) * time.Second}
	case sim.rooms[to].blocked:
		return &chat.SendError{Fault: chat.Unreachable}
	}
	err := effect()
	switch {
	case sim.injects("crash after a call", 0.015):
		sim.crash()
		return errDead
	case sim.injects("lost reply", 0.04):
		return context.DeadlineExceeded
	}
	return err
}

func (sim faultySender) Send(ctx context.Context, to chat.Place, m chat.Message) (id chat.MessageID, err error) {
	r, setting := sim.rooms[to.Chat], sim.dailySetting(to.Chat)
	err = sim.call(to.Chat, func() (err error) {
		if r.id() != to.Chat {
			return &chat.SendError{Fault: chat.Relocated, MovedTo: r.id()}
		}
		if r.guest {
			return &chat.SendError{Fault: chat.Unreachable}
		}
		sim.checkMessage(r, m)
		id, err = sim.screens.Send(ctx, to, m)
		return err
	})
	if id != "" {
		sim.noteShown(r, m)
		sim.noteCall(r, m, err == nil)
		sim.noteDaily(r, id, m, setting, err == nil)
	}
	if err != nil {
		return "", err
	}
	r.posts = append(r.posts, m)
	return id, nil
}

// Edit works under a chat's old id too, as on Telegram.
func (sim faultySender) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	return sim.call(at.Chat, func() error {
		sim.checkMessage(sim.rooms[at.Chat], m)
		err := sim.screens.Edit(ctx, at, id, m)
		if err == nil {
			sim.noteShown(sim.rooms[at.Chat], m)
		}
		return err
	})
}

func (sim faultySender) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	return sim.call(at.Chat, func() error { return sim.screens.Delete(ctx, at, id) })
}
