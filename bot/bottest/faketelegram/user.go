package faketelegram

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// User is somebody on Telegram. Set Language and IsBot before they first act.
type User struct {
	ID       int64
	Name     string
	Handle   string
	Language string
	IsBot    bool

	s         *Server
	private   *Chat
	anonymous bool
}

// User returns a new person. The handle has no @, and may be empty.
func (s *Server) User(name, handle string) *User {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := &User{s: s, ID: s.newID(), Name: name, Handle: handle, Language: "en"}
	u.private = s.addRoom(&room{id: u.ID, kind: private, title: name})
	s.users[u.ID] = u
	return u
}

// Anonymous returns an admin who speaks under the name of whichever group they are in.
func (s *Server) Anonymous() *User {
	return &User{s: s, ID: 1087968824, Name: "Group", Handle: "GroupAnonymousBot", anonymous: true}
}

// Private returns u's chat with the bot, where the bot cannot write first.
func (u *User) Private() *Chat { return u.private }

// Say writes in a chat. Commands and @handles are marked as Telegram marks
// them. The name of each of those picked, which must be in the text, becomes a
// mention by id. In a group, privacy mode may keep the message from the bot.
func (u *User) Say(in *Chat, text string, picked ...*User) Message {
	u.s.t.Helper()
	return u.say(in, 0, text, picked)
}

// Reply is Say in answer to a message.
func (u *User) Reply(to Message, text string, picked ...*User) Message {
	u.s.t.Helper()
	return u.say(to.Chat, to.ID, text, picked)
}

func (u *User) say(c *Chat, replyTo int64, text string, picked []*User) Message {
	u.s.t.Helper()
	entities := u.s.entities(text, picked)
	u.s.mu.Lock()
	defer u.s.mu.Unlock()
	c.room.started = true
	m := c.post(Message{From: u, Text: text, ReplyTo: replyTo})
	quoted := c.room.find(replyTo)
	if !c.deliversToBot(m, quoted) {
		return *m
	}
	o := m.wireWithQuote()
	if len(entities) > 0 {
		o["entities"] = entities
	}
	u.s.push("message", o)
	return *m
}

var (
	typedEntity    = regexp.MustCompile(`(?:^|[^\pL\pN_/@])(/\w+(?:@\w+)?|@\w{3,32})`)
	leadingCommand = regexp.MustCompile(`^/\w+(?:@(\w+))?`)
)

// deliversToBot applies privacy mode.
func (c *Chat) deliversToBot(m, quoted *Message) bool {
	switch {
	case c.room.kicked || m.From.IsBot:
		return false
	case c.room.kind == private || c.s.opts.NoPrivacy:
		return true
	case quoted != nil && quoted.From.IsBot:
		return quoted.FromBot()
	}
	command := leadingCommand.FindStringSubmatch(m.Text)
	return command != nil && (strings.EqualFold(command[1], BotName) || command[1] == "" && !c.room.rivalled)
}

func (s *Server) entities(text string, picked []*User) []object {
	s.t.Helper()
	var found []object
	add := func(kind string, from, to int) object {
		e := object{"type": kind, "offset": units(text[:from]), "length": units(text[from:to])}
		found = append(found, e)
		return e
	}
	for _, at := range typedEntity.FindAllStringSubmatchIndex(text, -1) {
		if text[at[2]] == '@' {
			add("mention", at[2], at[3])
		} else {
			add("bot_command", at[2], at[3])
		}
	}
	for _, u := range picked {
		at := strings.Index(text, u.Name)
		if at < 0 {
			s.t.Fatalf("faketelegram: %q does not name %s", text, u.Name)
		}
		add("text_mention", at, at+len(u.Name))["user"] = u.wire()
	}
	slices.SortFunc(found, func(a, b object) int { return a["offset"].(int) - b["offset"].(int) })
	return found
}

// Press is a tap on a button.
type Press struct {
	by       *User
	in       *Chat
	at       time.Time
	answered chan struct{}
	toast    Toast
}

// Toast is the bot's answer to a press. Its text is empty if nothing was shown.
type Toast struct {
	Text  string
	Alert bool
}

// Press taps the button of m that has this label, or else the first whose label
// starts with it. It uses m as given, however old that view is.
func (u *User) Press(m Message, label string) *Press {
	u.s.t.Helper()
	b, ok := m.Button(label)
	if !ok {
		u.s.t.Fatalf("faketelegram: no button %q in:\n%s", label, m)
	}
	return u.PressData(m, b.Data)
}

// PressData sends any data as a press on m. A deleted m arrives as inaccessible.
func (u *User) PressData(m Message, data string) *Press {
	s, r := u.s, m.Chat.room
	s.mu.Lock()
	defer s.mu.Unlock()
	message := object{"chat": r.wire(), "message_id": m.ID, "date": 0}
	if live := r.find(m.ID); live != nil {
		message = live.wireWithQuote()
	}
	id := strconv.FormatInt(s.newID(), 10)
	p := &Press{by: u, in: m.Chat, at: s.opts.Now(), answered: make(chan struct{})}
	s.presses[id] = p
	press := object{"id": id, "from": u.wire(), "data": data, "chat_instance": strconv.FormatInt(r.id, 10)}
	if m.inline != "" {
		press["inline_message_id"] = m.inline
	} else {
		press["message"] = message
	}
	s.push("callback_query", press)
	return p
}

// Answered is closed when the bot has answered.
func (p *Press) Answered() <-chan struct{} { return p.answered }

// Answer waits for the bot's answer.
func (p *Press) Answer() Toast {
	p.by.s.t.Helper()
	select {
	case <-p.answered:
	case <-time.After(WaitTimeout):
		p.by.s.t.Fatalf("faketelegram: %s's press was never answered in:\n%s", p.by.Name, p.in.Transcript())
	}
	return p.toast
}

func (u *User) wire() object {
	o := object{"id": u.ID, "is_bot": u.IsBot || u.anonymous, "first_name": u.Name}
	if u.Handle != "" {
		o["username"] = u.Handle
	}
	if u.Language != "" {
		o["language_code"] = u.Language
	}
	return o
}
