package week

import (
	"math/rand/v2"
	"strings"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/render"
)

const (
	group = "club"
	// pause is how long somebody reads before they act again.
	pause = 8 * time.Second
)

// club is the members, who act in turn, and the reader of all that they are shown.
type club struct {
	*bottest.Rig
	platform
	*reader
	// discord is nil on other platforms.
	discord  *bottest.Discord
	language string
	// voice has the labels and phrases that the members look for.
	voice   render.Voice
	members []string
	random  *rand.Rand
}

func (c *club) organiser() string { return c.members[0] }

// shared returns the group, and the threads that the bot has made in it.
func (c *club) shared() []string {
	all := []string{group}
	if c.discord != nil {
		for _, thread := range c.discord.Room(group).Threads() {
			c.discord.SetRoom(thread.Name, thread)
			all = append(all, thread.Name)
		}
	}
	return all
}

func (c *club) rooms() []string {
	all := c.shared()
	for _, who := range c.members {
		all = append(all, bottest.Private(who))
	}
	return all
}

// wait lets time pass, and reads what has come.
func (c *club) wait(d time.Duration) {
	time.Sleep(d)
	for _, in := range c.rooms() {
		c.read(c.Screen(in))
	}
}

func (c *club) send(who, in string, command command) {
	c.note("%s: %s", who, command)
	if c.discord != nil {
		command.run(c.discord, who, in)
	} else {
		c.Say(who, in, command.String())
	}
	c.wait(pause)
}

// tap presses a button, and returns the notice that answers it, if any.
func (c *club) tap(who string, on bottest.Message, b chat.Button) string {
	c.note("%s presses [%s]", who, b.Label)
	receipt := c.Press(who, on, b.Data)
	c.wait(pause)
	notice := receipt.Notice()
	c.readNotice(notice)
	return notice
}

// find returns the newest message in a room that somebody can see and that matches.
func (c *club) find(who, in string, match func(bottest.Message) bool) (bottest.Message, bool) {
	m := bottest.Newest(c.Screen(in), func(m bottest.Message) bool { return (m.OnlyFor == "" || m.OnlyFor == who) && match(m) })
	return m, m.ID != ""
}

// need is find for a message that must be there.
func (c *club) need(who, in string, what string, match func(bottest.Message) bool) bottest.Message {
	c.T.Helper()
	m, ok := c.find(who, in, match)
	if !ok {
		showing := c.Screen(in)
		c.T.Fatalf("%s sees no %s in %s, which ends with:\n%v", who, what, in, showing[max(0, len(showing)-3):])
	}
	return m
}

// choose presses the newest button with a label.
func (c *club) choose(who, in string, label string) {
	c.T.Helper()
	on := c.need(who, in, "["+label+"]", hasButton(label))
	b, _ := button(on, label)
	c.tap(who, on, b)
}

func (c *club) anyHole(m bottest.Message) chat.Button { return holes(m)[c.random.IntN(len(holes(m)))] }

func hasButton(label string) func(bottest.Message) bool {
	return func(m bottest.Message) bool { _, ok := button(m, label); return ok }
}

// says ignores case and the @ of a mention, since a name may be shown as a username.
func says(text string) func(bottest.Message) bool {
	return func(m bottest.Message) bool {
		return strings.Contains(strings.ToLower(strings.ReplaceAll(m.Text, "@", "")), strings.ToLower(text))
	}
}
