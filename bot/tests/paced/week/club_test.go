package week

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/render"
)

const (
	// latency is a call's round trip.
	latency = 50 * time.Millisecond
	// pause is how long somebody reads before they act again.
	pause = 8 * time.Second
)

// club is the members, who act in turn, and the reader of all that they are shown.
type club struct {
	platform
	*reader
	t *testing.T
	// voice has the labels and phrases that the members look for.
	voice   render.Voice
	members []member
	random  *rand.Rand
}

func (c *club) organiser() member { return c.members[0] }

func (c *club) rooms() []room {
	all := append([]room{group}, c.threads()...)
	for _, m := range c.members {
		all = append(all, m.private())
	}
	return all
}

// wait lets time pass, and reads what has come.
func (c *club) wait(d time.Duration) {
	time.Sleep(d)
	for _, in := range c.rooms() {
		c.read(c.showing(in))
	}
}

func (c *club) send(who member, in room, command command) {
	c.note("%s: %s", who, command)
	c.say(who, in, command)
	c.wait(pause)
}

// tap presses a button, and returns the notice that answers it, if any.
func (c *club) tap(who member, on message, b chat.Button) string {
	c.note("%s presses [%s]", who, b.Label)
	answer := c.press(who, on, b)
	c.wait(pause)
	notice := answer()
	c.readNotice(notice)
	return notice
}

// find returns the newest message in a room that somebody can see and that matches.
func (c *club) find(who member, in room, match func(message) bool) (message, bool) {
	for _, m := range slices.Backward(c.showing(in)) {
		if (m.onlyFor == "" || m.onlyFor == who) && match(m) {
			return m, true
		}
	}
	return message{}, false
}

// need is find for a message that must be there.
func (c *club) need(who member, in room, what string, match func(message) bool) message {
	c.t.Helper()
	m, ok := c.find(who, in, match)
	if !ok {
		showing := c.showing(in)
		c.t.Fatalf("%s sees no %s in %s, which ends with:\n%v", who, what, in, showing[max(0, len(showing)-3):])
	}
	return m
}

// choose presses the newest button with a label.
func (c *club) choose(who member, in room, label string) {
	c.t.Helper()
	on := c.need(who, in, "["+label+"]", hasButton(label))
	b, _ := on.button(label)
	c.tap(who, on, b)
}

func hasButton(label string) func(message) bool {
	return func(m message) bool { _, ok := m.button(label); return ok }
}

// says ignores the @ of a mention.
func says(text chat.Text) func(message) bool {
	want := text.String()
	return func(m message) bool { return strings.Contains(strings.ReplaceAll(m.text, "@", ""), want) }
}
