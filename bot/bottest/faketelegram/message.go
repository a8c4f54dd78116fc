package faketelegram

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Message is a message as it was at one moment. Its slices must not be changed.
type Message struct {
	ID   int64
	Chat *Chat
	From *User
	// Seq grows with every post and edit on the server.
	Seq int64
	// Text is what a reader sees: no markup, and no invisible word joiners.
	Text string
	// HTML is the text or caption as the bot sent it.
	HTML    string
	Buttons [][]Button
	File    *File
	// Picture is a photo or an animation.
	Picture *File
	ReplyTo int64
	// Root is the first message of its chain of replies, in a supergroup without topics.
	Root int64
	// Silent is set if it arrived without a sound.
	Silent bool
	// Notified are those whom the bot mentioned in posting it. Edits add nobody.
	Notified []*User
	// Links are the commands, @names, tags and addresses that can be tapped.
	Links []string
	// Preview is set if an address in it would get a link preview.
	Preview bool
	Edits   int
	Deleted bool

	date time.Time
	// service, if set, is the whole content on the wire: that of a service message, or a person's media.
	service object
	// channelPost marks a post that Telegram forwarded from the group's channel.
	channelPost bool
	// inline is the inline_message_id of a card that somebody sent.
	inline string
}

// File is something that was uploaded.
type File struct {
	Name string
	Data []byte
}

// toastAt is a toast, and its place in a transcript.
type toastAt struct {
	*Press
	after int64
}

// FromBot reports whether the bot under test wrote m.
func (m Message) FromBot() bool { return m.From != nil && m.From.ID == BotID }

// Button returns the button with this label, or else the first that starts with it.
func (m Message) Button(label string) (Button, bool) {
	all := slices.Concat(m.Buttons...)
	i := slices.IndexFunc(all, func(b Button) bool { return b.Label == label })
	if i < 0 {
		i = slices.IndexFunc(all, func(b Button) bool { return strings.HasPrefix(b.Label, label) })
	}
	if i < 0 {
		return Button{}, false
	}
	return all[i], true
}

// String returns m as it stands in a transcript.
func (m Message) String() string {
	if m.From == nil {
		return "(no message)\n"
	}
	var notes []string
	if m.ReplyTo != 0 {
		notes = append(notes, fmt.Sprintf("reply to #%d", m.ReplyTo))
	}
	for _, u := range m.Notified {
		notes = append(notes, "notifies "+u.Name)
	}
	if m.File != nil {
		notes = append(notes, "file "+m.File.Name)
	}
	if m.Picture != nil {
		notes = append(notes, "picture "+m.Picture.Name)
	}
	if m.inline != "" {
		notes = append(notes, "via the bot")
	}
	if m.Edits > 0 {
		notes = append(notes, fmt.Sprintf("edited %d×", m.Edits))
	}
	if m.Deleted {
		notes = append(notes, "deleted")
	}
	var b strings.Builder
	fmt.Fprintf(&b, "#%d %s", m.ID, m.From.Name)
	if len(notes) > 0 {
		fmt.Fprintf(&b, " (%s)", strings.Join(notes, ", "))
	}
	fmt.Fprintf(&b, ": %s\n", strings.ReplaceAll(m.Text, "\n", "\n    "))
	for _, row := range m.Buttons {
		b.WriteString("    ")
		for _, button := range row {
			fmt.Fprintf(&b, "[%s]", button.Label)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// Messages returns everybody's messages here, oldest first, deleted ones included.
func (c *Chat) Messages() []Message {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return c.pick(c.room.log)
}

// Showing returns the bot's messages here that are not deleted, oldest first.
func (c *Chat) Showing() []Message {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return c.pick(c.room.showing)
}

// Last returns the newest of Showing, or the zero Message.
func (c *Chat) Last() Message {
	showing := c.Showing()
	if len(showing) == 0 {
		return Message{}
	}
	return showing[len(showing)-1]
}

func (c *Chat) pick(from []*Message) []Message {
	var picked []Message
	for _, m := range from {
		if m.Chat == c {
			picked = append(picked, *m)
		}
	}
	return picked
}

// Transcript returns the chat as it now stands, with the toasts shown along the way.
func (c *Chat) Transcript() string {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	var b strings.Builder
	toasts := c.room.toasts
	for _, m := range c.room.log {
		if m.Chat == c {
			b.WriteString(m.String())
		}
		for ; len(toasts) > 0 && toasts[0].after == m.ID; toasts = toasts[1:] {
			t, kind := toasts[0], "toast"
			if t.toast.Alert {
				kind = "alert"
			}
			if t.in == c {
				fmt.Fprintf(&b, "%s to %s: %s\n", kind, t.by.Name, t.toast.Text)
			}
		}
	}
	return b.String()
}

func (m *Message) wire() object {
	o := object{"message_id": m.ID, "date": m.date.Unix(), "chat": m.Chat.room.wire(), "from": m.From.wire()}
	switch {
	case m.service != nil:
		maps.Copy(o, m.service)
	case m.File != nil:
		o["caption"] = m.Text
		o["document"] = object{"file_id": "f", "file_unique_id": "f", "file_name": cmp.Or(m.File.Name, "file")}
	case m.Picture != nil:
		o["caption"] = m.Text
	default:
		o["text"] = m.Text
	}
	if m.inline != "" {
		o["via_bot"] = m.Chat.s.bot.wire()
	}
	if m.From.anonymous {
		o["sender_chat"] = m.Chat.room.wire()
	}
	if m.channelPost {
		o["sender_chat"], o["is_automatic_forward"], o["forward_origin"] = channel, true, object{"type": "channel", "chat": channel}
	}
	if m.Root != 0 {
		o["message_thread_id"] = m.Root
	}
	if m.Chat.thread != 0 {
		o["message_thread_id"], o["is_topic_message"] = m.Chat.thread, true
	}
	if len(m.Buttons) > 0 {
		o["reply_markup"] = object{"inline_keyboard": m.Buttons}
	}
	return o
}

// wireWithQuote is wire with the message that m answers. In a topic, one that
// answers nothing is a reply to the topic's first.
func (m *Message) wireWithQuote() object {
	o, r := m.wire(), m.Chat.room
	quoted := cmp.Or(r.find(m.ReplyTo), r.find(m.Chat.thread))
	if quoted == nil {
		return o
	}
	if withheld := r.kind == group && !m.Chat.s.opts.NoPrivacy && !m.FromBot() && !quoted.FromBot(); !withheld {
		o["reply_to_message"] = quoted.wire()
	}
	return o
}
