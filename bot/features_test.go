package bot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
	"mancalabot/store/kv"
)

const group chat.ID = "telegram:club"

// rig is a bot with features of the test's own beside the real ones.
type rig struct {
	*Bot
	t        *testing.T
	hall     *fakechat.Hall
	now      time.Time
	language string
	events   int
}

func newRig(t *testing.T, extra ...action.Feature) *rig {
	st, err := store.Open(context.Background(), filepath.Join(t.TempDir(), "games.db"), Schema(), kv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = st.Close() })
	r := &rig{t: t, now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	clock := func() time.Time { return r.now }
	r.hall = fakechat.New(t, clock)
	r.Bot = New(st, Options{Senders: map[chat.Platform]chat.Sender{chat.Telegram: r.hall}, Now: clock, Features: extra})
	return r
}

// say returns the newest message in the group afterwards.
func (r *rig) say(who, text string) string {
	r.events++
	_, err := r.Handle(r.t.Context(), chat.Event{
		ID: chat.EventID(fmt.Sprint(r.events)), Kind: chat.MessageEvent, Place: chat.Place{Chat: group},
		From: chat.User{ID: chat.Telegram.User(who), Name: who}, Language: r.language, Text: text,
	})
	if err != nil {
		r.t.Fatal(err)
	}
	r.wait(0)
	showing := r.hall.Showing(group)
	return showing[len(showing)-1].Text.String()
}

func (r *rig) wait(d time.Duration) {
	r.now = r.now.Add(d)
	r.Settle(r.t.Context())
}

func TestEveryEndingMeetsTheHooksOnce(t *testing.T) {
	var endings []match.Ending
	r := newRig(t, action.Feature{Hooks: play.Hooks{Ended: func(tx *play.Tx, g store.Game) error {
		tx.OnCommit(func() { endings = append(endings, g.Ending) })
		return nil
	}}})
	r.say("aylin", "/challenge mangala")
	r.wait(8 * 24 * time.Hour)
	for _, ending := range []func(){
		func() { r.say("bora", "/resign confirm"); r.say("bora", "/rematch"); r.say("bora", "/cancel") },
		func() { r.wait(84 * 24 * time.Hour); r.wait(8 * 24 * time.Hour) },
		func() { r.say("bora", "/forget confirm") },
	} {
		r.say("aylin", "/challenge mangala")
		r.say("bora", "/accept")
		ending()
	}
	if want := []match.Ending{match.Lapsed, match.Resigned, match.Cancelled, match.Abandoned, match.Resigned}; !slices.Equal(endings, want) {
		t.Errorf("the hook saw %v, want %v", endings, want)
	}
}

func TestARefusalUndoesWhatItsHandlerDid(t *testing.T) {
	r := newRig(t, action.Feature{Commands: []action.Command{{Name: "half", Run: func(r *action.Request, _ typed.Args) error {
		g, _ := r.Tx.Game(1)
		if err := r.Apply(g, func(m match.Match) (match.Match, error) { return m.Move(r.Who, m.Rev, 0, 0, r.Now) }); err != nil {
			return err
		}
		r.Reply(chat.Message{Text: r.Voice.Say("done")})
		return action.Refusal(chat.Text{{Text: "refused"}})
	}}}})
	r.say("aylin", "/challenge mangala")
	r.say("bora", "/accept")
	before := r.hall.Calls()
	if got := r.say("bora", "/half"); got != "refused" || r.hall.Calls() != before+1 || r.Stats().Moves != 0 {
		t.Errorf("got %q in %d calls, and %d moves", got, r.hall.Calls()-before, r.Stats().Moves)
	}
	if got := r.say("bora", "/board"); !strings.Contains(got, "move 1") {
		t.Errorf("the game has moved on:\n%s", got)
	}
}

func TestAHandlerMayAskForTheRankAndThenToWrite(t *testing.T) {
	r := newRig(t, action.Feature{Commands: []action.Command{{Name: "both", ReadOnly: true, Run: func(r *action.Request, _ typed.Args) error {
		if _, err := r.IsAdmin(); err != nil {
			return err
		}
		if err := r.NeedWrite(); err != nil {
			return err
		}
		r.Reply(chat.Message{Text: chat.Text{{Text: "written"}}})
		return nil
	}}}})
	r.say("aylin", "/help")
	if got := r.say("aylin", "/both"); got != "written" {
		t.Errorf("got %q", got)
	}
}

