package action

import (
	"context"
	"log/slog"
	"sync/atomic"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/outbox"
	"mancalabot/bot/internal/play"
	"mancalabot/bot/internal/throttle"
	"mancalabot/render"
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
}

// Dispatch handles one event. If that cannot be stored, its sender is told so.
func (d *Dispatcher) Dispatch(ctx context.Context, ev chat.Event) chat.Answer {
	if ev.Kind == chat.Inline {
		return chat.Answer{Cards: d.Registry.Cards(d.newRequest(ev))}
	}
	h, ok := d.Registry.route(ev)
	if ok {
		h, ok = d.limit(ev, h)
	}
	if !ok {
		return chat.Answer{}
	}
	d.Computer.SlowDown()
	rank := member
	if h.checksAdmin {
		rank = d.rankOf(ctx, ev)
	}
	out, err := d.transact(ev, rank, h)
	if err != nil {
		d.Log.Error("event not stored", "event", ev.ID, "chat", ev.Chat, "err", err)
		d.Failures.Add(1)
		out = outcome{Request: d.newRequest(ev)}
		out.Tell(out.Voice.Say("refuse.not_saved"))
	}
	return d.respond(ctx, out)
}

func (d *Dispatcher) newRequest(ev chat.Event) *Request {
	r := &Request{Services: d.Services, Event: ev, Can: ev.Can(), Who: Player(ev.From), Now: d.Games.Now()}
	r.UseChat(r.Chat)
	return r
}

func (d *Dispatcher) transact(ev chat.Event, rank rank, h handler) (out outcome, err error) {
	run := func(tx *play.Tx) error {
		r := d.newRequest(ev)
		r.Tx, r.Now, r.rank = tx, tx.Now, rank
		r.UseChat(tx.Chat(ev.Chat))
		// A refused event is remembered too: repeated later, it might be allowed.
		if out = (outcome{Request: r, repeated: !h.readOnly && !tx.FirstTime(ev.ID)}); out.repeated {
			return nil
		}
		if !h.readOnly {
			tx.Unpark(ev.Chat)
		}
		err := tx.Attempt(func() error { return h.run(r) })
		if why, refused := Reason(err); refused {
			r.output = output{}
			r.Tell(why)
			return nil
		}
		return err
	}
	if h.readOnly {
		err = d.Games.View(run)
		return out, err
	}
	from := play.Origin{Chat: ev.Chat, Typed: ev.Kind == chat.Said, Pressed: ev.Kind == chat.Pressed, CanReply: ev.Via != nil}
	effects, err := d.Games.Update(from, run)
	out.Effects = effects
	return out, err
}

// respond sets going whatever a committed request has to say.
func (d *Dispatcher) respond(ctx context.Context, out outcome) chat.Answer {
	r, ev := out.Request, out.Event
	if r.Chat.Lacking != "" && ev.From.ID != "" {
		// It comes first in a notice, which a platform may cut short.
		r.Tell(render.Join(" ", r.Voice.Say("lacking", render.Word("Permission", r.Chat.Lacking)), r.notice))
	}
	d.Outbox.Wake(out.Chats...)
	d.Outbox.Post(r.posts...)
	if ev.Kind == chat.Left || ev.Kind == chat.Moved {
		return chat.Answer{}
	}
	// The board waits for the computer's reply, so that the two moves cost one message.
	boardWaits := false
	for _, id := range out.ComputerToMove {
		if ev.Via == nil {
			boardWaits = d.Computer.PlayInBackground(id, ev.Chat)
			continue
		}
		chats := d.Computer.Play(ctx, id)
		defer d.Outbox.Wake(chats...) // the event's own route goes first
	}
	if boardWaits && len(r.replies) == 0 {
		return chat.Answer{Notice: r.notice}
	}
	answered := d.Outbox.Answer(ctx, ev, r.replies)
	if ev.Via != nil && ev.Kind == chat.Said && !answered && !out.repeated {
		// The platform shows an error unless a command gets some answer.
		word := r.Voice.Say("done")
		if len(r.replies) > 0 {
			word = r.Voice.Say("apology.unsent")
		}
		r.replies = nil
		r.Tell(word)
		d.Outbox.Answer(ctx, ev, r.replies)
	}
	return chat.Answer{Notice: r.notice}
}
