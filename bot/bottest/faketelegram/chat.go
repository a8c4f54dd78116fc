package faketelegram

import (
	"cmp"
	"slices"
)

// The kinds of room.
const (
	private    = "private"
	group      = "group"
	supergroup = "supergroup"
)

// room is a chat with all its topics.
type room struct {
	id    int64
	kind  string
	title string
	forum bool

	log     []*Message // by id, from 1, deleted ones included
	showing []*Message // the bot's, inline ones included, that are not deleted
	toasts  []toastAt
	topics  map[int64]*Chat
	changed signal
	writes  window
	admins  []*User // the owner first

	started  bool // the person has written to the bot
	kicked   bool
	muted    bool
	textOnly bool
	rivalled bool // another bot spoke last
	linked   bool // it is a channel's discussion group
	hidden   Hidden
	movedTo  int64
}

// Chat is a private chat, a group, or one topic of a forum.
type Chat struct {
	s      *Server
	room   *room
	thread int64
	closed bool
	typed  int
}

// Group returns a new basic group that the bot is already in.
func (s *Server) Group(title string) *Chat { return s.newGroup(group, title, false) }

// Supergroup returns a new supergroup that the bot is already in.
func (s *Server) Supergroup(title string) *Chat { return s.newGroup(supergroup, title, false) }

// Forum returns the General topic of a new forum that the bot is already in.
func (s *Server) Forum(title string) *Chat { return s.newGroup(supergroup, title, true) }

func (s *Server) newGroup(kind, title string, forum bool) *Chat {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addRoom(&room{id: s.groupID(kind), kind: kind, title: title, forum: forum})
}

func (s *Server) groupID(kind string) int64 {
	if kind == supergroup {
		return -1_000_000_000_000 - s.newID()
	}
	return -s.newID()
}

func (s *Server) addRoom(r *room) *Chat {
	c := &Chat{s: s, room: r}
	r.topics = map[int64]*Chat{0: c}
	s.rooms[r.id] = r
	return c
}

// ID returns the chat's id.
func (c *Chat) ID() int64 { return c.room.id }

// Thread returns the topic's id, or 0 outside topics.
func (c *Chat) Thread() int64 { return c.thread }

// Topic has somebody open a topic in a forum.
func (c *Chat) Topic(by *User, name string) *Chat {
	c.s.t.Helper()
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	if !c.room.forum {
		c.s.t.Fatal("faketelegram: only a forum has topics")
	}
	if len(c.room.log) == 0 {
		// No topic has the id 1, which Telegram refuses as a thread.
		c.post(Message{From: by, Text: "(created the forum)"})
	}
	topic := &Chat{s: c.s, room: c.room, thread: int64(len(c.room.log)) + 1}
	c.room.topics[topic.thread] = topic
	topic.postServiceMessage(by, "opened the topic", "forum_topic_created", object{"name": name, "icon_color": 7322096})
	return topic
}

// CloseTopic closes this topic to the bot, or opens it again.
func (c *Chat) CloseTopic(closed bool) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	c.closed = closed
}

// ReopenTopic has an admin open this topic again, which the bot is told.
func (c *Chat) ReopenTopic(by *User) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	c.closed = false
	c.postServiceMessage(by, "reopened the topic", "forum_topic_reopened", object{})
}

// Typed returns how many times the bot has shown here that it is typing.
func (c *Chat) Typed() int {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return c.typed
}

// Add has somebody add the bot to a group, or unblock it in their private chat.
func (c *Chat) Add(by *User) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	old := "left"
	if c.room.kicked {
		old = "kicked"
	}
	c.room.kicked, c.room.started = false, true
	c.changeMember(by, old, "member")
	if c.room.kind != private {
		c.postServiceMessage(by, "added the bot", "new_chat_members", []object{c.s.bot.wire()})
	}
}

// Kick has somebody remove the bot from a group, or block it in their private chat.
func (c *Chat) Kick(by *User) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	c.changeMember(by, "member", "kicked")
	if c.room.kind != private {
		c.postServiceMessage(by, "removed the bot", "left_chat_member", c.s.bot.wire())
	}
	c.room.kicked = true
}

