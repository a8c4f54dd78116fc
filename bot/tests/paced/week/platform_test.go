package week

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/core/press"
)

// latency is a call's round trip.
const latency = 50 * time.Millisecond

// platform is a driver that keeps deleted messages too.
type platform interface {
	bottest.Driver
	History(room string) []bottest.Message
}

// openTelegram gives the club a supergroup.
func openTelegram(c *club) {
	tg := c.Telegram(faketelegram.Options{InMemory: true, RateLimits: true, NoSpec: true, Delay: func() time.Duration { return latency / 2 }})
	c.platform, tg.NewGroup = tg, tg.Server.Supergroup
	for _, who := range c.members {
		tg.User(who).Language = c.language
	}
	c.Start()
}

// openDiscord gives the club a channel in which the bot may start threads.
func openDiscord(c *club) {
	d := c.PacedDiscord(latency)
	c.platform, c.discord = d, d
	for _, who := range c.members {
		d.User(who).Locale = c.language
	}
	c.Start()
	d.Server.WaitReady()
}

// command is as Discord takes it. Elsewhere the options' values follow the name.
type command struct {
	name    string
	options []option
}

type option struct{ name, value string }

func slash(name string, options ...option) command { return command{name, options} }

func (c command) String() string {
	text := "/" + c.name
	for _, o := range c.options {
		text += " " + o.value
	}
	return text
}

func (c command) run(d *bottest.Discord, who, room string) {
	options := fakediscord.Options{}
	for _, o := range c.options {
		if options[o.name] = o.value; strings.HasPrefix(o.value, "@") {
			options[o.name] = d.User(o.value[1:])
		}
	}
	d.Run(who, room, c.name, options)
}

// button returns a message's button with a label, ticked or not.
func button(m bottest.Message, label string) (chat.Button, bool) {
	return m.Find(func(b chat.Button) bool { return strings.TrimPrefix(b.Label, "✓ ") == label })
}

// subject returns the data of a message's first button, which tells what the message is.
func subject(m bottest.Message) (d press.Data) {
	if len(m.Rows) > 0 {
		d, _ = press.Parse(m.Rows[0][0].Data)
	}
	return d
}

// holes returns the buttons of the holes that can be played.
func holes(m bottest.Message) []chat.Button {
	return slices.DeleteFunc(m.Buttons(), func(b chat.Button) bool { return !holeLabel.MatchString(b.Label) })
}

var monospace = regexp.MustCompile("(?s)<pre>(.*?)</pre>|```(.*?)```")

// blocks returns the parts of a message that its platform sets in monospace.
func blocks(m bottest.Message) (all []string) {
	var markup string
	if m.Telegram != nil {
		markup = m.Telegram.HTML
	} else if m.Discord != nil {
		markup = m.Discord.Content
	}
	for _, found := range monospace.FindAllStringSubmatch(markup, -1) {
		all = append(all, html.UnescapeString(found[1])+found[2])
	}
	return all
}
