package telegram

import (
	"strings"

	"mancalabot/bot/chat"
)

// The Bot API's objects, as far as they are read. tgbotapi's own predate topics.
type (
	update struct {
		ID         int64       `json:"update_id"`
		Message    *message    `json:"message"`
		Press      *press      `json:"callback_query"`
		Membership *membership `json:"my_chat_member"`
		Query      *query      `json:"inline_query"`
	}
	message struct {
		ID            int64     `json:"message_id"`
		Thread        int64     `json:"message_thread_id"`
		InTopic       bool      `json:"is_topic_message"`
		Date          int64     `json:"date"`
		Chat          apiChat   `json:"chat"`
		From          *user     `json:"from"`
		SenderChat    *apiChat  `json:"sender_chat"`
		Text          string    `json:"text"`
		Caption       string    `json:"caption"`
		Document      *document `json:"document"`
		Animation     *struct{} `json:"animation"`
		Entities      []entity  `json:"entities"`
		ReplyTo       *message  `json:"reply_to_message"`
		Forwarded     *struct{} `json:"forward_origin"`
		ViaBot        *user     `json:"via_bot"`
		AutoForward   bool      `json:"is_automatic_forward"`
		TopicCreated  *struct{} `json:"forum_topic_created"`
		TopicReopened *struct{} `json:"forum_topic_reopened"`
		MigrateTo     int64     `json:"migrate_to_chat_id"`
		MigrateFrom   int64     `json:"migrate_from_chat_id"`
	}
	document struct {
		ID   string `json:"file_id"`
		Size int64  `json:"file_size"`
	}
	apiChat struct {
		ID    int64  `json:"id"`
		Type  string `json:"type"`
		Title string `json:"title"`
	}
	user struct {
		ID        int64  `json:"id"`
		IsBot     bool   `json:"is_bot"`
		FirstName string `json:"first_name"`
		LastName  string `json:"last_name"`
		Username  string `json:"username"`
		Language  string `json:"language_code"`
		// ReadsAll, which only getMe gives, is set when privacy mode is off.
		ReadsAll bool `json:"can_read_all_group_messages"`
	}
	entity struct {
		Type   string `json:"type"`
		Offset int    `json:"offset"`
		Length int    `json:"length"`
		User   *user  `json:"user"`
	}
	press struct {
		ID      string   `json:"id"`
		From    user     `json:"from"`
		Message *message `json:"message"`
		Data    string   `json:"data"`
		// Inline stands in for Message on a message that was sent in inline mode.
		Inline string `json:"inline_message_id"`
	}
	query struct {
		ID   string `json:"id"`
		From user   `json:"from"`
		Text string `json:"query"`
	}
	membership struct {
		Chat apiChat `json:"chat"`
		From user    `json:"from"`
		Date int64   `json:"date"`
		Old  member  `json:"old_chat_member"`
		New  member  `json:"new_chat_member"`
	}
	member struct {
		Status   string `json:"status"`
		IsMember bool   `json:"is_member"`
		CanSend  bool   `json:"can_send_messages"`
		User     user   `json:"user"`
	}
)

func (r apiChat) private() bool { return r.Type == "private" }

func (r apiChat) playable() bool { return r.private() || r.Type == "group" || r.Type == "supergroup" }

func (m member) present() bool {
	if m.Status == "restricted" {
		return m.IsMember
	}
	return m.Status != "left" && m.Status != "kicked"
}

func (m member) admin() bool { return m.Status == "creator" || m.Status == "administrator" }

// unmuted reports whether the change may let the bot write where it could not.
// An admin may write in a group that is closed to its members.
func (c *membership) unmuted() bool {
	if c.New.Status == "restricted" {
		return c.New.CanSend && !c.Old.CanSend
	}
	return c.Old.Status == "restricted" || c.New.admin()
}

func (u *user) toUser(me *user) chat.User {
	who := chat.User{
		ID:     chat.Telegram.User(decimal(u.ID)),
		Name:   strings.TrimSpace(u.FirstName + " " + u.LastName),
		Handle: u.Username,
	}
	switch {
	case u.ID == me.ID:
		who.Kind = chat.ThisBot
	case u.IsBot:
		who.Kind = chat.OtherBot
	}
	return who
}

func (m *message) ownWords() bool { return m.Forwarded == nil && !m.AutoForward && m.ViaBot == nil }

func (m *message) sender(me *user) chat.User {
	switch {
	case m.SenderChat != nil: // From is then a stand-in that all such senders share
		return chat.User{Name: m.SenderChat.Title, Kind: chat.Anonymous}
	case m.From == nil:
		return chat.User{Kind: chat.Anonymous}
	}
	return m.From.toUser(me)
}

func (m *message) place() chat.Place {
	at := chat.Place{Chat: chatID(m.Chat.ID)}
	switch {
	case m.InTopic && m.Thread != 0: // a chain of replies has a thread id too, but cannot be written to
		at.Thread = chat.ThreadID(decimal(m.Thread))
	case m.ReplyTo != nil && m.ReplyTo.AutoForward:
		at.Thread = commentsOn(m.ReplyTo.ID)
	}
	return at
}

// deepInReplies reports whether m is in a chain of replies, and does not show how that began.
func (m *message) deepInReplies() bool {
	return m.Thread != 0 && !m.InTopic && (m.ReplyTo == nil || m.ReplyTo.ID != m.Thread)
}

// quote returns what m answers. Telegram makes a message that answers nothing a
// reply to its topic's first, or to the channel's post that it comments on.
func (m *message) quote(me *user) *chat.Quote {
	r := m.ReplyTo
	if r == nil || r.AutoForward || r.TopicCreated != nil || m.InTopic && r.ID == m.Thread {
		return nil
	}
	return &chat.Quote{Message: chat.MessageID(decimal(r.ID)), From: r.sender(me)}
}
