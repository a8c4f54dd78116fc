package script

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// commonSteps are for more than one driver.
var commonSteps = []step{
	on(`as (\pL+)`, func(c *Conversation, a []string) { c.speaker = a[0] }),
	on(`in (\S+)`, func(c *Conversation, a []string) { c.room = a[0] }),
	on(`abroad`, func(c *Conversation, _ []string) { c.people = c.abroad }),
	on(`at home`, func(c *Conversation, _ []string) { c.people = c.home }),
	on(`mark (\w+)`, func(c *Conversation, a []string) { c.marked[a[0]] = c.newestWith(c.speaker, "") }),

	on(`(\pL+): (.*)`, func(c *Conversation, a []string) { c.say(a[0], a[1]) }),
	on(`(\pL+) presses \{(.*)\}`, (*Conversation).pressData),
	on(`(\pL+) presses old (.+)`, (*Conversation).pressOld),
	on(`(\pL+) presses (.+) on (\w+)`, func(c *Conversation, a []string) { c.press(a[0], a[1], c.marked[a[2]]) }),
	on(`(\pL+) presses (.+)`, func(c *Conversation, a []string) { c.press(a[0], a[1], c.newestWith(a[0], a[1])) }),
	on(`(\pL+) and (\pL+) (press|type) (.+)`, (*Conversation).playOut),
	on(`(\pL+) plays to the end`, (*Conversation).playToTheEnd),
	on(`(\pL+) sends the card for (.*)`, (*Conversation).sendCard),

	on(`wait (\S+)`, func(c *Conversation, a []string) { c.happen(func() { c.bot.Wait(c.duration(a[0])) }) }),
	on(`stop`, func(c *Conversation, _ []string) { c.stop() }),
	on(`restart`, func(c *Conversation, _ []string) { c.happen(c.restart) }),
	on(`(\pL+) is the operator`, func(c *Conversation, a []string) {
		if !bottest.Appoint(c.people, a[0]) {
			c.fail("a process takes its operator from a flag")
		}
		c.happen(c.restart)
	}),
	on(`sending (works|fails|is throttled|is blocked|lacks|points to) ?(.*)`, (*Conversation).setSending),

	check(`see (.+)`, func(c *Conversation, a []string) bool { return c.last.has(a[0]) }),
	check(`miss (.+)`, func(c *Conversation, a []string) bool { return !c.last.has(a[0]) }),
	check(`silence`, func(c *Conversation, _ []string) bool { return c.last.String() == "" }),
	check(`told (.+)`, func(c *Conversation, a []string) bool { return strings.Contains(c.last.notice, a[0]) }),
	check(`answered`, func(c *Conversation, _ []string) bool { _, acknowledged := c.last.receipt(); return acknowledged }),
	check(`calls (.+)`, func(c *Conversation, a []string) bool { return c.last.called() == a[0] }),
	check(`posts (\d+), edits (\d+)`, func(c *Conversation, a []string) bool {
		return len(c.last.posted) == c.number(a[0]) && len(c.last.edited) == c.number(a[1])
	}),
	check(`showing (\d+) (.+)`, func(c *Conversation, a []string) bool {
		others := func(m bottest.Message) bool { return !strings.Contains(m.String(), a[1]) }
		return len(slices.DeleteFunc(c.here().screen(), others)) == c.number(a[0])
	}),
}

func check(pattern string, holds func(*Conversation, []string) bool) step {
	return on(pattern, func(c *Conversation, args []string) { c.expect(func() bool { return holds(c, args) }) })
}

func (c *Conversation) must(err error) {
	if err != nil {
		c.fail("%v", err)
	}
}

func (c *Conversation) number(text string) int {
	n, err := strconv.Atoi(text)
	c.must(err)
	return n
}

func (c *Conversation) duration(text string) time.Duration {
	if days, ok := strings.CutSuffix(text, "d"); ok {
		return time.Duration(c.number(days)) * 24 * time.Hour
	}
	d, err := time.ParseDuration(text)
	c.must(err)
	return d
}

func (c *Conversation) stop() {
	if !c.stopped {
		c.bot.Stop()
		for p := range c.old {
			c.old[p] = p.screen()
		}
	}
	c.stopped = true
}

func (c *Conversation) restart() {
	c.stop()
	c.stopped = false
	c.bot.Restart()
}

func (c *Conversation) say(who, text string) {
	c.act(who, func(room string) bottest.Receipt { c.people.Say(who, room, text); return nil })
}

// offers reports whether a message shows somebody a button.
func offers(who, label string) func(bottest.Message) bool {
	return func(m bottest.Message) bool {
		_, ok := m.Button(label)
		return ok && (m.OnlyFor == "" || m.OnlyFor == who)
	}
}

func (c *Conversation) newestWith(who, label string) (m bottest.Message) {
	c.speaker = who
	if !c.bot.Await(func() bool { m = bottest.Newest(c.here().screen(), offers(who, label)); return m.ID != "" }) {
		c.fail("no message has such a button")
	}
	return m
}

func (c *Conversation) press(who, label string, on bottest.Message) {
	b, ok := on.Button(label)
	if !ok {
		c.fail("this has no such button:\n%s", on)
	}
	c.send(who, on, b.Data)
}

// send presses in the present room, which for a marked message may be another than its own.
func (c *Conversation) send(who string, on bottest.Message, data string) {
	c.act(who, func(room string) bottest.Receipt {
		on.Room = room
		return c.people.Press(who, on, data)
	})
}

func (c *Conversation) pressOld(args []string) {
	c.speaker = args[0]
	c.press(args[0], args[1], bottest.Newest(c.old[c.here()], offers(args[0], args[1])))
}

// pressData presses on the newest message that has the data or, if the bot now
// writes its buttons differently, on the newest that has any.
func (c *Conversation) pressData(args []string) {
	who, data := args[0], args[1]
	on := c.newestWith(who, "")
	for _, m := range c.here().screen() {
		if _, ok := m.Find(func(b chat.Button) bool { return b.Data == data }); ok {
			on = m
		}
	}
	c.send(who, on, data)
}

// playOut has south and north play a record from its first move.
func (c *Conversation) playOut(args []string) {
	game, err := engine.ParseRecord(args[3])
	c.must(err)
	for _, trace := range game.Traces(0) {
		if _, isHole := trace.Move.Column(); !isHole {
			continue
		}
		who, hole := args[trace.Before.Turn()], strings.ToUpper(trace.Move.String())
		if c.line = who + " plays " + hole; args[2] == "press" {
			c.press(who, hole, c.newestWith(who, hole))
		} else {
			c.say(who, "/move "+hole)
		}
		c.expect(func() bool { return c.last.notice == "" && c.last.has(hole) })
	}
}

// playToTheEnd has somebody press their first playable hole until their game with the computer is over.
func (c *Conversation) playToTheEnd(args []string) {
	for !c.last.has("[Rematch]") {
		board := c.newestWith(args[0], "Preview")
		hole, _ := board.Find(func(b chat.Button) bool { return strings.Index(b.Label, "·") > 0 })
		c.send(args[0], board, hole.Data)
		c.expect(func() bool { return c.last.notice == "" })
	}
}
