package action

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/throttle"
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
	// fetches counts the files being fetched.
	fetches atomic.Int32
	// reading is held while a file is read, which can take many times its size in memory.
	reading sync.Mutex
	// files shares out the fetching of files, and slowReplies the work of [Request.FinishWith].
	files, slowReplies throttle.Shares[string]
}

// outcome is a request that has been handled.
type outcome struct {
	*Request
	play.Effects
	// repeated marks an event that had been handled before.
	repeated, refused bool
	// needs is errRankNeeded or errWriteNeeded if nothing was done for want of that.
	needs error
	// newPrompt is what the chat's prompt is to become, if it changes.
	newPrompt *Prompt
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
	if h.withFile != nil {
		// No other event waits for a fetch.
		if ev.Stored != nil {
			ev.Stored()
			ev.Stored = nil
		}
		h = d.fetch(ctx, ev, h)
	}
	d.Computer.SlowDown()
	arrived := d.Games.Clock()
	out, err := d.runHandler(ctx, ev, h)
	if err != nil {
		d.Log.Error("event not stored", "event", ev.ID, "chat", ev.Chat, "err", err)
		d.Failures.Add(1)
		out = outcome{Request: d.newRequest(ev)}
		out.Tell(out.Voice.Say("refuse.not_saved"))
	}
	d.noteAfter(out)
	if ev.Stored != nil {
		ev.Stored()
	}
	return d.respond(ctx, out, arrived)
}

func (d *Dispatcher) newRequest(ev chat.Event) *Request {
	r := &Request{Services: d.Services, dispatcher: d, Event: ev, Can: ev.Can(), Who: Player(ev.From), Now: d.Games.Now()}
	r.SetChat(r.Chat)
	return r
}

// runHandler runs h, and again each time that it stops for want of a write transaction or of its sender's rank.
func (d *Dispatcher) runHandler(ctx context.Context, ev chat.Event, h handler) (outcome, error) {
	var known *rank
	for {
		out, err := d.transact(ev, known, h)
		switch {
		case err == nil && errors.Is(out.needs, errWriteNeeded) && h.readOnly:
			h.readOnly = false
		case err == nil && errors.Is(out.needs, errRankNeeded) && known == nil:
			known = d.rankOf(ctx, ev)
		default:
			return out, err
		}
	}
}

// transact runs h in one transaction. A refusal is an outcome, and no error.
func (d *Dispatcher) transact(ev chat.Event, rank *rank, h handler) (out outcome, err error) {
	run := func(tx *play.Tx) error {
		out = outcome{Request: d.newRequest(ev)}
		out.Tx, out.Now, out.rank, out.readOnly = tx, tx.Now, rank, h.readOnly
		out.SetChat(tx.Chat(ev.Chat))
		err := tx.Attempt(func() error {
			if out.begin(); out.repeated {
				return nil
			}
			return d.Registry.admit(out.Request, h)
		})
		var why refusal
		switch why, out.refused = errors.AsType[refusal](err); {
		case errors.Is(err, errRankNeeded), errors.Is(err, errWriteNeeded):
			out.needs = err
			return nil
		case out.refused:
			why.tell(out.Request)
			// A refused event is remembered too: repeated later, it might be allowed.
			out.begin()
		case err != nil:
			return err
		}
		out.placeAnswer()
		out.newPrompt = out.nextPrompt()
		return nil
	}
	if h.readOnly {
		err = d.Games.View(run)
		return out, err
	}
	from := play.Origin{Chat: ev.Chat, Typed: ev.Kind == chat.MessageEvent, Pressed: ev.Kind == chat.PressEvent, CanReply: ev.Responder != nil, Class: classOf(ev)}
	effects, err := d.Games.Update(from, run)
	out.Effects = effects
	return out, err
}

// begin remembers an event that may write, and lets deliveries to its chat go on.
func (out *outcome) begin() {
	if out.readOnly {
		return
	}
	if out.repeated = !out.Tx.RememberEvent(out.Event.ID); out.repeated {
		return
	}
	if out.Chat.Parked || out.Chat.MissingPermission != "" {
		out.Tx.Unpark(out.Event.Chat)
	}
	out.noteSender()
}

func classOf(ev chat.Event) outbox.Class {
	if ev.Late {
		return outbox.Background
	}
	return outbox.Live
}
