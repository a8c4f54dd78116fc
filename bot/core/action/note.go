package action

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/play"
	"mancalabot/store"
)

// noteSender records what an event that may write tells of its chat and its sender.
func (r *Request) noteSender() {
	if r.inNewServer() {
		r.Tx.NoteServer(r.Event.Chat, r.Event.Server)
	}
	if r.FromPerson() && (r.Event.Kind == chat.MessageEvent || r.Pressed()) {
		r.Tx.TrackMutedHandle(r.Who)
	}
	if r.unparksUnproven() {
		r.Registry.OnUnreachable(r.Tx, r.Who)
	}
}

// unparksUnproven reports whether the event unparks a private chat that may still be closed.
func (r *Request) unparksUnproven() bool {
	return r.Chat.Parked && r.InOwnChat() && !r.ProvesPrivateChatOpen()
}

// ProvesPrivateChatOpen reports whether the event shows that the bot may write to its sender in private.
// One with a Responder does not: it can be answered even where the bot may send nothing else.
func (r *Request) ProvesPrivateChatOpen() bool { return r.InOwnChat() && r.Event.Responder == nil }

func (r *Request) inNewServer() bool { return r.Event.Server != "" && r.Event.Server != r.Chat.Server }

// noteAfter records things in transactions of their own, so that a command that only reads still
// works on a full disk. If one fails, the next event tries again.
func (d *Dispatcher) noteAfter(out outcome) {
	r, ev := out.Request, out.Event
	note := func(failure string, write func(*play.Tx)) {
		if _, err := d.Games.Update(play.Origin{}, func(tx *play.Tx) error { write(tx); return nil }); err != nil {
			d.Log.Warn(failure, "chat", ev.Chat, "err", err)
		}
	}
	if out.newPrompt != nil {
		note("prompt not stored", func(tx *play.Tx) { savePrompt(tx.Tx, ev.Chat, *out.newPrompt) })
	}
	if r.readOnly && r.inNewServer() {
		note("chat's server not stored", func(tx *play.Tx) { tx.NoteServer(ev.Chat, ev.Server) })
	}
	if r.readOnly && r.unparksUnproven() {
		note("seek not ended", func(tx *play.Tx) { d.Registry.OnUnreachable(tx, r.Who) })
	}
	d.noteHandles(ev)
}

// noteHandles records what an event tells of people's handles. It follows the handler, which may
// be the first to store them. If it fails, their next event tries again.
func (d *Dispatcher) noteHandles(ev chat.Event) {
	people := append([]chat.User{ev.From}, ev.Mentions...)
	if ev.ReplyTo != nil {
		people = append(people, ev.ReplyTo.From)
	}
	people = slices.DeleteFunc(people, func(u chat.User) bool { return u.Kind != chat.Person || u.ID == "" || u.Handle == "" })
	if len(people) == 0 {
		return
	}
	// Without news this writes nothing, and so takes no writer.
	err := d.Games.Store.Decide(func(tx *store.Tx) error {
		for _, u := range people {
			for _, f := range d.Registry.features {
				if f.OnSeen != nil {
					f.OnSeen(tx, Player(u), d.Games.Now())
				}
			}
		}
		return nil
	})
	if err != nil {
		d.Log.Warn("handles not stored", "chat", ev.Chat, "err", err)
	}
}
