// Package script plays conversations with the bot: text with one step a line, in the
// language that docs/testing.md describes. Run a test with -v to read all that the bot said.
package script

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest"
)

// Bot is what a conversation is held with: a [bottest.Rig], or a process.
type Bot interface {
	Stop()
	// Restart starts the bot after a Stop.
	Restart()
	// Wait lets time pass.
	Wait(time.Duration)
	// Await reports whether done holds, or comes to by what the bot has yet to say.
	Await(done func() bool) bool
}

// Conversation is a script being played. A step that does not hold ends the test.
type Conversation struct {
	t   testing.TB
	bot Bot
	// people are on home or on abroad, which may be nil.
	people, home, abroad bottest.Driver
	// Conditions say which lines that start with "NAME? " are played.
	Conditions map[string]bool

	// position and line say which step is being played.
	position, line string
	// room is "private" for each speaker's own chat with the bot.
	room, speaker string
	marked        map[string]bottest.Message
	// code is that of the latest invitation, and stands in for CODE in a step.
	code string
	// old has the messages of each room that a step has used, as they were when the bot last stopped.
	old     map[place][]bottest.Message
	stopped bool

	last outcome
}

type place struct {
	people bottest.Driver
	room   string
}

func (p place) screen() []bottest.Message { return p.people.Screen(p.room) }

// outcome is what an action has brought about in its room.
type outcome struct {
	place
	before         map[string]string
	receipt        bottest.Receipt
	posted, edited []bottest.Message
	notice         string
}

// New returns a conversation in the room "club". A second driver is for the step "abroad".
func New(t testing.TB, bot Bot, home, abroad bottest.Driver) *Conversation {
	_, onTelegram := home.(*bottest.Telegram)
	_, onDiscord := home.(*bottest.Discord)
	return &Conversation{
		t: t, bot: bot, people: home, home: home, abroad: abroad, room: "club",
		Conditions: map[string]bool{"telegram": onTelegram, "discord": onDiscord},
		marked:     map[string]bottest.Message{}, old: map[place][]bottest.Message{},
	}
}

// PlayFile plays the steps of a file.
func (c *Conversation) PlayFile(file string) {
	text, err := os.ReadFile(file)
	bottest.Must(c.t, err)
	c.play(file, string(text))
}

// Play plays some more steps, which may be indented.
func (c *Conversation) Play(text string) { c.play("step", text) }

func (c *Conversation) play(source, text string) {
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimLeft(line, "\t"); line != "" && !strings.HasPrefix(line, "#") {
			c.position, c.line = fmt.Sprint(source, ":", i+1), line
			c.do(strings.ReplaceAll(line, "CODE", c.code))
		}
	}
}

type step struct {
	pattern *regexp.Regexp
	run     func(c *Conversation, args []string)
}

func on(pattern string, run func(*Conversation, []string)) step {
	return step{regexp.MustCompile("^" + pattern + "$"), run}
}

var (
	steps     = slices.Concat(coreSteps, commonSteps)
	condition = regexp.MustCompile(`^(\w+)\? (.*)`)
)

func (c *Conversation) do(line string) {
	if found := condition.FindStringSubmatch(line); found != nil {
		if holds, known := c.Conditions[found[1]]; !known {
			c.fail("no such condition")
		} else if holds {
			c.do(found[2])
		}
		return
	}
	for _, s := range steps {
		if found := s.pattern.FindStringSubmatch(line); found != nil {
			s.run(c, found[1:])
			return
		}
	}
	c.fail("no such step")
}

func (c *Conversation) fail(format string, args ...any) {
	c.t.Fatalf("%s: %s\n%s", c.position, c.line, fmt.Sprintf(format, args...))
}

// here returns the present room, and notes it for the step "presses old".
func (c *Conversation) here() place {
	p := place{c.people, c.room}
	if c.room == "private" {
		p.room = bottest.Private(c.speaker)
	}
	if _, visited := c.old[p]; !visited {
		c.old[p] = nil
	}
	return p
}

// act does something, and notes what it changes in the room. Only a press returns a receipt.
func (c *Conversation) act(who string, do func(room string) bottest.Receipt) {
	c.speaker = who
	c.last = outcome{place: c.here(), before: map[string]string{}}
	for _, m := range c.last.screen() {
		c.last.before[m.ID] = m.String()
	}
	c.last.receipt = do(c.last.room)
	c.look()
	fmt.Fprintf(c.t.Output(), "> %s\n%s\n\n", c.line, c.last)
}

// happen is act for something that nobody does.
func (c *Conversation) happen(do func()) {
	c.act(c.speaker, func(string) bottest.Receipt { do(); return nil })
}

// Invitation matches the line of an invitation that has its code.
var Invitation = regexp.MustCompile(`(?m)/join (\w{10})$`)

// look brings the last action's outcome up to date.
func (c *Conversation) look() {
	o := &c.last
	o.posted, o.edited = nil, nil
	for _, m := range o.screen() {
		if was, ok := o.before[m.ID]; !ok {
			o.posted = append(o.posted, m)
		} else if was != m.String() {
			o.edited = append(o.edited, m)
		}
	}
	if o.receipt != nil {
		o.notice = o.receipt.Notice()
	}
	if found := Invitation.FindStringSubmatch(o.String()); found != nil {
		c.code = found[1]
	}
}

// expect fails unless something holds. Nothing tells when a process has said all that it will, so it is waited for.
func (c *Conversation) expect(holds func() bool) {
	if holds() {
		return
	}
	if !c.bot.Await(func() bool { c.look(); return holds() }) {
		o := c.last
		c.fail("does not hold. The last step made %d posts and %d edits, and called %s:\n%s", len(o.posted), len(o.edited), o.called(), o)
	}
	fmt.Fprintf(c.t.Output(), "%s\n\n", c.last)
}

func (o outcome) String() string {
	var parts []string
	for _, m := range slices.Concat(o.edited, o.posted) {
		parts = append(parts, m.String())
	}
	if o.notice != "" {
		parts = append(parts, "("+o.notice+")")
	}
	return strings.Join(parts, "\n--\n")
}

func (o outcome) has(text string) bool { return strings.Contains(o.String(), text) }

func (o outcome) called() string {
	var names []string
	for _, m := range o.posted {
		names = append(names, m.Called...)
	}
	if len(names) == 0 {
		return "nobody"
	}
	return strings.ToLower(strings.Join(names, " "))
}
