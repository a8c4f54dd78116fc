package conversations

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

// coreStage hands events straight to the core. A room's name says what it is:
// "private-aylin" is private, "forum/news" is a topic, "card" is a message in a chat
// that the bot is not in, and one that starts with "guild" is on a second platform,
// where events have a route of their own. Aylin is every group's admin.
type coreStage struct {
	*process
	hall     *fakechat.Hall
	events   int
	last     chat.Event
	adminErr error
	clients  map[string]string // each person's language
}

func newCoreStage(t testing.TB) *coreStage {
	s := &coreStage{process: newProcess(t), clients: map[string]string{}}
	s.hall = fakechat.New(t, s.clock.Now)
	s.restart()
	return s
}

func (s *coreStage) restart() {
	s.stop()
	s.start(map[chat.Platform]chat.Sender{chat.Telegram: s.hall, chat.Discord: s.hall})
	s.Settle(s.t.Context())
}

func (s *coreStage) wait(d time.Duration) {
	s.clock.advance(d)
	s.Settle(s.t.Context())
}

func platformOf(room string) chat.Platform {
	if strings.HasPrefix(room, "guild") {
		return chat.Discord
	}
	return chat.Telegram
}

func placeOf(room string) chat.Place {
	if who, private := strings.CutPrefix(room, "private-"); private {
		return chat.Place{Chat: chat.Telegram.User(who).Direct()}
	}
	id, topic, _ := strings.Cut(room, "/")
	return chat.Place{Chat: platformOf(room).Chat(id), Thread: chat.ThreadID(topic)}
}

// userIn returns a person by name, or one of those who cannot play.
func userIn(room, who string) chat.User {
	kind := map[string]chat.UserKind{"anonymous": chat.Anonymous, "otherbot": chat.OtherBot, "mancalabot": chat.ThisBot}[who]
	if kind == chat.Anonymous {
		return chat.User{Name: "Group", Kind: kind}
	}
	return chat.User{ID: platformOf(room).User(who), Name: capitalised(who), Handle: who, Kind: kind}
}

func (s *coreStage) event(kind chat.EventKind, who, room string) chat.Event {
	s.events++
	ev := chat.Event{
		ID: chat.EventID(fmt.Sprint("event", s.events)), Kind: kind, Place: placeOf(room),
		Private: strings.HasPrefix(room, "private"), From: userIn(room, who), Guest: room == "card", Language: s.clients[who],
	}
	ev.IsAdmin = chat.EveryoneIsAdmin
	if !ev.Private {
		ev.IsAdmin = func(context.Context) (bool, error) { return who == "aylin" || who == "anonymous", s.adminErr }
	}
	if platformOf(room) == chat.Discord {
		ev.Responder = s.hall
		// "guild" and "guild-b" are channels of one server.
		server, _, _ := strings.Cut(ev.Chat.Local(), "-")
		ev.Server = chat.Discord.Server(server)
	}
	return ev
}

func (s *coreStage) handle(ev chat.Event) string {
	s.last = ev
	answer, err := s.Handle(s.t.Context(), ev)
	if err != nil {
		s.t.Fatal(err)
	}
	s.Settle(s.t.Context())
	return answer.Notice.String()
}

var mention = regexp.MustCompile(`(^| )@(\w+)`)

func (s *coreStage) said(who, room, text string) chat.Event {
	ev := s.event(chat.MessageEvent, who, room)
	for _, found := range mention.FindAllStringSubmatch(text, -1) {
		user := userIn(room, strings.ToLower(found[2]))
		if platformOf(room) == chat.Telegram && user.Kind == chat.Person {
			user = chat.User{Handle: found[2]}
		}
		ev.Mentions = append(ev.Mentions, user)
	}
	ev.Text = mention.ReplaceAllString(text, "")
	return ev
}

func (s *coreStage) say(who, room, text string) { s.handle(s.said(who, room, text)) }

func (s *coreStage) press(who, room string, on shown, b chat.Button) string {
	ev := s.event(chat.PressEvent, who, room)
	ev.Message, ev.Data = chat.MessageID(on.id), b.Data
	return s.handle(ev)
}

func (s *coreStage) screen(room string) []shown {
	var all []shown
	for _, m := range s.hall.Showing(placeOf(room).Chat) {
		if m.Place != placeOf(room) {
			continue
		}
		text := m.Text.String()
		if m.File != nil {
			text += "\nfile " + m.File.Name
		}
		if m.Image != nil {
			text += "\nimage " + m.Image.Name + ": " + m.Image.Alt
		}
		all = append(all, shown{string(m.ID), text, slices.Concat(m.Buttons...), m.Called, m.Private})
	}
	return all
}

