package conversations

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// A conversation is a file under testdata, one step a line; docs/testing.md lists
// the steps. Run a test with -v to read all that the bot said.

// shown is one of the bot's messages as people see it.
type shown struct {
	id      string
	text    string
	buttons []chat.Button
	called  []string
	private bool
}

func (s shown) String() string {
	text := s.text
	if len(s.buttons) > 0 {
		text += "\n"
	}
	for _, b := range s.buttons {
		text += "[" + b.Label + "]"
	}
	return text
}

// stage is where a conversation is played. Each call returns once the bot has
// said all that it will. People are known by their lower-case names.
type stage interface {
	say(who, room, text string)
	press(who, room string, on shown, b chat.Button) (notice string)
	screen(room string) []shown
	wait(time.Duration)
	restart()
}

// conversation is a script being played.
type conversation struct {
	t     *testing.T
	stage stage
	line  string
	// room is "private" for each speaker's own chat with the bot.
	room, speaker string
	marked        map[string]shown
	// code is that of the latest invitation, and stands in for CODE in a step.
	code string

	// What the last step brought about.
	posted, edited []shown
	notice         string
}

type step struct {
	pattern *regexp.Regexp
	run     func(c *conversation, args []string)
}

func on(pattern string, run func(*conversation, []string)) step {
	return step{regexp.MustCompile("^" + pattern + "$"), run}
}

// steps work on every stage.
var steps = []step{
	on(`as (\pL+)`, func(c *conversation, a []string) { c.speaker = a[0] }),
	on(`in (\S+)`, func(c *conversation, a []string) { c.room = a[0] }),
	on(`(\pL+): (.*)`, func(c *conversation, a []string) { c.act(a[0], func() { c.stage.say(a[0], c.where(), a[1]) }) }),
	on(`(\pL+) presses (.+) on (\w+)`, func(c *conversation, a []string) { c.press(a[0], a[1], c.marked[a[2]]) }),
	on(`(\pL+) presses (.+)`, func(c *conversation, a []string) { c.speaker = a[0]; c.press(a[0], a[1], c.newestWith(a[1])) }),
	on(`(\pL+) and (\pL+) (press|type) (.+)`, (*conversation).playOut),
	on(`(\pL+) plays to the end`, (*conversation).playToTheEnd),
	on(`mark (\w+)`, func(c *conversation, a []string) { c.marked[a[0]] = c.newestWith("") }),
	on(`wait (\S+)`, func(c *conversation, a []string) { c.act(c.speaker, func() { c.stage.wait(c.duration(a[0])) }) }),
	on(`restart`, func(c *conversation, _ []string) { c.act(c.speaker, c.stage.restart) }),

	on(`see (.+)`, func(c *conversation, a []string) { c.expect(strings.Contains(c.news(), a[0])) }),
	on(`miss (.+)`, func(c *conversation, a []string) { c.expect(!strings.Contains(c.news(), a[0])) }),
	on(`told (.+)`, func(c *conversation, a []string) { c.expect(strings.Contains(c.notice, a[0])) }),
	on(`silence`, func(c *conversation, _ []string) { c.expect(c.news() == "") }),
	on(`calls (.+)`, func(c *conversation, a []string) { c.expect(c.called() == a[0]) }),
	on(`posts (\d+), edits (\d+)`, func(c *conversation, a []string) {
		c.expect(strconv.Itoa(len(c.posted)) == a[0] && strconv.Itoa(len(c.edited)) == a[1])
	}),
	on(`showing (\d+) (.+)`, func(c *conversation, a []string) {
		others := func(s shown) bool { return !strings.Contains(s.String(), a[1]) }
		c.expect(strconv.Itoa(len(slices.DeleteFunc(c.stage.screen(c.where()), others))) == a[0])
	}),
}

// playScripts plays each conversation of a folder on a stage of its own.
func playScripts(t *testing.T, folder string, newStage func(*testing.T) stage, extra ...step) {
	files, err := filepath.Glob(filepath.Join("testdata", folder, "*.txt"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no conversations in %s: %v", folder, err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			t.Parallel()
			playScript(t, file, newStage(t), extra...)
		})
	}
}

func playScript(t *testing.T, file string, s stage, extra ...step) {
	script, err := os.ReadFile(file)
	must(t, err)
	c := &conversation{t: t, stage: s, room: "club", marked: map[string]shown{}}
	for i, line := range strings.Split(string(script), "\n") {
		if line != "" && !strings.HasPrefix(line, "#") {
			c.line = fmt.Sprintf("%s:%d: %s", file, i+1, line)
			c.do(strings.ReplaceAll(line, "CODE", c.code), slices.Concat(extra, steps))
		}
	}
}

func (c *conversation) do(line string, steps []step) {
	for _, s := range steps {
		if found := s.pattern.FindStringSubmatch(line); found != nil {
			s.run(c, found[1:])
			return
		}
	}
	c.t.Fatalf("%s\nno such step", c.line)
}

