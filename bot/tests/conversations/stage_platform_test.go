package conversations

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"mancalabot/bot"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/discord"
	"mancalabot/bot/telegram"
)

func TestConversationsOnTelegram(t *testing.T) {
	playScripts(t, "everywhere", func(t *testing.T) stage { return newTelegramStage(t) })
}

func TestConversationsOnDiscord(t *testing.T) {
	playScripts(t, "everywhere", func(t *testing.T) stage { return newDiscordStage(t) })
}

type adapter interface {
	chat.Sender
	chat.Listener
	Run(context.Context, chat.Handler) error
	Connected() bool
}

// connected is a bot behind a real adapter.
type connected struct {
	*process
	handled chan chat.Answer
	// answer is the core's to the latest event.
	answer chat.Answer
	hangUp func()
}

func newConnected(t *testing.T) *connected {
	return &connected{process: newProcess(t), handled: make(chan chat.Answer, 1), hangUp: func() {}}
}

func (c *connected) connect(platform chat.Platform, a adapter) {
	c.connectAll(map[chat.Platform]adapter{platform: a})
}

func (c *connected) connectAll(adapters map[chat.Platform]adapter) {
	c.stop()
	senders := map[chat.Platform]chat.Sender{}
	for platform, a := range adapters {
		senders[platform] = a
	}
	c.start(senders)
	ctx, cancel := context.WithCancel(context.Background())
	var running errgroup.Group
	for _, a := range adapters {
		running.Go(func() error { return a.Run(ctx, c) })
	}
	c.hangUp = func() {
		cancel()
		if err := running.Wait(); err != nil {
			c.t.Error(err)
		}
	}
	for _, a := range adapters {
		a.CatchUp(c.t.Context())
	}
}

func (c *connected) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	answer, err := c.Bot.Handle(ctx, ev)
	if ev.Kind != chat.Completing {
		c.handled <- answer
	}
	return answer, err
}

// await waits for one event to be handled, and for all that follows from it.
func (c *connected) await() {
	select {
	case c.answer = <-c.handled:
	case <-time.After(faketelegram.WaitTimeout):
		c.t.Fatal("the event never reached the core")
	}
	c.Settle(c.t.Context())
}

func (c *connected) wait(d time.Duration) {
	c.clock.advance(d)
	c.Settle(c.t.Context())
}

// telegramStage is one group in privacy mode, and each person's private chat.
type telegramStage struct {
	*connected
	server *faketelegram.Server
	group  *faketelegram.Chat
	users  map[string]*faketelegram.User
	seen   map[string]faketelegram.Message
}

func newTelegramStage(t *testing.T) *telegramStage {
	s := &telegramStage{connected: newConnected(t), users: map[string]*faketelegram.User{}, seen: map[string]faketelegram.Message{}}
	s.server = faketelegram.New(t, faketelegram.Options{Now: s.clock.Now})
	s.group = s.server.Group("Club")
	for _, name := range []string{"aylin", "bora", "cem"} {
		s.users[name] = s.server.User(capitalised(name), name)
	}
	s.group.Promote(s.users["aylin"])
	s.restart()
	t.Cleanup(func() { s.hangUp() })
	return s
}

func (s *telegramStage) restart() {
	s.server.WaitConfirmed()
	s.hangUp()
	polls := s.server.Calls("getUpdates")
	s.connect(chat.Telegram, telegram.New(telegram.Config{
		Token: faketelegram.Token, API: s.server.URL, Commands: bot.Commands(), Now: s.clock.Now,
	}))
	s.server.WaitCalls("getUpdates", polls+1)
}

func (s *telegramStage) room(name string) *faketelegram.Chat {
	if who, ok := strings.CutPrefix(name, "private-"); ok {
		return s.users[who].Private()
	}
	return s.group
}

func (s *telegramStage) say(who, room, text string) {
	command, rest, _ := strings.Cut(text, " ")
	s.users[who].Say(s.room(room), strings.TrimSpace(command+"@"+faketelegram.BotName+" "+rest))
	s.await()
}

func (s *telegramStage) press(who, _ string, on shown, b chat.Button) string {
	press := s.users[who].PressData(s.seen[on.id], b.Data)
	s.await()
	return press.Answer().Text
}

func (s *telegramStage) screen(room string) []shown {
	var all []shown
	for _, m := range s.room(room).Showing() {
		message := shown{id: fmt.Sprint(s.room(room).ID(), "/", m.ID), text: strings.ReplaceAll(m.Text, "@"+faketelegram.BotName, "")}
		for _, b := range slices.Concat(m.Buttons...) {
			message.buttons = append(message.buttons, chat.Button{Label: b.Label, Data: b.Data})
		}
		if m.Picture != nil {
			message.text += "\nimage " + m.Picture.Name
		}
		for _, u := range m.Notified {
			message.called = append(message.called, u.Name)
		}
		s.seen[message.id] = m
		all = append(all, message)
	}
	return all
}

// discordStage is one channel, in which the bot has only the permissions that it
// asks for, and each person's DM. Aylin manages the server.
type discordStage struct {
	*connected
	server  *fakediscord.Server
	channel *fakediscord.Channel
	seen    map[string]fakediscord.Message
}

