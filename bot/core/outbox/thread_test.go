package outbox

import (
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

func TestParkingGivesUpAwaitedThreads(t *testing.T) {
	const channel, elsewhere chat.ID = "discord:channel", "discord:elsewhere"
	bubble(t, failing(1, &chat.SendError{Fault: chat.Unreachable}), func(r *rig) {
		r.Readers[store.GameKind] = func(tx *store.Tx, show store.Show) (View, bool) {
			view, ok := read(tx, show)
			if show.Subject.Game() == 2 && show.Chat == channel {
				view.Thread = &Thread{Failed: func(tx *store.Tx) []Request {
					tx.Queue(elsewhere, show.Subject, store.Post)
					return []Request{{Chat: elsewhere}}
				}}
			}
			if show.Chat == elsewhere {
				view.Board.Chat = elsewhere
			}
			return view, ok
		}
		r.queue(channel, channel)
		r.pass(time.Minute)
		r.wantCalls(channel, 0)
		r.wantCalls(elsewhere, 0)
	})
}
