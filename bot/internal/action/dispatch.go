package action

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/outbox"
	"mancalabot/bot/internal/play"
	"mancalabot/bot/internal/throttle"
)

// Dispatcher runs each event's handler in one transaction, and then sends what it
// has to say. It is safe for concurrent use.
type Dispatcher struct {
	*Services
	Games  *play.Games
	Outbox *outbox.Outbox
	// Commands limits each person's commands and presses.
	Commands *throttle.Throttle
	Log      *slog.Logger

	// Failures counts the events that could not be stored, and Limited those that came too fast.
	Failures, Limited atomic.Uint64
}

// outcome is a request that has been handled.
type outcome struct {
	*Request
	play.Effects
	// repeated marks an event that had been handled before.
	repeated bool
	// rankNeeded means that nothing was done, since the handler must first know whether an admin asks.
	rankNeeded bool
}

// Dispatch handles one event. If that cannot be stored, its sender is told so.
func (d *Dispatcher) Dispatch(ctx context.Context, ev chat.Event) chat.Answer {
	if ev.Kind == chat.Inline {
		return chat.Answer{Cards: d.Registry.Cards(d.newRequest(ev))}
	}
	if ev.Kind == chat.Completing {
		return chat.Answer{Suggestions: d.suggest(ev)}
	}
	h, ok := d.Registry.route(ev)
	if ok {
		h, ok = d.limit(ev, h)
	}
	if !ok {
		return chat.Answer{}
	}
	d.Computer.SlowDown()
	arrived := d.Games.Clock()
	out, err := d.transact(ev, unchecked, h)
	if out.rankNeeded {
		out, err = d.transact(ev, d.rankOf(ctx, ev), h)
	}
	if err != nil {
		d.Log.Error("event not stored", "event", ev.ID, "chat", ev.Chat, "err", err)
		d.Failures.Add(1)
		out = outcome{Request: d.newRequest(ev)}
		out.Tell(out.Voice.Say("refuse.not_saved"))
	}
	if ev.Stored != nil {
		ev.Stored()
	}
	return d.respond(ctx, out, arrived)
}

func (d *Dispatcher) newRequest(ev chat.Event) *Request {
	r := &Request{Services: d.Services, Event: ev, Can: ev.Can(), Who: Player(ev.From), Now: d.Games.Now()}
	r.UseChat(r.Chat)
	return r
}

func (d *Dispatcher) transact(ev chat.Event, rank rank, h handler) (out outcome, err error) {
	run := func(tx *play.Tx) error {
		out = outcome{Request: d.newRequest(ev)}
		out.Tx, out.Now, out.rank = tx, tx.Now, rank
		out.UseChat(tx.Chat(ev.Chat))
		err := tx.Attempt(func() error { return out.run(h) })
		if out.rankNeeded = errors.Is(err, errRankNeeded); out.rankNeeded {
			return nil
		}
		why, refused := Reason(err)
		if !refused {
			return err
		}
		out.output = output{}
		out.Tell(why)
		// A refused event is remembered too: repeated later, it might be allowed.
		out.begin(h)
		return nil
	}
	if h.readOnly {
		err = d.Games.View(run)
		return out, err
	}
	from := play.Origin{Chat: ev.Chat, Typed: ev.Kind == chat.Said, Pressed: ev.Kind == chat.Pressed, CanReply: ev.Via != nil, Class: classOf(ev)}
	effects, err := d.Games.Update(from, run)
	out.Effects = effects
	out.rankNeeded = out.rankNeeded && err == nil
	return out, err
}

func (out *outcome) run(h handler) error {
	if out.begin(h); out.repeated {
		return nil
	}
	return h.run(out.Request)
}

// begin remembers an event that may write, and lets deliveries to its chat go on.
func (out *outcome) begin(h handler) {
	if h.readOnly {
		return
	}
	if out.repeated = !out.Tx.FirstTime(out.Event.ID); !out.repeated {
		out.Tx.Unpark(out.Event.Chat)
	}
}

func classOf(ev chat.Event) outbox.Class {
	if ev.Late {
		return outbox.Background
	}
	return outbox.Live
}
