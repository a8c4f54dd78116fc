package words

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// stage is how far Aylin's games have got.
type stage int

const (
	noGames stage = iota
	challenged
	challenging
	invitedByCode
	begun
	running
	overdue
	// resigned games have no move of Aylin's, which makes them quick to review.
	resigned
	rated
	// entered is a tournament of Aylin's that the others have joined.
	entered
)

// A scene is where Aylin types. Game 1 is with Bora, and any game 2 with Cem. Both are in the group.
type scene struct {
	name      string
	opponents []string
	room      string
}

const group = "club"

var scenes = []scene{
	{"two games", []string{"bora", "cem"}, group},
	{"one game", []string{"bora"}, group},
	{"in private", []string{"bora"}, bottest.Private("aylin")},
}

// The codes of Bora's and Cem's invitations, as a vocabulary writes them.
const firstCode, secondCode = "CODE1", "CODE2"

// An outcome is all that a command brought about.
type outcome struct {
	// refused is set if the command was refused or asked about, which changes nothing.
	refused      bool
	said, stored string
}

// A trial tries commands one by one on the same stored state.
type trial struct {
	*bottest.Core
	scene scene
	// start is the database as each command finds it.
	start []byte
	codes *strings.Replacer
	known map[string]outcome

	chats   recorder
	random  *rand.PCG
	refused bool
}

// newTrial sets a scene. The extra commands are the test's own.
func newTrial(t *testing.T, v vocabulary, s scene, extra ...action.Command) *trial {
	tr := &trial{Core: bottest.New(t).Core(), scene: s, known: map[string]outcome{}, chats: recorder{t: t}, random: rand.NewPCG(1, 2)}
	tr.Path = fakechat.StorePath(t)
	tr.Options.Senders = map[chat.Platform]chat.Sender{chat.Telegram: &tr.chats}
	tr.Options.Random = rand.New(tr.random).IntN
	tr.Options.Features = []action.Feature{{Commands: extra, Unrecognised: tr.perform}}
	tr.Start()
	var codes []string
	for i, who := range s.opponents {
		for _, step := range v.games.steps(i+1, who) {
			speaker, text, _ := strings.Cut(step, ": ")
			tr.mustSay(speaker, text)
		}
		tr.View(func(tx *store.Tx) {
			if g, ok := tx.Game(match.ID(i + 1)); ok && g.Code != "" {
				codes = append(codes, []string{firstCode, secondCode}[i], g.Code)
			}
		})
	}
	for _, text := range v.before {
		tr.mustSay("aylin", text)
	}
	if v.games == overdue {
		tr.Wait(2 * time.Hour)
	}
	tr.codes = strings.NewReplacer(codes...)
	tr.Stop()
	var err error
	tr.start, err = os.ReadFile(tr.Path)
	bottest.Must(tr.T, err)
	tr.Start()
	tr.chats.drain()
	tr.chats.prefix = "new"
	return tr
}

// steps bring the game of a number to a stage.
func (s stage) steps(number int, who string) []string {
	game := []string{"oware", "mangala"}[number-1]
	if s == rated {
		game = []string{"mangala", "lamlameta"}[number-1]
	}
	own := func(text string) string { return fmt.Sprintf("aylin: %s #%d", text, number) }
	challenge := who + ": /challenge @aylin 1h " + game
	switch s {
	case challenged:
		return []string{challenge}
	case challenging:
		return []string{"aylin: /challenge @" + who + " " + game}
	case invitedByCode:
		return []string{who + ": /invite " + game}
	case begun:
		return []string{challenge, own("/accept")}
	case running:
		if number == 1 {
			challenge += " hints"
		}
		return []string{challenge, own("/accept"), own("/move a"), who + ": /move c"}
	case overdue:
		return []string{challenge, own("/accept"), own("/move a")}
	case resigned:
		return []string{"aylin: /challenge @" + who + " " + game, who + ": /accept", who + ": /move a", own("/resign confirm")}
	case rated:
		first, second := []string{"a", "k"}[number-1], []string{"c", "k"}[number-1]
		return []string{challenge, own("/accept"), own("/move " + first), who + ": /move " + second, own("/resign confirm")}
	case entered:
		return []string{"aylin: /tournament new kalah", "aylin: /tournament join", who + ": /tournament join"}[2*(number-1):]
	}
	return nil
}

// finishedSlowly are the commands whose reply is completed by a search or an animation. A trial
// leaves that out, since how far a search gets depends on the machine's speed.
var finishedSlowly = []string{"hint", "study", "watch"}

// perform handles "/try", which comes before each command, and notes whether the command is refused.
func (tr *trial) perform(r *action.Request, outer typed.Line) error {
	line := typed.ParseLine(outer.Args.Raw)
	err := r.Perform(command.Name(line.Command), line.Args)
	if _, tr.refused = action.Reason(err); err == nil && slices.Contains(finishedSlowly, line.Command) {
		r.FinishWith(nil)
	}
	return err
}

func (tr *trial) say(who, room, text string) {
	if tr.Say(who, room, "/try "+text); tr.Bot.Stats().Failures > 0 {
		tr.T.Fatalf("%s failed in the core", text)
	}
}

func (tr *trial) mustSay(who, text string) {
	if tr.say(who, group, text); tr.refused {
		tr.T.Fatalf("%s: %s was refused:\n%s", who, text, tr.chats.drain())
	}
}

// A recorder is a [chat.Sender] that keeps what is sent. Unlike a hall's, its ids do not depend on earlier commands.
type recorder struct {
	t *testing.T
	// prefix tells the ids of a trial's messages from those of its scene.
	prefix string
	mu     sync.Mutex
	sent   []string
}

func (r *recorder) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	id := chat.MessageID(fmt.Sprint(r.prefix, crc32.ChecksumIEEE([]byte(m.Text.String()))))
	return id, r.Edit(ctx, to, id, m)
}

func (r *recorder) Edit(_ context.Context, at chat.Place, _ chat.MessageID, m chat.Message) error {
	if err := fakechat.Check(m); err != nil {
		r.t.Errorf("the bot sent a message that %v:\n%s", err, m.Text)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sent = append(r.sent, fmt.Sprintln(at, m.Text, m.Buttons, m.File))
	return nil
}

func (*recorder) Delete(context.Context, chat.Place, chat.MessageID) error { return nil }

// drain returns what has been sent since the last call. It is sorted, since chats are served at once.
func (r *recorder) drain() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	slices.Sort(r.sent)
	all := strings.Join(r.sent, "")
	r.sent = nil
	return all
}

// bookkeeping is the lines of a dump that a refusal may leave too: the events seen, and the last question.
var bookkeeping = regexp.MustCompile(`(?m)^\{"bucket":"(events|event_log|prompts|jobs","key":\["expire_prompt)".*\n`)

// try has Aylin type a command, and then puts everything back.
func (tr *trial) try(text string) outcome {
	if out, ok := tr.known[text]; ok {
		return out
	}
	tr.random.Seed(3, 4)
	tr.say("aylin", tr.scene.room, tr.codes.Replace(text))
	out := outcome{refused: tr.refused, said: tr.chats.drain()}
	if !out.refused {
		out.stored = bookkeeping.ReplaceAllString(tr.Dump(), "")
		bottest.Must(tr.T, os.WriteFile(tr.Path, tr.start, 0o600))
		tr.Start()
	}
	tr.known[text] = out
	return out
}