func newDiscordStage(t *testing.T) *discordStage {
	s := &discordStage{connected: newConnected(t), server: fakediscord.New(t), seen: map[string]fakediscord.Message{}}
	s.server.SetClock(s.clock.Now)
	s.channel = s.server.Channel()
	s.channel.Deny(fakediscord.CreatePublicThreads) // so that one script fits every platform
	for _, name := range []string{"aylin", "bora", "cem"} {
		s.server.User(name).GlobalName = capitalised(name)
	}
	s.server.User("aylin").Permissions = fakediscord.ManageGuild
	s.restart()
	t.Cleanup(func() { s.hangUp() })
	return s
}

func (s *discordStage) restart() {
	s.hangUp()
	s.server.Drop()
	s.connect(chat.Discord, s.newAdapter())
	s.server.WaitReady()
}

func (s *discordStage) newAdapter() adapter {
	return discord.New(discord.Config{Token: fakediscord.Token, API: s.server.URL, Commands: bot.Commands(), Apologies: bot.ErrorReplies(), Now: s.clock.Now})
}

func (s *discordStage) room(name string) *fakediscord.Channel {
	if who, ok := strings.CutPrefix(name, "private-"); ok {
		return s.server.User(who).DM()
	}
	return s.channel
}

// say fills in a slash command's options from the words that Telegram would be sent.
func (s *discordStage) say(who, room, text string) {
	words := strings.Fields(strings.TrimPrefix(text, "/"))
	i := slices.IndexFunc(bot.Commands(), func(c chat.Command) bool { return c.Name == words[0] })
	options := fakediscord.Options{}
	for n := range words[1:] {
		s.fill(options, bot.Commands()[i].Options, words[1+n:])
	}
	s.run(who, room, words[0], options)
}

func (s *discordStage) run(who, room, command string, options fakediscord.Options) *fakediscord.Interaction {
	interaction := s.server.User(who).Run(s.room(room), command, options)
	s.await()
	// A newer board may already have cleared the answer away.
	if interaction.Wait().Response != fakediscord.Replied {
		interaction.WaitMessage()
	}
	return interaction
}

// Words that a person would type into one option, and no other.
var optionWords = map[string]*regexp.Regexp{
	"game": regexp.MustCompile(`(?i)^(man[cg]ala|modern|lamlameta|kalah|oware|round|chess|\d-seed|empty|altı|taş)$`),
	"time": regexp.MustCompile(`^\d+[hd]$`),
}

// fill puts the first of the remaining words into the option where a person would.
func (s *discordStage) fill(options fakediscord.Options, declared []chat.Option, rest []string) {
	var free string
	for _, o := range declared {
		if value, ok := s.optionValue(o, rest); ok {
			options[o.Name] = value
			return
		}
		if o.Kind != chat.Words || o.Closed {
			continue
		}
		if own := optionWords[o.Name]; own == nil || free == "" {
			free = o.Name
		}
	}
	for _, o := range declared {
		if own := optionWords[o.Name]; own != nil && own.MatchString(rest[0]) {
			free = o.Name
		}
	}
	before, _ := options[free].(string)
	options[free] = strings.TrimSpace(before + " " + rest[0])
}

// optionValue returns the next word as the value of an option that is picked rather than typed.
func (s *discordStage) optionValue(o chat.Option, rest []string) (any, bool) {
	word := rest[0]
	switch {
	case o.Kind == chat.Someone && word == "@mancalabot":
		return s.server.Bot(), true
	case o.Kind == chat.Someone && word[0] == '@':
		return s.server.User(word[1:]), true
	case o.Kind == chat.GameNumber:
		n, err := strconv.Atoi(strings.TrimPrefix(word, "#"))
		return n, err == nil
	case o.Kind == chat.Switch:
		return true, word == o.Name
	case o.Closed && !slices.Contains(rest, "on") && !slices.Contains(rest, "off"):
		for _, choice := range o.Suggestions {
			if word == choice.Value || strings.EqualFold(word, choice.Label[chat.Fallback]) {
				return choice.Value, true
			}
		}
	}
	return nil, false
}

func (s *discordStage) press(who, _ string, on shown, b chat.Button) string {
	interaction := s.server.User(who).PressID(s.seen[on.id], b.Data)
	s.await()
	if s.answer.Notice == nil {
		interaction.Wait()
		return ""
	}
	var notice string
	s.server.WaitUntil("the notice", func() bool {
		for _, m := range interaction.Answer().Messages {
			if m.OnlyFor != "" {
				notice = m.Text
			}
		}
		return notice != ""
	})
	return notice
}

func (s *discordStage) screen(room string) []shown {
	var all []shown
	for _, m := range s.room(room).Messages() {
		message := shown{id: m.ID, text: m.Text, called: m.Pinged, private: m.OnlyFor != ""}
		for _, file := range m.Files {
			if kind := path.Ext(file.Name); kind == ".png" || kind == ".gif" {
				message.text += "\nimage " + file.Name
			}
		}
		for _, b := range slices.Concat(m.Buttons...) {
			message.buttons = append(message.buttons, chat.Button{Label: b.Label, Data: b.CustomID})
		}
		s.seen[message.id] = m
		all = append(all, message)
	}
	return all
}