// Mute has an admin take the bot's right to send messages, or give it back.
func (c *Chat) Mute(by *User, muted bool) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	if c.room.muted = muted; muted {
		c.changeMember(by, "member", "restricted")
	} else {
		c.changeMember(by, "restricted", "member")
	}
}

// ForbidMedia leaves the bot the right to send text, and nothing else.
func (c *Chat) ForbidMedia() {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	c.room.textOnly = true
}

// Promote makes somebody an admin of a group. The first is its owner.
func (c *Chat) Promote(u *User) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	c.room.admins = append(c.room.admins, u)
}

// Upgrade turns a basic group into a supergroup, and returns that. The bot is told
// of the move, and then that it has joined the supergroup.
func (c *Chat) Upgrade(by *User) *Chat {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	next := c.successor()
	c.announceMove(by, next)
	next.changeMember(by, "left", "member")
	return next
}

// UpgradeJoiningFirst is Upgrade in the other order. The bot is told of the move when announce is called.
func (c *Chat) UpgradeJoiningFirst(by *User) (next *Chat, announce func()) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	next = c.successor()
	next.changeMember(by, "left", "member")
	return next, func() {
		c.s.mu.Lock()
		defer c.s.mu.Unlock()
		c.announceMove(by, next)
	}
}

func (c *Chat) successor() *Chat {
	next := c.s.addRoom(&room{id: c.s.groupID(supergroup), kind: supergroup, title: c.room.title, admins: slices.Clone(c.room.admins)})
	c.room.movedTo = next.ID()
	return next
}

func (c *Chat) announceMove(by *User, next *Chat) {
	c.postServiceMessage(by, "upgraded the group", "migrate_to_chat_id", next.ID())
	next.postServiceMessage(by, "upgraded the group", "migrate_from_chat_id", c.ID())
}

// Delete has an admin delete a message. The bot is not told.
func (c *Chat) Delete(m Message) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	if live := c.room.find(m.ID); live != nil {
		c.room.remove(*live)
	}
}

func (c *Chat) changeMember(by *User, from, to string) {
	member := func(status string) object {
		m := object{"user": c.s.bot.wire(), "status": status}
		if status == "restricted" {
			m["is_member"], m["can_send_messages"] = true, false
		}
		return m
	}
	c.s.push("my_chat_member", object{
		"chat": c.room.wire(), "from": by.wire(), "date": c.s.opts.Now().Unix(),
		"old_chat_member": member(from), "new_chat_member": member(to),
	})
}

// postServiceMessage posts a service message, which privacy mode never hides.
func (c *Chat) postServiceMessage(by *User, text, field string, value any) {
	m := c.post(Message{From: by, Text: "(" + text + ")", service: object{field: value}})
	c.s.push("message", m.wire())
}

func (c *Chat) post(m Message) *Message {
	r := c.room
	m.ID, m.Chat, m.Seq, m.date = int64(len(r.log))+1, c, c.s.newID(), c.s.opts.Now()
	if quoted := r.find(m.ReplyTo); quoted != nil && r.kind == supergroup && !r.forum {
		m.Root = cmp.Or(quoted.Root, quoted.ID)
	}
	r.log = append(r.log, &m)
	if m.FromBot() || m.inline != "" {
		r.showing = append(r.showing, &m)
	}
	if m.From.IsBot {
		r.rivalled = !m.FromBot()
	}
	r.changed.fire()
	return &m
}

// find returns a message that is not deleted, or nil.
func (r *room) find(id int64) *Message {
	if id < 1 || id > int64(len(r.log)) || r.log[id-1].Deleted {
		return nil
	}
	return r.log[id-1]
}

func (r *room) replace(m *Message) {
	if i := slices.Index(r.showing, r.log[m.ID-1]); i >= 0 {
		r.showing[i] = m
	}
	r.log[m.ID-1] = m
	r.changed.fire()
}

func (r *room) remove(m Message) {
	m.Deleted = true
	r.replace(&m)
	r.showing = slices.DeleteFunc(r.showing, func(m *Message) bool { return m.Deleted })
}

func (r *room) wire() object {
	o := object{"id": r.id, "type": r.kind, "title": r.title}
	if r.kind == private {
		o = object{"id": r.id, "type": r.kind, "first_name": r.title}
	}
	if r.forum {
		o["is_forum"] = true
	}
	return o
}
