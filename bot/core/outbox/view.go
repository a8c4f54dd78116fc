package outbox

import (
	"context"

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
	// Stub is what is left of a replaced board that cannot be deleted.
	Stub func() chat.Message
	// Fallback, if set, takes over from an alert that cannot be delivered, or a board
	// that the bot may not post. It returns the shows that it has queued, and any reply.
	Fallback func(*store.Tx) ([]Request, []Reply)
	// After, if set, runs in the transaction that records the last attempt in this chat. shown is false if the chat
	// did not take the view, and the show is no longer queued there or the chat is parked.
	After func(tx *store.Tx, shown bool)
	// Optional marks a board that is dropped, and parks no chat, if the bot may not post it.
	Optional bool
	// Waits marks an alert that, like a board, stays queued while its chat is unreachable.
	Waits bool
	// ComesDown marks a board that is posted anew, and not edited, once the bot's messages have buried it.
	ComesDown bool
	// Final marks a board that is not posted anew if the message to edit is gone.
	Final bool
	// Thread, if set, is started in the chat, and nothing is drawn.
	Thread *Thread
	// Digest, if set, goes out first.
	Digest *Digest
}

// Digest is one message that makes the calls of several shows in a chat.
type Digest struct {
	To      chat.Place
	Message chat.Message
	// Record runs once it has been sent, and leaves those shows without their calls.
	Record func(*store.Tx)
}

// Reader reads the newest state of a subject, just before it is sent. It reports
// false if there is no longer anything to show.
type Reader func(*store.Tx, store.Show) (View, bool)

func (o *Outbox) view(tx *store.Tx, show store.Show) (View, bool) {
	if read := o.Readers[show.Subject.Kind]; read != nil {
		return read(tx, show)
	}
	return View{}, false
}
