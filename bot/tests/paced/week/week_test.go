package week

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

var (
	full       = flag.Bool("full", false, "play the whole week, with twelve members, in both languages")
	transcript = flag.Bool("transcript", false, "with -v, print each message once, leaving out those that differ only in names and numbers")
)

var names = strings.Fields("aylin bora cem deniz ece ferhat gizem hakan jale kerem leyla murat")

// plan is the size of a run.
type plan struct {
	members, rounds int
	// day is the time from one round to the next.
	day time.Duration
	// resignAfter is the number of moves after which a game is given up.
	resignAfter int
}

var (
	wholeWeek  = plan{members: 12, rounds: 5, day: 24 * time.Hour, resignAfter: 1000}
	oneEvening = plan{members: 4, rounds: 1, day: time.Hour, resignAfter: 4}
)

// monday is when the club first meets: 18:00 in Istanbul.
var monday = time.Date(2026, 3, 2, 15, 0, 0, 0, time.UTC)

// The parts of the week.
const (
	welcome    = "welcome"
	lessons    = "lessons"
	signUp     = "sign-up"
	rounds     = "rounds"
	puzzles    = "puzzles"
	studying   = "study"
	friendlies = "friendlies"
	farewell   = "farewell"
)

func TestAClubsWeek(t *testing.T) {
	p := oneEvening
	if *full {
		p = wholeWeek
	}
	for _, on := range []struct {
		name chat.Platform
		open func(*club)
		// usual is the language of a short run.
		usual string
	}{{chat.Telegram, openTelegram, "tr"}, {chat.Discord, openDiscord, "en"}, {chat.Console, openConsole, "en"}} {
		for _, language := range []string{"en", "tr"} {
			if !*full && language != on.usual {
				continue
			}
			t.Run(fmt.Sprint(on.name, "/", language), func(t *testing.T) {
				out := io.Discard
				if *transcript {
					out = t.Output()
				}
				synctest.Test(t, func(t *testing.T) {
					time.Sleep(time.Until(monday))
					c := &club{
						Rig: bottest.NewLive(t), reader: newReader(t, out), language: language, voice: render.VoiceFor(language),
						members: names[:p.members], random: rand.New(rand.NewPCG(1, 2)),
					}
					c.Options.CommandLimit = 240 // the default of the serve command
					on.open(c)
					c.live(p)
					counts := c.tally()
					t.Logf("the group received:\n%s", format(counts))
					c.checkQuiet(p, counts)
				})
			})
		}
	}
}

func game(name string) engine.Ruleset {
	rules, err := engine.ParseRuleset(name)
	if err != nil {
		panic(err)
	}
	return rules
}

var kalah, oware = game("kalah"), game("oware")

func (c *club) live(p plan) {
	c.begin(welcome)
	c.send(c.organiser(), group, slash("settings", option{"language", c.language}))
	c.send(c.organiser(), group, slash("start"))
	puzzleTime := monday.Add(p.day - 30*time.Minute)
	c.send(c.organiser(), group, slash("settings", option{"daily", c.keyword("daily.typed") + puzzleTime.Format(" 15:04 UTC")}))

	// Half learn where they found the bot, and half in private.
	c.begin(lessons)
	for i, m := range c.members {
		if i%2 == 0 {
			c.learn(m, group)
		} else {
			c.openPrivateChat(m)
			c.learn(m, bottest.Private(m))
		}
	}
	c.begin(signUp)
	c.signUp(p)
	for round := 1; round <= p.rounds; round++ {
		c.begin(puzzles)
		c.wait(time.Until(puzzleTime.Add(time.Duration(round-1)*p.day + time.Minute)))
		c.solveDailyPuzzle()
		c.begin(rounds)
		c.playRound(p, round)
	}
	c.begin(studying)
	c.studyALoss(c.members[1])
	c.send(c.members[2], group, slash("study"))
	c.send(c.members[2], group, slash("review"))
	c.send(c.members[2], group, slash("stats"))
	c.begin(friendlies)
	c.playFriendlies(p)
	c.begin(farewell)
	c.forget(c.members[1])
}

// keyword returns a word that people type in the club's language.
func (c *club) keyword(list render.Key) string { return strings.Fields(c.voice.Label(list))[0] }

func (c *club) openPrivateChat(who string) {
	c.send(who, bottest.Private(who), slash("start"))
	// A console has no client whose language would say.
	if _, console := c.platform.(*onConsole); console {
		c.send(who, bottest.Private(who), slash("settings", option{"language", c.language}))
	}
}

