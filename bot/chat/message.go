package chat

import (
	"slices"
	"strings"
	"time"
	"unicode/utf16"
)

// MaxText is the most UTF-16 units of text that the core puts in a message. It
// leaves room for markup within the tightest platform's limit.
const MaxText = 1800

// MaxCaption is [MaxText] for a message with an [Image]. It leaves room for what
// an adapter adds to a command or a link.
const MaxCaption = 920

// MaxNotice is the most that every platform shows of an [Answer.Notice].
const MaxNotice = 200

// Message is something for the bot to say.
type Message struct {
	Text Text
	// Buttons are rows. An adapter splits a row that is too wide for its platform
	// into even parts, keeping the order.
	Buttons [][]Button
	File    *File
	// Image is shown with Text as its caption. The caption says all that the image
	// does, and an adapter that may not upload sends [Message.WithoutImage].
	Image *Image
	// Private asks that only the sender of the event see the message. It holds
	// where the platform allows, through [Event.Responder].
	Private bool
	// ReplyTo is the message answered, if any. It may be gone.
	ReplyTo MessageID
	// Key, if set, is the same when a send is tried again. It has at most 25 bytes.
	Key string
	// Alert marks a message that calls its reader though it mentions nobody.
	Alert bool
	// Share, if set, offers to pass an invitation on, where the platform has buttons for that.
	Share *Share
}

// Calls reports whether the message is meant to notify somebody. Any other goes out silently where it can.
func (m Message) Calls() bool {
	return m.Alert || slices.ContainsFunc(m.Text, func(s Span) bool { return s.Kind == Mention })
}

// WithoutImage returns the message as it is sent where its image cannot be.
func (m Message) WithoutImage() Message {
	if m.Image != nil && m.Image.Instead != nil {
		m.Text = m.Image.Instead
	}
	m.Image = nil
	return m
}

// Sample is one kind of message, for trying a platform.
type Sample struct {
	Name    string
	Message Message
	// Edit is what the message is changed to. It is nil for a file, which no edit replaces.
	Edit *Message
}

// Share is an invitation, and the labels of the buttons that pass it on.
type Share struct {
	// SendLabel sends a friend Words and the [StartLink] whose payload is Start.
	SendLabel, Words, Start string
	// CopyLabel copies Command.
	CopyLabel, Command string
}

// Button is a label to press. Data has 1 to 64 bytes and is unique in its message.
type Button struct {
	Label string
	Data  string
	Tone  Tone
}

// Tone is a button's colour, where the platform has colours.
type Tone int

// The tones.
const (
	Neutral Tone = iota
	// Positive goes ahead with a game, and Negative gives something up.
	Positive
	Negative
)

// In returns the button in a tone.
func (b Button) In(tone Tone) Button {
	b.Tone = tone
	return b
}

// File is an attachment.
type File struct {
	Name string
	Data []byte
}

// Image is a picture or an animation.
type Image struct {
	// Name ends in .png or .gif.
	Name string
	Data []byte
	// Alt describes it to a screen reader, where the platform has a place for that.
	Alt string
	// Instead, if set, is the message's text where the image cannot be shown. It has at most [MaxText] units.
	Instead Text
}

// Text is formatted text. It holds no markup: each adapter writes its own, and
// escapes whatever the spans contain.
type Text []Span

// Span is a run of text of one kind.
type Span struct {
	Kind SpanKind
	Text string
	// User and Handle say whom a Mention calls. User is empty for somebody known
	// by handle alone.
	User   UserID
	Handle string
	// At is the moment that a Time stands for.
	At time.Time
}

// SpanKind says how a span is shown.
type SpanKind int

// The kinds of span.
const (
	Plain SpanKind = iota
	Bold
	// Code is monospace within a line.
	Code
	// Block is monospace lines. The spans around it supply the line breaks that
	// set it apart; it neither starts nor ends with one.
	Block
	// Verbatim is a user's own text, such as a name. It must not turn into a link,
	// a command or a mention.
	Verbatim
	// Mention is a name that notifies its owner. Nothing else notifies anyone.
	Mention
	// Slash is one of the bot's commands, as in "/move".
	Slash
	// Time is a moment. A platform may show it in each reader's zone, in place of Text.
	Time
	// StartLink is an address that opens the private chat with the bot, and says
	// "/start " and Text there. Text has at most 64 letters, digits and hyphens.
	StartLink
	// ChatLink opens the chat whose [ID] is Text. Only a platform that [Platform.HasThreadChats] shows one, to its own chats.
	ChatLink
	// Link is a web address of the bot's own, such as that of an [Address].
	Link
)

// String returns the text without formatting, with an @ before each mention.
func (t Text) String() string {
	var b strings.Builder
	for _, s := range t {
		if s.Kind == Mention {
			b.WriteByte('@')
		}
		b.WriteString(s.Text)
	}
	return b.String()
}

// SplitRows splits each row of more than width buttons into even parts: with a
// width of five, seven become four and three.
func SplitRows(rows [][]Button, width int) [][]Button {
	split := make([][]Button, 0, len(rows))
	for _, row := range rows {
		for parts := (len(row) + width - 1) / width; parts > 0; parts-- {
			n := (len(row) + parts - 1) / parts
			split, row = append(split, row[:n]), row[n:]
		}
	}
	return split
}

// UTF16Len measures s in UTF-16 units, which no platform's own count exceeds.
func UTF16Len(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Cut shortens s to limit units, of which the last is then an ellipsis.
func Cut(s string, limit int) string {
	if UTF16Len(s) <= limit {
		return s
	}
	for i, r := range s {
		if limit -= utf16.RuneLen(r); limit < 1 {
			return s[:i] + "…"
		}
	}
	return s
}
