package outbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// delivery is a show that is about to go out.
type delivery struct {
	store.Show
	View
	// wanted is false if there is no longer anything to send. parked means that it must wait.
	wanted, parked bool
}

// outcome is what came of an attempt at a show.
type outcome struct {
	// record, if set, stores it. It may wait for recordDelay to share a commit.
	record      func(*store.Tx)
	recordDelay time.Duration
	// shown is set if a board or an alert went out.
	shown bool
	// again keeps the show's place in the queue. tidy queues it anew, in the class [Tidy].
	again, tidy bool
	// blocked has the show wait for the chat's next event.
	blocked bool
}

// deliverShow attempts a show that has begun with the ticket t, and records the outcome.
func (c *chatWriter) deliverShow(ctx context.Context, s *pendingShow, t ticket) (err error) {
	out := outcome{again: true, record: s.unsaved}
	var unsaved error
	defer func() { c.endShow(s, t, out, unsaved) }()
	if out.record == nil {
		if out, err = c.attempt(ctx, s.subject); err != nil {
			out.again = true
		}
	}
	if out.shown && !t.pressed.IsZero() && c.OnBoard != nil {
		c.OnBoard(c.queue.chat.Platform(), c.Now().Sub(t.pressed))
	}
	if out.record != nil {
		unsaved = c.Store.UpdateWithin(out.recordDelay, func(tx *store.Tx) error { out.record(tx); return nil })
	}
	return err
}

func (c *chatWriter) endShow(s *pendingShow, t ticket, out outcome, unsaved error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if out.shown {
		t.pressed = time.Time{}
	}
	switch {
	case out.blocked:
		s.add(max(t.class, Background), t.order, time.Time{})
	case out.again || unsaved != nil:
		s.add(t.class, t.order, t.pressed)
	case out.tidy:
		c.lastOrder++
		s.add(Tidy, c.lastOrder, time.Time{})
	}
	switch {
	case out.blocked:
		// Otherwise each event in a busy chat would cost a second call.
		s.retryAt = c.Now().Add(s.backoff.Next())
	case unsaved == nil:
		s.unsaved, s.backoff = nil, newBackoff()
	default:
		wait := s.backoff.Next()
		s.unsaved, s.retryAt = out.record, c.Now().Add(wait)
		c.Log.Warn("delivery not recorded", "chat", c.queue.chat, "retry_in", wait, "err", unsaved)
	}
	s.blocked = out.blocked
	close(s.sending)
	s.sending = nil
}

// read loads a subject's show and view. It reports false if the subject is no longer queued.
func (c *chatWriter) read(subject store.Subject) (d delivery, due bool, err error) {
	err = c.Store.View(func(tx *store.Tx) error {
		shows := tx.Shows(c.queue.chat)
		i := slices.IndexFunc(shows, func(s store.Show) bool { return s.Subject == subject })
		if due = i >= 0; !due {
			return nil
		}
		d.Show, d.parked = shows[i], tx.Chat(c.queue.chat).Parked
		d.View, d.wanted = c.view(tx, d.Show)
		return nil
	})
	if err != nil && due {
		// One damaged subject must not stand in the way of the chat's others.
		c.Log.Error("cannot read a queued subject", "kind", subject.Kind, "id", subject.ID, "err", err)
		d.wanted, err = false, nil
	}
	return d, due, err
}

func (c *chatWriter) attempt(ctx context.Context, subject store.Subject) (outcome, error) {
	d, due, err := c.read(subject)
	if err != nil || !due {
		return outcome{}, err
	}
	out, err := c.deliver(ctx, d)
	if record := out.record; d.After != nil && err == nil && !out.again {
		// Nothing tells the bot when a closed topic opens, so that counts as shown.
		shown := out.shown || out.blocked
		out.record = func(tx *store.Tx) {
			if record != nil {
				record(tx)
			}
			d.After(tx, shown)
		}
	}
	return out, err
}

func (c *chatWriter) deliver(ctx context.Context, d delivery) (outcome, error) {
	switch {
	case d.parked:
		return outcome{}, nil
	case !d.wanted:
		return d.done(nil), nil
	case d.Thread != nil:
		return c.startThread(ctx, d)
	case d.Digest != nil && !c.queue.refusedDigest.Load():
		return c.digest(ctx, *d.Digest)
	case d.Board == nil:
		return c.alert(ctx, d)
	case d.Delivery == store.Tidy:
		return c.tidy(ctx, d)
	default:
		return c.board(ctx, d)
	}
}

