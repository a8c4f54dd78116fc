package outbox

import (
	"context"
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// View is a subject as one chat is to see it. Its functions are called outside the
// transaction that read it.
type View struct {
	// Board is the subject's live message in the chat. Without one the view is an
	// alert: a private message that is sent once and never edited.
	Board *store.Board
	Draw  func(context.Context) chat.Message
	// Stub is what is left of a spent board that cannot be deleted.
	Stub func() chat.Message
	// Fallback, if set, queues other shows for an alert that cannot be delivered, and returns their chats.
	Fallback func(*store.Tx) []chat.ID
	// Optional marks a board that is dropped, and parks no chat, if the bot may not post it.
	Optional bool
}

// Reader reads the newest state of a subject, just before it is sent. It reports
// false if there is no longer anything to show.
type Reader func(*store.Tx, store.Show) (View, bool)

// delivery is a show that is about to go out.
type delivery struct {
	store.Show
	View
	// obsolete means that there is nothing to send.
	obsolete bool
}

func (o *Outbox) next(id chat.ID) (d delivery, queued, parked bool, err error) {
	err = o.Store.View(func(tx *store.Tx) error {
		parked = tx.Chat(id).Parked
		d.Show, queued = tx.NextShow(id)
		d.obsolete = true
		if read := o.Readers[d.Subject.Kind]; queued && read != nil {
			view, ok := read(tx, d.Show)
			d.View, d.obsolete = view, !ok
		}
		return nil
	})
	if err != nil && queued {
		// One damaged subject must not stand in the way of the chat's others.
		o.Log.Error("cannot read a queued subject", "kind", d.Subject.Kind, "id", d.Subject.ID, "err", err)
		d.obsolete, err = true, nil
	}
	return d, queued, parked, err
}

// show makes a delivery and records that it did.
func (o *Outbox) show(ctx context.Context, l *lane, sender chat.Sender, d delivery) error {
	switch {
	case d.obsolete:
		return o.markShown(l, d.Show, nil)
	case d.Board == nil:
		return o.alert(ctx, l, sender, d)
	case d.How == store.Tidy:
		return o.tidy(ctx, l, sender, d)
	}
	posted, err := editOrPost(ctx, sender, d)
	switch fault := faultOf(err); {
	case err == nil && posted == "" && len(d.Board.Spent) == 0:
		// A crash before this is recorded only repeats an edit, which nobody sees.
		return o.recordWithin(l.recordDelay, l, func(tx *store.Tx) error { tx.Shown(d.Show); return nil })
	case err == nil:
		return o.markShown(l, d.Show, func(b *store.Board) {
			if posted != "" {
				b.Adopt(posted)
			}
		})
	case fault == chat.NoThread && d.Board.Thread != "":
		// The board goes on in the chat's main topic.
		return o.record(l, func(tx *store.Tx) error {
			amend(tx, d.Show, func(b *store.Board) { b.Thread = "" })
			return nil
		})
	case fault == chat.Unreachable && d.Optional:
		return o.markShown(l, d.Show, nil)
	case fault == chat.Rejected || fault == chat.Frozen:
		o.Log.Error("board rejected", "chat", l.chat, "kind", d.Subject.Kind, "id", d.Subject.ID, "err", err)
		return o.markShown(l, d.Show, nil)
	default:
		return o.divert(l, err)
	}
}

// editOrPost edits the live board if that will do, and otherwise posts a new one and
// returns its id.
func editOrPost(ctx context.Context, sender chat.Sender, d delivery) (posted chat.MessageID, err error) {
	message, err := d.message(ctx)
	if err != nil {
		return "", err
	}
	if d.How == store.Edit && d.Board.Message != "" {
		if err := sender.Edit(ctx, d.Board.Place(), d.Board.Message, message); faultOf(err) != chat.Frozen {
			return "", err
		}
	}
	return sender.Send(ctx, d.Board.Place(), message)
}

// message turns a panic into a rejection: drawing the same state again would only
// panic again, and hold up the chat.
func (d delivery) message(ctx context.Context) (message chat.Message, err error) {
	defer func() {
		if v := recover(); v != nil {
			err = &chat.SendError{Fault: chat.Rejected, Err: fmt.Errorf("panic while drawing: %v", v)}
		}
	}()
	message = d.Draw(ctx)
	// The key changes with the state, or a retry could be answered with an older board.
	message.Key = fmt.Sprintf("%x-%x", d.Subject.ID, d.Seq)
	return message, nil
}

// alert sends a private message about a subject whose board is elsewhere.
func (o *Outbox) alert(ctx context.Context, l *lane, sender chat.Sender, d delivery) error {
	message, err := d.message(ctx)
	if err == nil {
		_, err = sender.Send(ctx, chat.Place{Chat: l.chat}, message)
	}
	if err == nil {
		return o.markShown(l, d.Show, nil)
	}
	fault := faultOf(err)
	if fault == chat.Transient || fault == chat.Throttled {
		return err
	}
	return o.record(l, func(tx *store.Tx) error {
		tx.Shown(d.Show)
		// Parking would strand any other alert that is waiting here.
		if _, more := tx.NextShow(l.chat); fault == chat.Unreachable && !more {
			tx.Park(l.chat, "")
		}
		if d.Fallback != nil {
			chats := d.Fallback(tx)
			tx.OnCommit(func() { o.Wake(chats...) })
		}
		return nil
	})
}

// tidy deletes one spent board, or strips it where it is too old to delete.
func (o *Outbox) tidy(ctx context.Context, l *lane, sender chat.Sender, d delivery) error {
	if len(d.Board.Spent) == 0 {
		return o.markShown(l, d.Show, nil)
	}
	spent := d.Board.Spent[0]
	err := sender.Delete(ctx, d.Board.Place(), spent)
	if faultOf(err) == chat.Frozen {
		err = sender.Edit(ctx, d.Board.Place(), spent, d.Stub())
	}
	// A board that cannot be cleared away is harmless, so only a passing failure counts.
	if fault := faultOf(err); err != nil && (fault == chat.Transient || fault == chat.Throttled) {
		return err
	}
	return o.markShown(l, d.Show, func(b *store.Board) { b.Cleared(spent) })
}

// markShown records a show as done, along with any change to its board.
func (o *Outbox) markShown(l *lane, show store.Show, change func(*store.Board)) error {
	return o.record(l, func(tx *store.Tx) error {
		tx.Shown(show)
		if change != nil {
			amend(tx, show, change)
		}
		return nil
	})
}

// amend changes a board as it is stored now: its subject may have moved on during the call.
func amend(tx *store.Tx, show store.Show, change func(*store.Board)) {
	boards := tx.Boards(show.Subject)
	for i := range boards {
		if board := &boards[i]; board.Chat == show.Chat {
			change(board)
			tx.SaveBoards(show.Subject, boards)
			if len(board.Spent) > 0 {
				tx.QueueSubject(show.Chat, show.Subject, store.Tidy)
			}
		}
	}
}
