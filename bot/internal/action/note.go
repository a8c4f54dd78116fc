package action

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/play"
)

// noteSender records what an event that may write tells of its chat and its sender.
func (r *Request) noteSender() {
	if r.inNewServer() {
		r.Tx.NoteServer(r.Event.Chat, r.Event.Server)
	}
	if r.FromPerson() && (r.Event.Kind == chat.Said || r.Pressed()) {
		r.Tx.NoteHandle(r.Who)
	}
}

func (r *Request) inNewServer() bool { return r.Event.Server != "" && r.Event.Server != r.Chat.Server }

// noteServer records a chat's server after an event that only read. If it fails, the next event tries again.
func (d *Dispatcher) noteServer(ev chat.Event) {
	_, err := d.Games.Update(play.Origin{}, func(tx *play.Tx) error {
		tx.NoteServer(ev.Chat, ev.Server)
		return nil
	})
	if err != nil {
		d.Log.Warn("chat's server not stored", "chat", ev.Chat, "err", err)
	}
}