func (c *chatWriter) board(ctx context.Context, d delivery) (outcome, error) {
	var live, posted chat.MessageID
	if d.Delivery == store.Edit && (!d.ComesDown || !c.isBuried(d.Board.Place(), d.Board.Message)) {
		live = d.Board.Message
	}
	message, err := d.message(ctx)
	switch {
	case err != nil:
	case !d.Final || d.Delivery != store.Edit:
		if posted, err = c.editOrSend(ctx, d.Board.Place(), live, message); posted != "" {
			c.notePost(d.Board.Place(), posted, d.Board.Message)
		}
	case live == "":
		return d.done(nil), nil
	default:
		if err = c.edit(ctx, d.Board.Place(), live, message); faultOf(err) == chat.Uneditable {
			return d.done(nil), nil
		}
	}
	switch fault := faultOf(err); {
	case err == nil && posted == "" && len(d.Board.Replaced) == 0:
		// A crash before this is recorded only repeats an edit, which nobody sees.
		return outcome{record: d.done(nil).record, recordDelay: c.recordDelay, shown: true}, nil
	case err == nil:
		out := d.done(func(b *store.Board) {
			if posted != "" {
				b.SetLive(posted)
			}
		})
		out.shown = true
		return out, nil
	case retryable(err) && errors.Is(err, errUneditable):
		return outcome{record: func(tx *store.Tx) { tx.Queue(d.Chat, d.Subject, store.Post) }}, err
	case retryable(err):
		return outcome{}, err
	case fault == chat.NoThread && d.Board.Thread != "":
		// The board goes on in the chat's main topic.
		return outcome{again: true, record: func(tx *store.Tx) {
			updateBoard(tx, d.Show, func(b *store.Board) { b.Thread = "" })
		}}, nil
	case fault == chat.NoThread:
		// The main topic is closed, though others may be open.
		return outcome{blocked: true}, nil
	case fault == chat.Unreachable && d.Fallback != nil:
		return c.fallBack(d, true), nil
	case fault == chat.Unreachable && d.Optional:
		return d.done(nil), nil
	case fault == chat.Unreachable || fault == chat.Relocated:
		return outcome{record: c.chatFailure(err)}, nil
	default:
		c.Log.Error("board rejected", "chat", d.Chat, "kind", d.Subject.Kind, "id", d.Subject.ID, "err", err)
		return d.done(nil), nil
	}
}

// message draws the view. A panic becomes a rejection, since a retry would only
// panic again, and block the chat.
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

// digest leaves the show in the queue, since its board may still need an edit.
func (c *chatWriter) digest(ctx context.Context, d Digest) (outcome, error) {
	err := c.reply(ctx, Reply{To: d.To, Message: d.Message})
	switch {
	case err == nil:
		return outcome{again: true, record: d.Record}, nil
	case retryable(err):
		return outcome{}, err
	}
	c.queue.refusedDigest.Store(true)
	return outcome{again: true}, nil
}

// alert sends a private message about a subject whose board is elsewhere.
func (c *chatWriter) alert(ctx context.Context, d delivery) (outcome, error) {
	message, err := d.message(ctx)
	if err == nil {
		err = c.reply(ctx, Reply{To: chat.Place{Chat: d.Chat}, Message: message})
	}
	switch {
	case err == nil:
		return outcome{record: d.done(nil).record, shown: true}, nil
	case retryable(err):
		return outcome{}, err
	case d.Waits && faultOf(err) == chat.Unreachable:
		return outcome{record: c.chatFailure(err)}, nil
	default:
		return c.fallBack(d, faultOf(err) == chat.Unreachable), nil
	}
}

func (c *chatWriter) fallBack(d delivery, unreachable bool) outcome {
	return outcome{record: func(tx *store.Tx) {
		tx.Shown(d.Show)
		// In a parked chat, the other shows would never get to their own fallbacks.
		if unreachable && len(tx.Shows(d.Chat)) == 0 {
			tx.Park(d.Chat, "")
		}
		if d.Fallback != nil {
			requests, replies := d.Fallback(tx)
			tx.OnCommit(func() {
				c.Request(requests...)
				c.Post(replies...)
			})
		}
	}}
}

// tidy deletes one replaced board, or edits it to a stub if it is too old to delete.
func (c *chatWriter) tidy(ctx context.Context, d delivery) (outcome, error) {
	if len(d.Board.Replaced) == 0 {
		return d.done(nil), nil
	}
	spent := d.Board.Replaced[0]
	err := c.noteCall(c.sender.Delete(ctx, d.Board.Place(), spent))
	if faultOf(err) == chat.Uneditable {
		err = c.edit(ctx, d.Board.Place(), spent, d.Stub())
	}
	// A board that cannot be cleared away is harmless, so only a failure worth a retry is returned.
	if retryable(err) {
		return outcome{}, err
	}
	return d.done(func(b *store.Board) { b.MarkCleared(spent) }), nil
}

// done is the outcome of a show that needs no further attempt, with any change to its board.
func (d delivery) done(change func(*store.Board)) outcome {
	return outcome{tidy: change != nil, record: func(tx *store.Tx) {
		tx.Shown(d.Show)
		if change != nil {
			updateBoard(tx, d.Show, change)
		}
	}}
}

// updateBoard changes a board as it is stored now: its subject may have moved on during the call.
func updateBoard(tx *store.Tx, show store.Show, change func(*store.Board)) {
	boards := tx.Boards(show.Subject)
	for i := range boards {
		if board := &boards[i]; board.Chat == show.Chat {
			change(board)
			tx.SaveBoards(show.Subject, boards)
			if len(board.Replaced) > 0 {
				tx.Queue(show.Chat, show.Subject, store.Tidy)
			}
		}
	}
}