// learn takes the Kalah course, trying holes until one is right.
func (c *club) learn(who, in string) {
	c.send(who, in, slash("learn"))
	c.choose(who, in, c.voice.Label("learn.pick", render.Word("Game", c.voice.Title(kalah))))
	own := func(m bottest.Message) bool { return says(who)(m) && says("Kalah")(m) }
	for range 100 {
		lesson := c.need(who, in, "lesson", own)
		if len(holes(lesson)) > 0 {
			c.tap(who, lesson, c.anyHole(lesson))
		} else if next, more := button(lesson, c.voice.Label("learn.next")); more {
			c.tap(who, lesson, next)
		} else {
			return
		}
	}
	c.T.Fatalf("%s never finishes the course", who)
}

// signUp sets up a Swiss by buttons. All but the organiser do as the table asks, and write to the bot.
func (c *club) signUp(p plan) {
	v, organiser := c.voice, c.organiser()
	c.send(organiser, group, slash("tournament"))
	c.choose(organiser, group, v.PickerLabel(kalah))
	c.choose(organiser, group, v.Label("tournament.button.more"))
	c.choose(organiser, group, v.Label("tournament.button.set"))
	c.choose(organiser, group, v.Label("sets.count", render.Number("Sets", 5)))
	c.send(organiser, group, slash("tournament", option{"action", c.operation("set")}, option{"rounds", c.rounds(p.rounds)}))
	for i, m := range c.members {
		c.choose(m, group, v.Label("tournament.button.join"))
		if i%2 == 0 && m != organiser {
			c.openPrivateChat(m)
		}
	}
}

// operation and rounds return words as the platform takes them: Discord has a list and a field of their own.
func (c *club) operation(name string) string {
	if c.discord != nil {
		return name
	}
	return c.keyword(render.Key("tournament.typed." + name))
}

func (c *club) rounds(n int) string {
	if c.discord != nil {
		return fmt.Sprint(n)
	}
	return fmt.Sprint(n, " ", c.keyword("input.rounds"))
}

// playRound plays until the table shows the next round, or the podium.
func (c *club) playRound(p plan, round int) {
	v := c.voice
	if round == 1 {
		c.choose(c.organiser(), group, v.Label("tournament.button.start"))
		c.wait(time.Minute)
		c.openPrivateChat(c.organiser())
	}
	c.choose(c.members[round], group, v.Label("tournament.button.place"))
	next := v.Say("tournament.round", render.Number("Round", round+1), render.Number("Of", p.rounds))
	if round == p.rounds {
		next = v.Say("tournament.finished")
	}
	c.playUntil(p, func() bool { _, shown := c.find("", group, says(next.String())); return shown })
}

// playUntil has everybody who is to move press a hole, over and over.
func (c *club) playUntil(p plan, done func() bool) {
	moves := map[match.ID]int{}
	for c.note("the games go on"); !done(); c.wait(2 * pause) {
		turns := c.turns()
		if len(turns) == 0 {
			c.T.Fatalf("nobody has a board to move on; the group shows:\n%v", c.Screen(group))
		}
		for _, turn := range turns {
			id := subject(turn.board).Game
			// Those who study afterwards give up first.
			studies := slices.Contains(c.members[1:3], turn.who)
			if moves[id]++; moves[id] > p.resignAfter && studies || moves[id] > 2*p.resignAfter {
				more, _ := button(turn.board, c.voice.Label("button.more"))
				c.tap(turn.who, turn.board, more)
				c.choose(turn.who, turn.board.Room, c.voice.Label("button.resign"))
				c.choose(turn.who, turn.board.Room, c.voice.Label("button.resign_yes"))
				continue
			}
			c.Press(turn.who, turn.board, c.anyHole(turn.board).Data)
			time.Sleep(time.Second)
		}
	}
}

// turn is a board, and the member who can and must move on it.
type turn struct {
	who   string
	board bottest.Message
}

// turns returns one for each running game.
func (c *club) turns() (all []turn) {
	shared := c.shared()
	for _, in := range c.rooms() {
		for _, m := range slices.Backward(c.Screen(in)) {
			d := subject(m)
			if d.Verb != press.Move || slices.ContainsFunc(all, func(t turn) bool { return subject(t.board).Game == d.Game }) {
				continue
			}
			for _, who := range c.members {
				if reaches := in == bottest.Private(who) || slices.Contains(shared, in); reaches && c.toMove(who)(m) {
					all = append(all, turn{who, m})
				}
			}
		}
	}
	return all
}