// onCore makes a step that only the core stage can play.
func onCore(pattern string, run func(c *conversation, s *coreStage, args []string)) step {
	return on(pattern, func(c *conversation, args []string) {
		who := c.speaker
		if strings.HasPrefix(pattern, `(\pL+)`) {
			who = args[0]
		}
		c.act(who, func() { run(c, c.stage.(*coreStage), args) })
	})
}

var coreSteps = []step{
	onCore(`(\pL+) replies to (\w+): (.*)`, func(c *conversation, s *coreStage, a []string) {
		ev := s.said(a[0], c.where(), a[2])
		ev.ReplyTo = &chat.Quote{Message: "theirs", From: userIn(c.room, a[1])}
		if board, ok := c.marked[a[1]]; ok {
			ev.ReplyTo = &chat.Quote{Message: chat.MessageID(board.id), From: userIn(c.room, "mancalabot")}
		}
		s.handle(ev)
	}),
	onCore(`(\pL+) forges (.*) on (\w+)`, func(c *conversation, s *coreStage, a []string) {
		c.notice = s.press(a[0], c.where(), c.marked[a[2]], chat.Button{Data: a[1]})
	}),
	onCore(`(\pL+) sends the card for (.*)`, func(c *conversation, s *coreStage, a []string) {
		answer, err := s.Handle(s.t.Context(), chat.Event{Kind: chat.Inline, From: userIn(c.room, a[0]), Text: a[1], IsAdmin: chat.EveryoneIsAdmin})
		must(s.t, err)
		_, err = s.hall.Send(s.t.Context(), placeOf(c.room), answer.Cards[0].Message)
		must(s.t, err)
	}),
	onCore(`(\pL+) has a client in (\S+)`, func(_ *conversation, s *coreStage, a []string) { s.clients[a[0]] = a[1] }),
	// What follows from the event is left undone until the next step.
	onCore(`(\pL+) has just said (.+)`, func(c *conversation, s *coreStage, a []string) {
		_, err := s.Handle(s.t.Context(), s.said(a[0], c.where(), a[1]))
		must(s.t, err)
	}),
	onCore(`down (\S+)`, func(c *conversation, s *coreStage, a []string) {
		s.clock.advance(c.duration(a[0]))
		s.restart()
	}),
	onCore(`admins cannot be checked`, func(_ *conversation, s *coreStage, _ []string) { s.adminErr = errors.New("502") }),
	on(`the file lacks (.+)`, func(c *conversation, a []string) {
		s := c.stage.(*coreStage)
		s.stop()
		var dump strings.Builder
		must(s.t, upkeep.Dump(s.path, &bot.Schema().Schema, &dump))
		_, err := kv.Check(context.Background(), s.path, &bot.Schema().Schema, func(err error) { s.t.Error(err) })
		must(s.t, err)
		c.expect(!strings.Contains(strings.ToLower(dump.String()), a[0]))
		s.restart()
	}),
	onCore(`the event is repeated`, func(c *conversation, s *coreStage, _ []string) { c.notice = s.handle(s.last) }),
	onCore(`(\w+) is deleted`, func(c *conversation, s *coreStage, a []string) {
		s.hall.Remove(placeOf(c.where()).Chat, chat.MessageID(c.marked[a[0]].id))
	}),
	onCore(`the bot is (added|removed)`, func(c *conversation, s *coreStage, a []string) {
		kind := map[string]chat.EventKind{"added": chat.Joined, "removed": chat.Left}[a[0]]
		s.handle(s.event(kind, "admin", c.where()))
	}),
	onCore(`the chat was (\w+)`, func(c *conversation, s *coreStage, a []string) {
		ev := s.event(chat.Moved, "admin", a[0])
		ev.MovedTo = placeOf(c.where()).Chat
		s.handle(ev)
	}),
	onCore(`sending (works|fails|is throttled|is blocked|lacks .+|points to \w+)`, func(c *conversation, s *coreStage, a []string) {
		how, detail, _ := strings.Cut(strings.NewReplacer("is ", "", " to ", " ").Replace(a[0]), " ")
		s.hall.Fail(placeOf(c.where()).Chat, map[string]error{
			"fails":     &chat.SendError{Fault: chat.Transient},
			"throttled": &chat.SendError{Fault: chat.Throttled, RetryAfter: 40 * time.Second},
			"blocked":   &chat.SendError{Fault: chat.Unreachable},
			"lacks":     &chat.SendError{Fault: chat.Unreachable, Permission: detail},
			"points":    &chat.SendError{Fault: chat.Relocated, MovedTo: placeOf(detail).Chat},
		}[how])
	}),
}
