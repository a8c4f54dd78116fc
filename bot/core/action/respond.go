package action

import (
	"context"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/render"
)

const (
	// noticeableWait is the wait beyond which a presser is told that their answer is coming.
	noticeableWait = time.Second
	// crowdedWait is a wait for a group's allowance that one quick game does not cause.
	crowdedWait = 5 * time.Second
)

// respond sends or queues a committed request's boards and replies.
func (d *Dispatcher) respond(ctx context.Context, out outcome, arrived time.Time) chat.Answer {
	r, ev := out.Request, out.Event
	if r.slowNotice != nil {
		r.slowNotice(ctx)
	}
	if r.Chat.MissingPermission != "" && ev.From.ID != "" {
		// It comes first in a notice, which a platform may cut short.
		r.Tell(render.Join(" ", r.Voice.Say("lacking", render.Word("Permission", r.Chat.MissingPermission)), r.notice))
	}
	var (
		here  []outbox.Request
		woken []chat.ID
	)
	for _, show := range out.Shows {
		if show.IsWake() {
			woken = append(woken, show.Chat)
			continue
		}
		if show.For = ev.From.ID; show.Chat != ev.Chat {
			d.Outbox.Request(show)
			continue
		}
		if r.Pressed() && !ev.Late {
			show.Pressed = arrived
		}
		here = append(here, show)
	}
	d.post(ev, r.posts)
	switch {
	case ev.Kind == chat.Left || ev.Kind == chat.Moved:
	case ev.Responder != nil:
		d.respondNow(ctx, out, here)
		if board, ok := r.buriedForAsker(); ok {
			d.Outbox.Bury(ev.Place, board)
		}
	default:
		d.respondLater(out, here)
	}
	// This comes last, so that the outbox does not send what the event's Responder was to send.
	d.Outbox.Wake(woken...)
	return chat.Answer{Notice: r.notice, Dialog: r.dialog}
}

func (d *Dispatcher) post(ev chat.Event, replies []outbox.Reply) {
	for i := range replies {
		replies[i].For, replies[i].Class = ev.From.ID, classOf(ev)
	}
	d.Outbox.Post(replies...)
}

// respondLater leaves the answer to the outbox.
func (d *Dispatcher) respondLater(out outcome, shows []outbox.Request) {
	ev := out.Event
	if !ev.Late && (len(shows) > 0 || len(out.replies) > 0) {
		d.warnOfWait(out.Request, slices.ContainsFunc(shows, func(s outbox.Request) bool { return s.Subject.Game() != 0 }))
	}
	release := d.Outbox.Hold(shows...)
	for _, id := range out.ComputerToMove {
		// The board waits for the computer's reply, so that the two moves cost one message.
		d.Computer.PlayInBackground(id, d.Outbox.Hold(shows...))
	}
	d.Outbox.NoteEvent(ev.Chat)
	release()
	d.post(ev, out.replies)
}

// warnOfWait tells a presser if their answer will be slow, and offers a crowded group private boards.
func (d *Dispatcher) warnOfWait(r *Request, hasBoard bool) {
	allowance, wait := d.Outbox.Delay(r.Event.Chat)
	if r.Pressed() && len(r.notice) == 0 && wait > noticeableWait {
		r.notice = r.Voice.Say("wait.answer")
		if hasBoard {
			r.notice = r.Voice.Say("wait.board")
		}
		if r.summary != nil {
			r.notice = render.Join(" ", r.summary(), r.notice)
		}
	}
	if hasBoard && allowance > crowdedWait && !r.Chat.Crowded && !r.InOwnChat() && r.Can.PostUnasked && d.markCrowded(r.Event.Chat) {
		d.Outbox.Post(outbox.Reply{To: r.Event.Place, Message: d.Registry.Crowded(r)})
	}
}

// markCrowded reports whether this is the first time for the chat.
func (d *Dispatcher) markCrowded(id chat.ID) (first bool) {
	_, err := d.Games.Update(play.Origin{}, func(tx *play.Tx) error {
		c := tx.Chat(id)
		if first = !c.Crowded; first {
			c.Crowded = true
			tx.SaveChat(id, c)
		}
		return nil
	})
	return first && err == nil
}

// respondNow answers through the event's Responder, before it returns.
func (d *Dispatcher) respondNow(ctx context.Context, out outcome, shows []outbox.Request) {
	r, ev := out.Request, out.Event
	defer d.Outbox.Hold(shows...)()
	for _, id := range out.ComputerToMove {
		d.Computer.Play(ctx, id)
	}
	if d.Outbox.Respond(ctx, ev, shows, r.replies, r.Chat.Parked) || ev.Kind != chat.MessageEvent || out.repeated {
		return
	}
	// The platform shows an error unless a command gets some answer.
	word := r.Voice.Say("done")
	if len(r.replies) > 0 {
		word = r.Voice.Say("apology.unsent")
	}
	r.replies = nil
	r.Tell(word)
	d.Outbox.Respond(ctx, ev, nil, r.replies, false)
}
