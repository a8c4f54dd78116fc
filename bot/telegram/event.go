package telegram

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"mancalabot/bot/chat"
)

// toEvent translates u, and reports whether the core should handle it.
//
// Update ids can be reused, so an event's id also says what the update was about.
// It leaves out the chat, whose id may be a person's, and keeps only a checksum of
// a query's id, which Telegram may have made from one.
func (u *update) toEvent(me *user) (ev chat.Event, ok bool) {
	var about string
	switch {
	case u.Message != nil:
		ev, ok = u.Message.toEvent(me)
		about = fmt.Sprintf("m:%d:%d", u.Message.ID, u.Message.Date)
	case u.Press != nil:
		ev, ok = u.Press.toEvent(me)
		about = "q:" + checksum(u.Press.ID)
	case u.Query != nil:
		ev, ok = chat.Event{Kind: chat.Inline, From: u.Query.From.toUser(me), Language: u.Query.From.Language, Text: u.Query.Text}, true
		about = "i:" + checksum(u.Query.ID)
	case u.Membership != nil:
		ev, ok = u.Membership.toEvent(me)
		about = fmt.Sprintf("c:%d", u.Membership.Date)
	}
	ev.ID = chat.EventID(fmt.Sprintf("%s:%d:%s", chat.Telegram, u.ID, about))
	return ev, ok
}

func checksum(s string) string { return fmt.Sprintf("%x", crc32.ChecksumIEEE([]byte(s))) }

func (q *press) toEvent(me *user) (chat.Event, bool) {
	ev := chat.Event{Kind: chat.PressEvent, From: q.From.toUser(me), Language: q.From.Language, Data: q.Data}
	switch m := q.Message; {
	case q.Inline != "":
		ev.Chat, ev.Guest, ev.Message = guestID(q.Inline), true, chat.MessageID(q.Inline)
	case m != nil && m.Chat.playable(): // an inaccessible message keeps its chat and id
		ev.Place, ev.Private, ev.Message = m.place(), m.Chat.private(), chat.MessageID(decimal(m.ID))
	default:
		return chat.Event{}, false
	}
	return ev, true
}

// toEvent is the only source of Joined and Left: the service messages that say
// the same are ignored.
func (c *membership) toEvent(me *user) (chat.Event, bool) {
	ev := chat.Event{
		Place:    chat.Place{Chat: chatID(c.Chat.ID)},
		Private:  c.Chat.private(),
		From:     c.From.toUser(me),
		Language: c.From.Language,
	}
	switch was, is := c.Old.present(), c.New.present(); {
	case was && !is:
		ev.Kind = chat.Left
	case !was && is:
		ev.Kind = chat.Joined
	case is && c.unmuted():
		ev.Kind = chat.Unmuted
	default:
		return chat.Event{}, false
	}
	return ev, c.Chat.playable()
}

// addressed matches a command with the name of the bot that it is for.
var addressed = regexp.MustCompile(`^(/[^\s@]*)@(\w+)`)

func (m *message) toEvent(me *user) (chat.Event, bool) {
	switch {
	case m.MigrateTo != 0:
		return moved(m.Chat.ID, m.MigrateTo), true
	case m.MigrateFrom != 0:
		return moved(m.MigrateFrom, m.Chat.ID), true
	case m.TopicReopened != nil:
		return chat.Event{Kind: chat.Unmuted, Place: m.place()}, true
	case m.sentFile() != nil:
		ev := m.said(me)
		if m.ownWords() { // a forwarded file counts, but not its caption
			ev.Text = m.Caption
		}
		return ev, true
	case m.Text == "", !m.Chat.playable(), !m.ownWords():
		return chat.Event{}, false
	}
	ev := m.said(me)
	// In a basic group, privacy mode withholds the message that a command answers, unless it is the bot's.
	ev.HidesReplies = m.Chat.Type == "group" && !me.ReadsAll && m.ReplyTo == nil
	if ev.Text, ev.Mentions = m.splitMentions(me); len(ev.Mentions) > 0 {
		ev.Typed = m.Text
	}
	named := slices.ContainsFunc(ev.Mentions, func(u chat.User) bool { return u.Kind == chat.ThisBot })
	if match := addressed.FindStringSubmatch(ev.Text); match != nil {
		if !strings.EqualFold(match[2], me.Username) {
			return chat.Event{}, false
		}
		ev.Text, named = match[1]+ev.Text[len(match[0]):], true
	}
	// A bot that is an admin receives every message, and ignores those not meant for it.
	command := strings.HasPrefix(strings.TrimSpace(m.Text), "/")
	toBot := ev.ReplyTo != nil && ev.ReplyTo.From.Kind == chat.ThisBot
	ev.Unaddressed = command && !named && !ev.Private
	return ev, ev.Private || command || toBot || named
}

// said returns the event of a message, without its content.
func (m *message) said(me *user) chat.Event {
	ev := chat.Event{
		Kind:    chat.MessageEvent,
		Place:   m.place(),
		Private: m.Chat.private(),
		From:    m.sender(me),
		Message: chat.MessageID(decimal(m.ID)),
		ReplyTo: m.quote(me),
	}
	if m.From != nil {
		ev.Language = m.From.Language
	}
	return ev
}

func moved(from, to int64) chat.Event {
	return chat.Event{Kind: chat.Moved, Place: chat.Place{Chat: chatID(from)}, MovedTo: chatID(to)}
}

// splitMentions returns the text without the people that it mentions, and them.
func (m *message) splitMentions(me *user) (string, []chat.User) {
	var (
		text     = utf16.Encode([]rune(m.Text)) // entities count in these units
		next     int
		parts    []string
		mentions []chat.User
	)
	keep := func(end int) {
		if part := strings.TrimSpace(string(utf16.Decode(text[next:end]))); part != "" {
			parts = append(parts, part)
		}
	}
	for _, e := range m.Entities {
		if e.Offset < next || e.Length <= 0 || e.Length > len(text)-e.Offset {
			continue
		}
		switch {
		case e.Type == "text_mention" && e.User != nil:
			mentions = append(mentions, e.User.toUser(me))
		case e.Type == "mention":
			handle := string(utf16.Decode(text[e.Offset : e.Offset+e.Length]))
			mentions = append(mentions, m.byHandle(strings.TrimPrefix(handle, "@"), me))
		default:
			continue
		}
		keep(e.Offset)
		next = e.Offset + e.Length
	}
	keep(len(text))
	return strings.Join(parts, " "), mentions
}

// byHandle says what can be known of an @name, which comes with no id.
func (m *message) byHandle(handle string, me *user) chat.User {
	switch {
	case strings.EqualFold(handle, me.Username):
		return me.toUser(me)
	case m.SenderChat == nil && m.From != nil && strings.EqualFold(handle, m.From.Username):
		return m.From.toUser(me)
	case strings.HasSuffix(strings.ToLower(handle), "bot"):
		// A guess: a bot must be named so, and the rare person who is can be challenged by reply.
		return chat.User{Name: handle, Handle: handle, Kind: chat.OtherBot}
	}
	return chat.User{Name: handle, Handle: handle}
}
