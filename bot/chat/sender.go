package chat

import (
	"context"
	"time"
)

// Sender writes to a platform's chats. It is safe for concurrent use, tries
// each call once, and reports a failure as a [*SendError]; any other error
// counts as [Transient]. No error holds a token or a message's text.
type Sender interface {
	Send(ctx context.Context, to Place, m Message) (MessageID, error)
	// Edit replaces a message's text and buttons, and notifies nobody. An edit
	// that changes nothing succeeds.
	Edit(ctx context.Context, at Place, id MessageID, m Message) error
	// Delete removes a message. It succeeds if the message is already gone.
	Delete(ctx context.Context, at Place, id MessageID) error
}

// Paced is a [Sender] that can say when its platform would take a call, so that the
// core spends the allowance on what is most urgent. Neither method waits or spends any.
type Paced interface {
	// CallInterval is the time to leave between calls, over all chats. Zero is no limit.
	CallInterval() time.Duration
	// ChatWait returns how long it would be until a chat's own limits let through
	// the last of n more messages or edits, each made as early as it can be.
	ChatWait(in ID, n int) time.Duration
}

// Listener is a [Sender] whose platform's events can fail to arrive, or arrive late.
type Listener interface {
	// Outage returns how long, in all, the adapter has gone without events since it was made,
	// and whether it is without them now. An outage lasts until the events that waited are handled.
	Outage() (total time.Duration, ongoing bool)
	// CatchUp waits until every event from before the call has been handled. It reports false if it gave up.
	CatchUp(ctx context.Context) bool
}

// Findable is a [Sender] that can tell people elsewhere where the bot is.
type Findable interface {
	// Address returns a link that leads to the bot and, where the platform [Platform.HasStartLinks], says
	// "/start " and payload there. It reports false until the platform has said who the bot is.
	Address(payload string) (Address, bool)
}

// Address is the bot's name on a platform, and a link to it.
type Address struct {
	Platform  Platform
	Name, URL string
}

// Typist is a [Sender] that can show, for a few seconds, that an answer is being prepared.
type Typist interface {
	Typing(ctx context.Context, at Place)
}

// ThreadStarter is a [Sender] that can start a public thread in a chat. The thread is a chat
// of its own. A repeated call starts another.
type ThreadStarter interface {
	// StartThread also returns the message, if any, in which the platform tells the chat of it.
	StartThread(ctx context.Context, in ID, name string) (thread ID, notice MessageID, err error)
	// AddToThread puts a thread in somebody's list, as a mention there would. It is safe to repeat.
	AddToThread(ctx context.Context, thread ID, who UserID) error
}

// Fault is a kind of failure, named for what the caller should do about it.
type Fault int

// The kinds of failure.
const (
	// Transient may pass, and the call may have worked: back off and try again.
	Transient Fault = iota
	// Throttled is the platform's limit or the adapter's own pacing: wait for RetryAfter.
	Throttled
	// Uneditable means that the message is gone, or can no longer be edited or deleted.
	Uneditable
	// Unreachable means that the bot may not write there: wait for the chat's next event.
	Unreachable
	// NoThread means that the topic is closed or gone, though its chat is not.
	NoThread
	// Relocated means that the chat now has the id MovedTo.
	Relocated
	// Rejected means that the platform will never take this message.
	Rejected
)

var faultNames = [...]string{"transient", "throttled", "frozen", "unreachable", "no_thread", "relocated", "rejected"}

func (f Fault) String() string { return faultNames[f] }

// SendError is a failed call to a platform.
type SendError struct {
	Fault      Fault
	RetryAfter time.Duration
	MovedTo    ID
	// Permission is the platform's name for a right that the bot lacks, where
	// that is why the chat is Unreachable.
	Permission string
	Err        error
}

func (e *SendError) Error() string {
	if e.Err == nil {
		return e.Fault.String()
	}
	return e.Fault.String() + ": " + e.Err.Error()
}

func (e *SendError) Unwrap() error { return e.Err }
