package outbox

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// alert calls a player by private message, to a game whose board is elsewhere. If
// the bot may not write to them, the call goes to that board after all.
func (o *Outbox) alert(ctx context.Context, l *lane, sender chat.Sender, scene Scene) error {
	called := scene.Game.Player(scene.Game.For)
	if user, direct := l.chat.DirectWith(); !direct || called.ID != match.PlayerID(user) {
		// They have answered meanwhile.
		return o.settle(l, scene.Show, nil)
	}
	message, err := o.paint(scene)
	if err == nil {
		_, err = sender.Send(ctx, chat.Place{Chat: l.chat}, message)
	}
	if err == nil {
		return o.settle(l, scene.Show, nil)
	}
	fault := faultOf(err)
	if fault == chat.Transient || fault == chat.Throttled {
		return err
	}
	return o.record(l, func(tx *store.Tx) error {
		tx.Shown(scene.Show)
		// Parking would strand any other alert that is waiting here.
		if _, more := tx.NextShow(l.chat); fault == chat.Unreachable && !more {
			tx.Park(l.chat, "")
		}
		g, _ := tx.Game(scene.Show.Game)
		for _, b := range g.Boards {
			how := store.Call
			if b.Guest || !b.Reaches(called) {
				how = store.Edit
			}
			tx.Queue(b.Chat, g.ID, how)
			tx.OnCommit(func() { o.Wake(b.Chat) })
		}
		return nil
	})
}