func (c *club) toMove(who string) func(bottest.Message) bool {
	turnLine := says(c.voice.Say("match.to_move", render.Word("Player", who)).String())
	return func(m bottest.Message) bool {
		m.Text = strings.NewReplacer("🔵 ", "", "🔴 ", "").Replace(m.Text)
		return turnLine(m)
	}
}

// solveDailyPuzzle has each member try holes until one is right.
func (c *club) solveDailyPuzzle() {
	isPuzzle := func(m bottest.Message) bool { return subject(m).Verb == "puzzle" }
	for _, who := range c.members {
		post := c.need(who, group, "puzzle", isPuzzle)
		// The verdict is a dialog or, where the platform can hide one, a message.
		solves := func(b chat.Button) bool {
			notice := c.tap(who, post, b)
			last, _ := c.find(who, group, func(bottest.Message) bool { return true })
			return strings.HasPrefix(notice, "✅") || last.OnlyFor == who && strings.HasPrefix(last.Text, "✅")
		}
		if !slices.ContainsFunc(holes(post), solves) {
			c.T.Fatalf("no hole solves it for %s:\n%s", who, post)
		}
	}
	if post := c.need("", group, "puzzle", isPuzzle); !says(c.voice.Say("daily.solved_by", render.Count(len(c.members))).String())(post) {
		c.T.Errorf("all have solved it, and it says:\n%s", post)
	}
}

var lossLine = regexp.MustCompile(` lost |kaybettin`)

// studyALoss opens the newest lost game, steps back in it, and tries a move.
func (c *club) studyALoss(who string) {
	v, in := c.voice, bottest.Private(who)
	c.send(who, in, slash("games"))
	c.choose(who, in, v.Label("history.button"))
	list := c.need(who, in, "list of games", says(v.Say("history.title").String()))
	i := slices.IndexFunc(strings.Split(list.Text, "\n")[1:], lossLine.MatchString)
	if i < 0 {
		c.T.Fatalf("%s has lost none of:\n%s", who, list)
	}
	c.tap(who, list, list.Buttons()[i])
	c.choose(who, in, v.Label("study.button.back"))
	advised := func(m bottest.Message) bool { return subject(m).Verb == "t" && strings.Contains(m.Text, "\u00a0") }
	board := c.need(who, in, "study board with the worth of each hole", advised)
	c.tap(who, board, holes(board)[0])
	c.need(who, in, "answer to the move", func(m bottest.Message) bool { return m.ID == board.ID && m.Text != board.Text })
}

// playFriendlies has two games at once in the group: one of typed house rules, and one of picked ones.
func (c *club) playFriendlies(p plan) {
	v, m := c.voice, c.members
	c.send(m[0], group, slash("challenge", option{"opponent", "@" + m[1]}, option{"game", "kalah 6"}))
	c.choose(m[2], group, v.Label("button.accept")) // not hers to accept
	c.choose(m[1], group, v.Label("button.accept"))

	c.send(m[2], group, slash("challenge"))
	c.choose(m[2], group, v.Label("house.open"))
	for _, rules := range engine.Games()[1:] {
		if len(rules.Options()) > 0 {
			c.choose(m[2], group, v.Title(rules))
		}
	}
	cycle := v.HouseRuleLabel(oware, "cycle")
	c.choose(m[3], group, cycle) // not his to pick
	c.choose(m[2], group, cycle)
	c.choose(m[2], group, v.Label("house.use"))
	c.choose(m[3], group, v.Label("button.accept"))
	if _, console := c.platform.(*onConsole); console {
		// A label presses the newest button that has it, so each game needs a chat of its own.
		c.send(m[2], group, slash("board", option{value: c.keyword("input.private")}))
		c.send(m[3], group, slash("board", option{value: c.keyword("input.private")}))
	}
	if got := len(c.turns()); got != 2 {
		c.T.Fatalf("%d games have begun; the group shows:\n%v", got, c.Screen(group))
	}
	c.playUntil(p, func() bool { return len(c.turns()) == 0 })
}

// forget has a member leave, whose name must then be off the podium.
func (c *club) forget(who string) {
	c.send(who, bottest.Private(who), slash("forget"))
	c.choose(who, bottest.Private(who), c.voice.Label("button.forget"))
	c.wait(time.Minute)
	if podium := c.need("", group, "podium", says(c.voice.Say("tournament.finished").String())); says(who)(podium) {
		c.T.Errorf("%s is forgotten, and the podium says:\n%s", who, podium)
	}
}
