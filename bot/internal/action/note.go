package action

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/play"
	"mancalabot/store"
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
	err := d.Games.Store.View(func(tx *store.Tx) error {
		people = slices.DeleteFunc(people, func(u chat.User) bool { return !tx.HandleIsNews(Player(u)) })
		return nil
	})
	if err == nil && len(people) > 0 {
		_, err = d.Games.Update(play.Origin{}, func(tx *play.Tx) error {
			for _, u := range people {
				tx.LearnHandle(Player(u), tx.Now)
			}
			return nil
		})
	}
	if err != nil {
		d.Log.Warn("handles not stored", "chat", ev.Chat, "err", err)
	}
}
