package chat

import (
	"context"
	"errors"
	"io"
)

// Handler is the bot's core as an adapter sees it.
type Handler interface {
	// Handle acts on one event. An adapter hands over the events of one chat in
	// order, and may hand over those of different chats at once.
	//
	// A nil error means that the platform may forget the event: either its changes
	// are on disk, or it changed nothing and its sender is being told so, as when
	// the disk is full. After an error the event may be handed over again.
	Handle(ctx context.Context, ev Event) (Answer, error)
}

// Answer is the core's direct response to an event.
type Answer struct {
	// Notice, if any, is for the eyes of whoever pressed a button: a toast or an
	// ephemeral reply. Every press must be acknowledged, with or without one.
	Notice Text
	// Dialog asks that the notice stay until it is dismissed.
	Dialog bool
	// Cards answer an Inline event.
	Cards []InlineResult
	// Suggestions answer a Completing event.
	Suggestions []Suggestion
}

// InlineResult is a message that somebody can send, in their own name, to a chat that
// the bot is not in. Its buttons then work as any others.
type InlineResult struct {
	Title, Description string
	Message            Message
}

// EventID is the same for an event and its repeats, and differs between any
// two other events of any platforms. It is stored, so it holds no person's id.
type EventID string

// EventKind says what happened.
type EventKind int

// The kinds of event.
const (
	// MessageEvent is a command, or plain words in a private chat or in reply to the bot.
	MessageEvent EventKind = iota + 1
	PressEvent
	// Joined means that the bot was added to a chat, or unblocked.
	Joined
	// Left means that the bot was removed from a chat, or blocked.
	Left
	// Moved means that the chat has a new id, in which its old messages mean nothing.
	Moved
	// Inline is somebody typing Text after the bot's name, in any chat. It has no Place.
	Inline
	// Completing is somebody filling in the option Focus of the command in Text. It changes nothing.
	Completing
	// Unmuted means that the bot may write again in a chat that it never left.
	Unmuted
)

// Event is one thing that happened in a chat.
type Event struct {
	ID   EventID
	Kind EventKind
	Place
	// Server is the Discord server that the chat belongs to. It is empty elsewhere.
	Server ServerID
	// Parent is set in a thread that is a chat of its own, to the chat that it is in.
	Parent ID
	// Private is set in a chat between one person and the bot.
	Private bool
	// Guest is set in a chat that the bot is not a member of. There it can edit a
	// message or answer through Responder, but can post nothing of its own accord.
	Guest bool
	From  User
	// Late is set on an event that has waited, as through an outage, so that its
	// sender has probably stopped looking. Its answers go out after others'.
	Late bool
	// IsAdmin reports whether the sender manages the chat, and may ask the platform.
	// In a chat without admins an adapter gives [EveryoneIsAdmin]. If it is nil,
	// nobody is an admin, except of their own private chat.
	IsAdmin func(context.Context) (bool, error)
	// Language is the IETF tag of the sender's client, if known.
	Language string
	// Message is the message that was said, or whose button was pressed.
	Message MessageID

	// Text is what was said, without the bot's own @suffix and without the
	// people that it mentions: "/challenge lamlameta round".
	Text     string
	Mentions []User
	// Typed is the whole message, if mentions have been cut from it.
	Typed   string
	ReplyTo *Quote
	// Options are the command's arguments by name, where the platform asks for them one by
	// one: words as they are, a game's number as "#12", and a switch that is on as its name.
	Options map[string]string
	Focus   string
	// Upload is a file that was sent in a private chat, with Text as its caption, or given to a command.
	Upload *Upload
	// Unaddressed marks a command in a group that does not name this bot, and so may be another's.
	Unaddressed bool
	// HidesReplies is set where the platform may withhold ReplyTo.
	HidesReplies bool
	// MissingPicturePermission names the permission for want of which the bot can show no picture here.
	MissingPicturePermission string
	// NoThreads is set where a [ThreadStarter] knows that it may not start one.
	NoThreads bool

	// Data is the pressed button's. Anyone can forge it.
	Data string

	// MovedTo is the chat's new id.
	MovedTo ID

	// Responder is set where replies must be tied to the event, as to a Discord interaction. The
	// core then sends this chat's messages through it before Handle returns, and
	// sends at least one in response to any message.
	Responder Sender
	// Stored, if set, is called once the event's changes are on disk and before any
	// slow work on its answer. From then on the adapter may hand over the chat's next event.
	// For an Upload it is called before the fetch: if a crash loses one, its sender can send it again.
	Stored func()
}

// ErrAdminsHidden is from an [Event.IsAdmin] in a chat that tells only its admins who they are.
var ErrAdminsHidden = errors.New("the chat hides its admins")

// EveryoneIsAdmin is the [Event.IsAdmin] of a chat without admins.
func EveryoneIsAdmin(context.Context) (bool, error) { return true, nil }

// Abilities are what the bot can do in the place of an event.
type Abilities struct {
	// PostUnasked is to send a message that answers no event, such as a reminder.
	PostUnasked bool
	// Reply is to answer this event with a new message.
	Reply bool
	// ReplyPrivately is to answer it with a message that only its sender sees.
	ReplyPrivately bool
	// HideReply is to keep such a message from other people who are in the chat.
	HideReply    bool
	ShowPictures bool
}

// Can returns what the bot can do in the event's place.
func (ev Event) Can() Abilities {
	return Abilities{
		PostUnasked:    !ev.Guest,
		Reply:          !ev.Guest || ev.Responder != nil,
		ReplyPrivately: ev.Private || ev.Responder != nil,
		HideReply:      !ev.Private && ev.Responder != nil,
		ShowPictures:   (!ev.Guest || ev.Responder != nil) && ev.MissingPicturePermission == "",
	}
}

// Quote is the message that another replies to.
type Quote struct {
	Message MessageID
	From    User
}

// ErrFilesNotServed is from an [Upload.Open] that would fail for any file, because of how the bot is set up.
var ErrFilesNotServed = errors.New("files cannot be fetched")

// Upload is a file that somebody has sent, and that has yet to be fetched.
type Upload struct {
	// Size is in bytes, as the platform declares it. It is 0 if unknown, and may be wrong.
	Size int64
	// Open starts the fetch, which ends with ctx. No error holds a token or the file's address.
	Open func(ctx context.Context) (io.ReadCloser, error)
}
