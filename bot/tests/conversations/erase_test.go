package conversations

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/bottest/script"
)

// storedPerson matches the id of somebody who has a seat, a record of their own or a private chat.
var storedPerson = regexp.MustCompile(`(?:"id":"|"player":"|"bucket":"(?:people|habits|solvers|studies|seekers)","key":\[")(telegram|discord):(\pL+)"|"(telegram|discord):@(\pL+)"`)

// traces returns the text around each id, name or handle of a person in the files of the bot's folder.
func (s core) traces(who string) (found []string) {
	files, err := filepath.Glob(filepath.Join(filepath.Dir(s.Path), "*"))
	must(s.T, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(s.T, err)
		data = bytes.ToLower(bytes.ToValidUTF8(data, []byte("?")))
		// A short name is also a part of other words.
		for _, form := range []string{`"%s"`, `:%s"`, `@%s"`, ":%s\x00", "@%s\x00"} {
			if at := bytes.Index(data, fmt.Appendf(nil, form, who)); at >= 0 {
				found = append(found, fmt.Sprintf("%s: %q", filepath.Base(file), data[max(0, at-200):min(len(data), at+100)]))
			}
		}
	}
	return found
}

// forgetEverybody has each person in the database send /forget in turn, and searches the folder after each.
func (s core) forgetEverybody() (people []string) {
	dump := s.Dump()
	s.Restart()
	for _, found := range storedPerson.FindAllStringSubmatch(dump, -1) {
		if who := strings.ToLower(found[2] + found[4]); !slices.Contains(people, who) {
			people = append(people, who)
		}
	}
	for _, who := range people {
		// One name on two platforms is two people.
		s.Say(who, private(who), "/forget confirm")
		s.Say(who, "guild-leaving", "/forget confirm")
		if found := s.traces(who); found != nil {
			s.T.Errorf("%s is still in:\n%s", who, strings.Join(found, "\n"))
		}
	}
	s.Check()
	return people
}

// The newest stored database has every kind of record, and the older ones leave a copy when they are opened.
func TestForgetLeavesNoByteInAStoredDatabase(t *testing.T) {
	for format := 1; format <= bot.Schema().Format(); format++ {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			t.Parallel()
			s := coreOn(t, storedFile(format, ".db.gz"))
			if s.traces("aylin") == nil {
				t.Fatal("the search finds nothing")
			}
			if people := s.forgetEverybody(); len(people) < 10 {
				t.Errorf("only %v were found", people)
			}
		})
	}
}

func TestForgetLeavesNoByteAfterEveryFeature(t *testing.T) {
	s := newCore(t)
	s.PlayFile("testdata/forget/every_feature.txt")
	if s.traces("zeynep") == nil {
		t.Fatal("the search finds nothing")
	}
	// The bot stops before it has done anything more about it.
	s.Handle(s.Said("zeynep", "private-zeynep", "/forget confirm"))
	s.Restart()
	if found := s.traces("zeynep"); found != nil {
		t.Errorf("still in:\n%s", strings.Join(found, "\n"))
	}
	s.forgetEverybody()
}

func TestForgetEndsMoreGamesThanOneTransactionDoes(t *testing.T) {
	const games, mostReplies = 26, 20
	s := newCore(t)
	opponent := func(n int) string { return "rival" + string(rune('a'+n)) }
	for n := range games {
		s.Say("zeynep", "private-zeynep", "/invite kalah")
		s.Say(opponent(n), private(opponent(n)), "/join "+script.Invitation.FindStringSubmatch(s.last("private-zeynep").Text)[1])
	}
	s.Say("zeynep", "private-zeynep", "/forget confirm")
	for n := range games {
		s.wantLast(private(opponent(n)), "A former player resigned")
	}
	if own := fmt.Sprint(s.Screen("private-zeynep")); strings.Count(own, "is over") < mostReplies {
		t.Errorf("she sees:\n%s", own)
	}
	if found := s.traces("zeynep"); found != nil {
		t.Errorf("still in:\n%s", strings.Join(found, "\n"))
	}
}

func TestForgetSaysHowLongBackupsKeepTheName(t *testing.T) {
	for _, c := range []struct {
		kept           time.Duration
		language, want string
	}{
		{0, "en", "may still show your name."},
		{48 * time.Hour, "en", "may still show your name. My backups keep your name and id for about 2 days more."},
		{8 * time.Second, "en", "about 1 minute more."},
		{48 * time.Hour, "tr", "yedeklerimde yaklaşık 2 gün daha kalır."},
	} {
		s := newCore(t)
		s.Options.BackupsKept = c.kept
		s.Restart()
		s.Languages["aylin"] = c.language
		s.Say("aylin", "club", "/forget confirm")
		if got := s.Screen("club")[0].Text; !strings.HasSuffix(got, c.want) {
			t.Errorf("got %q, want it to end in %q", got, c.want)
		}
	}
}
