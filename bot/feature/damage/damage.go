// Package damage has damaged records set aside, and tells the operator and the players.
package damage

import (
	"cmp"
	"context"
	"log/slog"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/outbox"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// Feature declares the notice of a damaged record.
func Feature() action.Feature {
	return action.Feature{Subjects: map[store.SubjectKind]action.Reader{store.DamageKind: readNotice}}
}

// SetAside deals with the damaged records that have been met since it was last called,
// and returns the chats that may now have something waiting.
func SetAside(st *store.Store, log *slog.Logger) (chats []chat.ID) {
	found, err := st.SetAside()
	for _, d := range found {
		log.Error("a damaged record has been set aside; all else goes on", "record", d.Name, "why", d.Why)
	}
	if len(found) > 0 {
		err = st.View(func(tx *store.Tx) error { chats = tx.ChatsWithShows(); return nil })
	}
	if err != nil {
		log.Error("cannot set damaged records aside", "err", err)
	}
	return chats
}

// readNotice leaves the last board where it is, since it may be the only record of a position or a table.
func readNotice(_ *boards.Renderer, tx *store.Tx, show store.Show) (outbox.View, bool) {
	d, bucket := tx.DamageOf(show.Subject)
	board := store.Game{Boards: d.Boards}.In(show.Chat)
	if board == nil {
		return outbox.View{}, false
	}
	language := tx.Chat(show.Chat).Language
	var called []match.Player
	for _, p := range d.Players {
		// A mention carries an id, which must not cross to the opponent's chat.
		if p.ID != "" && p.Name != "" && (len(d.Boards) == 1 || board.Player == p.ID) {
			called, language = append(called, p), cmp.Or(language, p.Language)
		}
	}
	return outbox.View{
		Board:    &store.Board{Chat: board.Chat, Thread: board.Thread},
		Optional: true,
		Draw: func(context.Context) chat.Message {
			return chat.Message{Text: notice(render.VoiceFor(language), bucket, show.Subject, called)}
		},
	}, true
}

func notice(v render.Voice, lost kv.Bucket, s store.Subject, called []match.Player) chat.Text {
	var mentions []chat.Text
	for _, p := range called {
		mentions = append(mentions, v.Mention(p))
	}
	return render.Join("\n", render.Join(", ", mentions...), v.Say("damage."+render.Key(lost), render.Number("ID", int(s.ID))))
}
