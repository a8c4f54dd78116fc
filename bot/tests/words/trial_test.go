package bot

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

	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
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
	private   bool
}

var scenes = []scene{
	{"two games", []string{"bora", "cem"}, false},
	{"one game", []string{"bora"}, false},
	{"in private", []string{"bora"}, true},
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
	t     *testing.T
	scene scene
	path  string
	// extra are commands of the test's own.
	extra []action.Command
	// start is the database as each command finds it.
	start []byte
	codes *strings.Replacer
	known map[string]outcome

	*Bot
	store   *store.Store
	chats   recorder
	now     time.Time
	random  *rand.PCG
	events  int
	refused bool
}

func newTrial(t *testing.T, v vocabulary, s scene, extra ...action.Command) *trial {
	tr := &trial{t: t, scene: s, extra: extra, path: fakechat.StorePath(t), known: map[string]outcome{}, now: time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC), random: rand.NewPCG(1, 2)}
	tr.chats.t = t
	tr.open()
	t.Cleanup(tr.close)
	var codes []string
	for i, who := range s.opponents {
		for _, step := range v.games.steps(i+1, who) {
			speaker, text, _ := strings.Cut(step, ": ")
			tr.mustSay(speaker, text)
		}
		tr.check(tr.store.View(func(tx *store.Tx) error {
			if g, ok := tx.Game(match.ID(i + 1)); ok && g.Code != "" {
				codes = append(codes, []string{firstCode, secondCode}[i], g.Code)
			}
			return nil
		}))
	}
	for _, text := range v.before {
		tr.mustSay("aylin", text)
	}
	if v.games == overdue {
		tr.now = tr.now.Add(2 * time.Hour)
		tr.Settle(t.Context())
	}
	tr.codes = strings.NewReplacer(codes...)
	tr.close()
	var err error
	tr.start, err = os.ReadFile(tr.path)
	tr.check(err)
	tr.open()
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

func (tr *trial) check(err error) {
	if err != nil {
		tr.t.Fatal(err)
	}
}

// finishedSlowly are the commands whose reply is completed by a search or an animation. A trial
// leaves that out, since how far a search gets depends on the machine's speed.
var finishedSlowly = []string{"hint", "study", "watch"}

// open starts the real features. Each command is sent after "/try", whose handler performs it and notes a refusal.
func (tr *trial) open() {
	var err error
	tr.store, err = store.Open(tr.path)
	tr.check(err)
	clock := func() time.Time { return tr.now }
	options := Options{Senders: map[chat.Platform]chat.Sender{chat.Telegram: &tr.chats}, Now: clock, Random: rand.New(tr.random).IntN}
	try := action.Feature{Commands: tr.extra, Unrecognised: func(r *action.Request, outer typed.Line) error {
		line := typed.ParseLine(outer.Args.Raw)
		err := r.Perform(line.Command, line.Args)
		if _, tr.refused = action.Reason(err); err == nil && slices.Contains(finishedSlowly, line.Command) {
			r.FinishWith(nil)
		}
		return err
	}}
	tr.Bot = newBot(tr.store, options.withDefaults(), append(features(options), try))
}

func (tr *trial) close() { tr.check(tr.store.Close()) }

func (tr *trial) say(who string, private bool, text string) {
	tr.events++
	from := chat.User{ID: chat.Telegram.User(who), Name: strings.ToUpper(who[:1]) + who[1:], Handle: who}
	ev := chat.Event{
		ID: chat.EventID(fmt.Sprint(tr.events)), Kind: chat.Said, Place: chat.Place{Chat: group}, Private: private,
		From: from, IsAdmin: chat.EveryoneIsAdmin, Text: "/try",
	}
	if private {
		ev.Chat = from.ID.Direct()
	}
	for word := range strings.FieldsSeq(text) {
		if handle, mention := strings.CutPrefix(word, "@"); mention {
			ev.Mentions = append(ev.Mentions, chat.User{Name: handle, Handle: handle})
		} else {
			ev.Text += " " + word
		}
	}
	_, err := tr.Handle(tr.t.Context(), ev)
	tr.check(err)
	tr.outbox.Flush(tr.t.Context())
	if tr.Stats().Failures > 0 {
		tr.t.Fatalf("%s failed in the core", text)
	}
}

func (tr *trial) mustSay(who, text string) {
	if tr.say(who, false, text); tr.refused {
		tr.t.Fatalf("%s: %s was refused:\n%s", who, text, tr.chats.drain())
	}
	tr.Settle(tr.t.Context())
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
	tr.say("aylin", tr.scene.private, tr.codes.Replace(text))
	out := outcome{refused: tr.refused, said: tr.chats.drain()}
	if !out.refused {
		tr.close()
		var dump strings.Builder
		tr.check(store.Dump(tr.path, &dump))
		out.stored = bookkeeping.ReplaceAllString(dump.String(), "")
		tr.check(os.WriteFile(tr.path, tr.start, 0o600))
		tr.open()
	}
	tr.known[text] = out
	return out
}
