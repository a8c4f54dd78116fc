//go:build unix

package endtoend

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

// script is a conversation with the binary, on one platform and with people and chats
// of its own. Nothing tells when a process has said all that it will, so a check waits
// for what it expects, and an action needs one before the next.
type script struct {
	*cast
	name  string
	lines []string
	next  int

	room, speaker string
	// before has the speaker's chats as they were at the last action, and left as the released bot left them.
	before, left map[string]message
	receipt      receipt
	// actor is who the receipt is for.
	actor string
	// code is that of the latest invitation, and stands in for CODE in a step.
	code   string
	failed bool
}

func (w *world) readScript(file string, on chat.Platform) *script {
	text, err := os.ReadFile(file)
	check(w.t, err)
	name := strings.TrimSuffix(filepath.Base(file), ".txt") + " on " + string(on)
	return &script{cast: w.newCast(on), name: name, lines: strings.Split(string(text), "\n"), room: "club"}
}

type step struct {
	pattern *regexp.Regexp
	// run reports whether the step held.
	run func(s *script, args []string) bool
}

func on(pattern string, run func(*script, []string) bool) step {
	return step{regexp.MustCompile("^" + pattern + "$"), run}
}

var steps = []step{
	on(`(#.*)?`, func(*script, []string) bool { return true }),
	on(`in (\w+)`, func(s *script, a []string) bool { s.room = a[0]; return true }),
	on(`as (\w+)`, func(s *script, a []string) bool { s.speaker = a[0]; return true }),
	on(`(\w+): /(\w+)(.*)`, (*script).say),
	on(`(\w+) presses (old )?(.+)`, (*script).press),
	on(`(\w+) sends the card for (.+)`, (*script).sendCard),
	on(`posting (fails|is forbidden|works)`, (*script).setPosting),
	on(`see (.+)`, func(s *script, a []string) bool { return s.see(waitTimeout, a[0]) }),
	// The shortest clock is a minute.
	on(`after the deadline, see (.+)`, func(s *script, a []string) bool { return s.see(time.Minute+waitTimeout, a[0]) }),
	on(`the bot has taken it`, func(s *script, _ []string) bool {
		return s.world.await(func() bool { _, acknowledged := s.receipt(); return acknowledged })
	}),
}

// playUntil plays on to a line, or to the end.
func (s *script) playUntil(stop string) {
	for ; s.next < len(s.lines) && s.lines[s.next] != stop && !s.failed; s.next++ {
		if line := s.lines[s.next]; !s.do(strings.ReplaceAll(line, "CODE", s.code)) {
			s.failed = true
			s.world.t.Errorf("%s, line %d: %q does not hold. The last action brought:\n%s", s.name, s.next+1, line, s.news())
		}
	}
	s.next++
}

func (s *script) do(line string) bool {
	// A line may be for one platform: "telegram? see …".
	if platform, rest, ok := strings.Cut(line, "? "); ok && slices.Contains(platforms, chat.Platform(platform)) {
		return chat.Platform(platform) != s.platform || s.do(rest)
	}
	for _, step := range steps {
		if found := step.pattern.FindStringSubmatch(line); found != nil {
			return step.run(s, found[1:])
		}
	}
	return false
}

// snapshot returns every message that anybody can see.
func (s *script) snapshot() map[string]message {
	all := map[string]message{}
	for _, c := range s.clients {
		for _, m := range c.screen() {
			all[m.id] = m
		}
	}
	return all
}

func (s *script) act(who string, do func(client) receipt) bool {
	c := s.client(who, s.room)
	s.speaker, s.before = who, s.snapshot()
	s.receipt, s.actor = do(c), who
	return true
}

var namedOption = regexp.MustCompile(`\[(\w+) ?(.*?)\]`)

// say takes each option in brackets, with Discord's name for it: [game kalah] [hints].
func (s *script) say(args []string) bool {
	var options []option
	for _, found := range namedOption.FindAllStringSubmatch(args[2], -1) {
		name, value := found[1], found[2]
		if value == "" {
			value = name
		} else if who, isPerson := strings.CutPrefix(value, "@"); isPerson {
			value = "@" + s.handle(who)
		}
		options = append(options, option{name, value})
	}
	return s.act(args[0], func(c client) receipt { return c.say(args[1], options...) })
}

// press takes the start of a label, or a hole's capital. An old button is one that the released bot left.
func (s *script) press(args []string) bool {
	old, label := args[1] != "", args[2]
	fits := func(b chat.Button) bool {
		if len(label) == 1 {
			return strings.HasSuffix(b.Data, ":"+strings.ToLower(label))
		}
		return strings.HasPrefix(b.Label, label)
	}
	screen := s.client(args[0], s.room).screen()
	if old {
		for i, m := range screen {
			screen[i] = s.left[m.id]
		}
	}
	m := newest(screen, func(m message) bool { return m.find(fits) != "" })
	return m.id != "" && s.act(args[0], func(c client) receipt { return c.press(m, m.find(fits)) })
}

func (s *script) sendCard(args []string) bool {
	return s.act(args[0], func(c client) receipt {
		on := c.(telegramClient)
		on.user.Share(on.chat, on.user.Query(args[1])[0])
		return nil
	})
}

// setPosting changes what becomes of the bot's own posts in the speaker's chat.
func (s *script) setPosting(args []string) bool {
	switch c := s.client(s.speaker, s.room).(type) {
	case telegramClient:
		if args[0] == "fails" {
			c.server.Fail("sendMessage", faketelegram.TooManyRequests(int(time.Hour.Seconds())))
		} else {
			c.chat.Mute(c.user, args[0] != "works")
		}
	case discordClient:
		switch args[0] {
		case "fails":
			c.server.SetTrouble(fakediscord.Trouble{In: c.channel, Failed: 1})
		case "is forbidden":
			c.channel.Deny(fakediscord.SendMessages)
		default:
			c.server.SetTrouble()
			c.channel.Deny(0)
		}
	}
	return true
}

func (s *script) see(limit time.Duration, text string) bool {
	seen := s.world.awaitFor(limit, func() bool { return strings.Contains(s.news(), text) })
	if found := joinCode.FindStringSubmatch(s.news()); found != nil {
		s.code = found[1]
	}
	return seen
}

// news is what the speaker's chat has gained since the last action, and the answer to a press.
func (s *script) news() string {
	var parts []string
	for _, m := range s.client(s.speaker, s.room).screen() {
		if m.String() != s.before[m.id].String() {
			parts = append(parts, m.String())
		}
	}
	if s.receipt != nil && s.speaker == s.actor {
		words, _ := s.receipt()
		parts = append(parts, words)
	}
	return strings.Join(parts, "\n--\n")
}