func (c *conversation) where() string {
	if c.room == "private" {
		return "private-" + c.speaker
	}
	return c.room
}

var invitation = regexp.MustCompile(`(?m)/join(?:@\w+)? (\w{10})$`)

// act does something, and notes what it changed in the room.
func (c *conversation) act(who string, do func()) {
	c.speaker, c.posted, c.edited, c.notice = who, nil, nil, ""
	before := map[string]string{}
	for _, s := range c.stage.screen(c.where()) {
		before[s.id] = s.String()
	}
	do()
	for _, s := range c.stage.screen(c.where()) {
		if was, ok := before[s.id]; !ok {
			c.posted = append(c.posted, s)
		} else if was != s.String() {
			c.edited = append(c.edited, s)
		}
	}
	if found := invitation.FindStringSubmatch(c.news()); found != nil {
		c.code = found[1]
	}
	fmt.Fprintf(c.t.Output(), "> %s\n%s\n\n", c.line[strings.Index(c.line, " ")+1:], c.news())
}

func (c *conversation) news() string {
	var parts []string
	for _, s := range slices.Concat(c.edited, c.posted) {
		parts = append(parts, s.String())
	}
	if c.notice != "" {
		parts = append(parts, "("+c.notice+")")
	}
	return strings.Join(parts, "\n--\n")
}

func (c *conversation) called() string {
	var names []string
	for _, s := range c.posted {
		names = append(names, s.called...)
	}
	if len(names) == 0 {
		return "nobody"
	}
	return strings.ToLower(strings.Join(names, " "))
}

func (c *conversation) expect(ok bool) {
	if !ok {
		c.t.Fatalf("%s\ndoes not hold. The last step made %d posts and %d edits, and called %s:\n%s",
			c.line, len(c.posted), len(c.edited), c.called(), c.news())
	}
}

var days = regexp.MustCompile(`^(\d+)d$`)

func (c *conversation) duration(text string) time.Duration {
	scale := time.Duration(1)
	if found := days.FindStringSubmatch(text); found != nil {
		text, scale = found[1]+"h", 24
	}
	d, err := time.ParseDuration(text)
	if err != nil {
		c.t.Fatalf("%s\n%v", c.line, err)
	}
	return d * scale
}

// find returns the button whose label starts with label, or for a capital letter
// the button of that hole, playable or not.
func (s shown) find(label string) (chat.Button, bool) {
	for _, b := range s.buttons {
		if len(label) == 1 && strings.HasSuffix(b.Data, ":"+strings.ToLower(label)) ||
			len(label) != 1 && strings.HasPrefix(b.Label, label) {
			return b, true
		}
	}
	return chat.Button{}, false
}

func (c *conversation) newestWith(label string) shown {
	for _, s := range slices.Backward(c.stage.screen(c.where())) {
		if _, ok := s.find(label); ok {
			return s
		}
	}
	c.t.Fatalf("%s\nno message has such a button", c.line)
	return shown{}
}

func (c *conversation) press(who, label string, on shown) {
	b, ok := on.find(label)
	if !ok {
		c.t.Fatalf("%s\nthis has no such button:\n%s", c.line, on)
	}
	c.act(who, func() { c.notice = c.stage.press(who, c.where(), on, b) })
}

// playOut has south and north play a record from its first move.
func (c *conversation) playOut(args []string) {
	game, err := engine.ParseRecord(args[3])
	if err != nil {
		c.t.Fatalf("%s\n%v", c.line, err)
	}
	for _, trace := range game.Traces(0) {
		if _, isHole := trace.Move.Column(); !isHole {
			continue
		}
		who, hole := args[trace.Before.Turn()], strings.ToUpper(trace.Move.String())
		position, _, _ := strings.Cut(c.line, " ")
		c.line = fmt.Sprintf("%s %s plays %s", position, who, hole)
		if args[2] == "press" {
			c.speaker = who
			c.press(who, hole, c.newestWith(hole))
		} else {
			c.act(who, func() { c.stage.say(who, c.where(), "/move "+hole) })
		}
		c.expect(c.notice == "" && strings.Contains(c.news(), hole))
	}
}

// playToTheEnd has somebody press their first playable hole until their game with the computer is over.
func (c *conversation) playToTheEnd(args []string) {
	for c.speaker = args[0]; !strings.Contains(c.news(), "[Rematch]"); {
		board := c.newestWith("Resign")
		hole := board.buttons[slices.IndexFunc(board.buttons, func(b chat.Button) bool { return b.Label != "·" })]
		c.press(args[0], hole.Label, board)
		c.expect(c.notice == "")
	}
}

func TestConversations(t *testing.T) {
	newStage := func(t *testing.T) stage { return newCoreStage(t) }
	playScripts(t, "core", newStage, coreSteps...)
	playScripts(t, "everywhere", newStage)
}
