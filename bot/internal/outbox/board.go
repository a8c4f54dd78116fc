package outbox

import (
	"context"
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Scene is what a board is drawn from: the newest state, read just before sending.
type Scene struct {
	Show store.Show
	Game store.Game
	Chat store.Chat
	// Awaited are the habits of the player to move. Unreached is set on a guest
	// board if their private chat is parked.
	Awaited   match.Habits
	Unreached bool
}

// Painter words a scene. It is called outside any transaction.
type Painter interface {
	// Board is the game's board or, in a private chat that has none, an alert.
	Board(Scene) chat.Message
	// Stub is what is left of a spent board that cannot be deleted.
	Stub(Scene) chat.Message
}

func (o *Outbox) nextScene(id chat.ID) (scene Scene, queued bool, err error) {
	err = o.Store.View(func(tx *store.Tx) error {
		scene.Chat = tx.Chat(id)
		if scene.Show, queued = tx.NextShow(id); queued {
			scene.Game, _ = tx.Game(scene.Show.Game)
			awaited := scene.Game.Player(scene.Game.Awaited()).ID
			scene.Awaited = tx.Habits(awaited)
			if board := scene.Game.In(id); board != nil && board.Guest {
				scene.Unreached = tx.Chat(chat.UserID(awaited).Direct()).Parked
			}
		}
		return nil
	})
	if err != nil && queued {
		// One damaged game must not stand in the way of the chat's others.
		o.Log.Error("cannot read a queued game", "game", scene.Show.Game, "err", err)
		return scene, true, nil
	}
	return scene, queued, err
}

// show delivers a scene and records that it did.
func (o *Outbox) show(ctx context.Context, l *lane, sender chat.Sender, scene Scene) error {
	board := scene.Game.In(l.chat)
	if board == nil {
		return o.alert(ctx, l, sender, scene)
	}
	if scene.Show.How == store.Tidy {
		return o.tidy(ctx, l, sender, scene)
	}

	posted, err := o.draw(ctx, sender, scene)
	switch fault := faultOf(err); {
	case err == nil && posted == "" && len(board.Spent) == 0:
		// A crash before this is recorded only repeats an edit, which nobody sees.
		return o.recordWithin(l.patience, l, func(tx *store.Tx) error { tx.Shown(scene.Show); return nil })
	case err == nil:
		return o.settle(l, scene.Show, func(b *store.Board) {
			if posted != "" {
				b.Adopt(posted)
			}
		})
	case fault == chat.NoThread && board.Thread != "":
		// The game goes on in the chat's main topic.
		return o.record(l, func(tx *store.Tx) error {
			amend(tx, scene.Show, func(b *store.Board) { b.Thread = "" })
			return nil
		})
	case fault == chat.Unreachable && board.Guest && board.Message == "" && scene.Game.Stage == match.Ended:
		// A rematch has taken its message. Parking would strand the rematch behind it.
		return o.settle(l, scene.Show, nil)
	case fault == chat.Rejected || fault == chat.Frozen:
		o.Log.Error("board rejected", "chat", l.chat, "game", scene.Game.ID, "err", err)
		return o.settle(l, scene.Show, nil)
	default:
		return o.divert(l, err)
	}
}

// draw edits the live board if that will do, and otherwise posts a new one and
// returns its id.
func (o *Outbox) draw(ctx context.Context, sender chat.Sender, scene Scene) (posted chat.MessageID, err error) {
	board := scene.Game.In(scene.Show.Chat)
	message, err := o.paint(scene)
	if err != nil {
		return "", err
	}
	if scene.Show.How == store.Edit && board.Message != "" {
		if err := sender.Edit(ctx, board.Place(), board.Message, message); faultOf(err) != chat.Frozen {
			return "", err
		}
	}
	return sender.Send(ctx, board.Place(), message)
}

// paint turns a panic into a rejection: drawing the same state again would only
// panic again, and hold up the chat.
func (o *Outbox) paint(scene Scene) (message chat.Message, err error) {
	defer func() {
		if v := recover(); v != nil {
			err = &chat.SendError{Fault: chat.Rejected, Err: fmt.Errorf("panic while drawing: %v", v)}
		}
	}()
	message = o.Painter.Board(scene)
	// The key changes with the state, or a retry could be answered with an older board.
	message.Key = fmt.Sprintf("%x-%x", scene.Game.ID, scene.Show.Seq)
	return message, nil
}

// tidy deletes one spent board, or strips it where it is too old to delete.
func (o *Outbox) tidy(ctx context.Context, l *lane, sender chat.Sender, scene Scene) error {
	board := scene.Game.In(l.chat)
	if len(board.Spent) == 0 {
		return o.settle(l, scene.Show, nil)
	}
	spent := board.Spent[0]
	err := sender.Delete(ctx, board.Place(), spent)
	if faultOf(err) == chat.Frozen {
		err = sender.Edit(ctx, board.Place(), spent, o.Painter.Stub(scene))
	}
	// A board that cannot be cleared away is harmless, so only a passing failure counts.
	if fault := faultOf(err); err != nil && (fault == chat.Transient || fault == chat.Throttled) {
		return err
	}
	return o.settle(l, scene.Show, func(b *store.Board) { b.Cleared(spent) })
}

// settle records a show as done, along with any change to its board.
func (o *Outbox) settle(l *lane, show store.Show, change func(*store.Board)) error {
	return o.record(l, func(tx *store.Tx) error {
		tx.Shown(show)
		if change != nil {
			amend(tx, show, change)
		}
		return nil
	})
}

// amend changes a board as it is stored now: the game may have moved on during the call.
func amend(tx *store.Tx, show store.Show, change func(*store.Board)) {
	g, _ := tx.Game(show.Game)
	board := g.In(show.Chat)
	if board == nil {
		return
	}
	change(board)
	tx.Save(g)
	if len(board.Spent) > 0 {
		tx.Queue(show.Chat, show.Game, store.Tidy)
	}
}
