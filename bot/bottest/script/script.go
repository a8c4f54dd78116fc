// Package script plays conversations with the bot: text with one step a line. Run a test
// with -v to read all that the bot said.
//
// People and rooms exist once they are named. The first room is "club", and Aylin is every
// group's admin. CODE stands for the code of the latest invitation, and # starts a comment.
// A line that starts with "telegram? " or "discord? " is played only through that adapter.
//
// The room "private" is the speaker's own chat with the bot, "forum/news" is a topic or a thread,
// and the bot is not a member of "card". On Discord, "club/newest" is the bot's latest thread in
// "club". On the core, a room whose name starts with "guild" is on Discord, where "guild-a" and
// "guild-b" share a server.
//
// # Actions
//
//	aylin: /move c                  says it; on Discord each word goes into its option
//	aylin presses Accept            presses the newest button whose label starts so
//	aylin presses C                 presses the newest button of a hole
//	mark NAME                       names the newest message with buttons
//	aylin presses C on NAME         presses on that message as it then was
//	aylin presses old Accept        presses a button as it was when the bot last stopped
//	aylin presses {m:1:2:c}         sends that exact data
//	aylin and bora press RECORD     play a record as south and north; "type" types it
//	aylin plays to the end          presses her first playable hole until her game with the computer ends
//	aylin sends the card for kalah  sends the first result of an inline query; not on Discord
//	in ROOM                         changes room
//	as bora                         makes Bora the speaker
//	abroad, at home                 change to the other platform and back, in a test that has two
//	wait 2m                         moves the clock
//	stop                            stops the bot
//	restart                         stops it if need be, and starts it
//	olga is the operator            restarts it with her account, a contact and a policy
//	sending fails                   fails the bot's posts in the room; also "is blocked" and "works"
//
// # Checks
//
//	see TEXT          the last action posted or edited that text in its room
//	miss TEXT         it did not
//	silence           it changed no message
//	told TEXT         the last press got that private answer
//	answered          the last press was acknowledged
//	calls aylin       the last action notified her; also "calls nobody"
//	posts 1, edits 0  it made so many
//	showing 1 TEXT    so many messages in the present room hold the text
//
// Nothing tells when a separate process has finished answering. Against one, a check waits for
// what it expects, each action needs a check before the next, and "miss" and "silence" prove
// nothing. "wait" gives the later checks that much longer.
//
// # Steps that only the core plays
//
//	aylin replies to bora: TEXT      replies to Bora, or to a marked message
//	aylin forges DATA on NAME        sends any data as a press
//	aylin has a client in tr         sets the language of her events
//	aylin has just said TEXT         leaves the work that follows undone until the next step
//	the event is repeated            delivers the last event again
//	the bot is added                 reports a change of membership; also "removed"
//	the chat was ROOM                reports a change of the chat's id
//	NAME is deleted                  deletes a marked message
//	admins cannot be checked         fails each check of an admin
//	sending is throttled             fails posts so; also "lacks PERMISSION" and "points to ROOM"
//	down 2h                          restarts after that long
//	game 1 is played 250 times more  copies a finished game
//	in game 1, OLD becomes NEW       damages a stored game, or with "in BUCKET" its first record
//	set aside: game 1                checks which records are set aside
//	the file lacks TEXT              checks the database, and that its dump in lower case lacks the text
//
// The step "before any job, bora gets X and never Y from /stats" checks an answer before any job has run.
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