func TestAFailingJobBacksOffAlone(t *testing.T) {
	runs := map[uint64]int{}
	r := newRig(t, action.Feature{Jobs: map[store.JobName]jobs.Func{"count": func(tx *play.Tx, s store.Subject) error {
		if s.ID == 1 {
			runs[s.ID]++
			return errors.New("broken")
		}
		tx.OnCommit(func() { runs[s.ID]++ })
		return nil
	}}})
	_, err := r.games.Update(play.Origin{}, func(tx *play.Tx) error {
		for id := range uint64(3) {
			tx.Schedule(store.Job{Name: "count", Subject: store.Subject{Kind: "test", ID: id + 1}}, tx.Now.Add(time.Duration(id/2)*5*time.Second))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for range 10 {
		r.wait(time.Second)
	}
	// It is tried after 1, 2, 4 and 8 seconds: each time in a batch, and then alone.
	if runs[1] != 8 || runs[2] != 1 || runs[3] != 1 {
		t.Errorf("the jobs ran %v times", runs)
	}
}

func TestNobodyIsAnAdminUnlessTheAdapterSaysSo(t *testing.T) {
	if got := newRig(t).say("aylin", "/settings emoji"); !strings.Contains(got, "Only this chat's admins") {
		t.Errorf("got %q", got)
	}
}

func TestTheMenusLeadWithWhatMatters(t *testing.T) {
	menu := Commands()
	for i, want := range []string{"play", "challenge", "learn", "rules", "games", "help"} {
		if menu[i].Name != want {
			t.Errorf("command %d is %s, want %s", i+1, menu[i].Name, want)
		}
	}
}

func TestHelpNamesEveryCommandInPagesOfAtMostTen(t *testing.T) {
	const width, height = 36, 24
	for _, voice := range render.Voices() {
		r := newRig(t)
		r.language = voice.Language()
		listed := map[string]bool{}
		for page := range action.Sections {
			text, rows, commands := r.say("aylin", fmt.Sprint("/help ", page+1)), 0, 0
			for line := range strings.SplitSeq(text, "\n") {
				rows += 1 + max(0, utf8.RuneCountInString(line)-1)/width
				if name, _, ok := strings.Cut(line, " – "); ok {
					listed[name] = true
					commands++
				}
			}
			if rows > height || commands > 10 {
				t.Errorf("%s: a page has %d commands in %d rows:\n%s", voice.Language(), commands, rows, text)
			}
		}
		for _, c := range Commands() {
			if !listed["/"+c.Name] {
				t.Errorf("%s: help lacks /%s", voice.Language(), c.Name)
			}
		}
	}
}

func TestEveryCommandIsExplainedWithAnExample(t *testing.T) {
	for _, voice := range render.Voices() {
		r := newRig(t)
		r.language = voice.Language()
		for _, c := range Commands() {
			if got := r.say("aylin", "/help "+c.Name); !strings.Contains(got, ": /"+c.Name) {
				t.Errorf("%s: /help %s gives no example:\n%s", voice.Language(), c.Name, got)
			}
		}
	}
}

func TestEverySynonymIsOfACommand(t *testing.T) {
	for said, meant := range action.Synonyms() {
		if _, ok := Declared().Command(meant); !ok {
			t.Errorf("%s stands for %s, which is no command", said, meant)
		}
	}
}

// Any feature may write these into a button or a link, and counts on another to answer it.
func TestEverySharedNameIsDeclared(t *testing.T) {
	reg := Declared()
	for file, declared := range map[string]func(string) bool{
		"command/command.go":     func(name string) bool { return reg.Offers(command.Name(name)) },
		"press/press.go":         func(verb string) bool { return reg.Buttons[press.Verb(verb)].Run != nil },
		"press/study.go":         func(verb string) bool { return reg.Buttons[press.Verb(verb)].Run != nil },
		"startlink/startlink.go": func(kind string) bool { return reg.Links[startlink.Kind(kind)] != nil },
	} {
		source, err := os.ReadFile(filepath.Join("core", file))
		constants := regexp.MustCompile(`(?:Name|Verb|Kind) = "(.+)"`).FindAllSubmatch(source, -1)
		if len(constants) == 0 {
			t.Errorf("%s has no names: %v", file, err)
		}
		for _, c := range constants {
			if !declared(string(c[1])) {
				t.Errorf("%s names %q, which no feature declares", file, c[1])
			}
		}
	}
}
