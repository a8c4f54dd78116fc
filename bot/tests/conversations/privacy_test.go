package conversations

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"mancalabot/bot"
	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/render"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// These hold a person's id only as the address of a message, or hold bytes that cannot be read.
var notExported = []kv.Bucket{"outbox", "boards", kv.SetAside}

func TestWhateverIsForgottenIsAlsoExported(t *testing.T) {
	for _, r := range bot.Schema().Records {
		if r.Forget != nil && r.Export == nil && !slices.Contains(notExported, r.Table.Bucket) {
			t.Errorf("%s has no Export", r.Table.Bucket)
		}
	}
}

// The newest stored database has every kind of record.
func TestAPersonsFileHasTheirDataAndNobodyElsesID(t *testing.T) {
	s := coreOn(t, storedFile(bot.Schema().Format(), ".db.gz"))
	dump, anyID := s.Dump(), regexp.MustCompile(`(?:telegram|discord):@?(\pL+)`)
	s.Restart()
	s.Say("aylin", private("aylin"), "/settings emoji")
	var people []string
	for _, found := range storedPerson.FindAllStringSubmatch(dump, -1) {
		people = append(people, strings.ToLower(found[2]+found[4]))
	}
	people = slices.Compact(slices.Sorted(slices.Values(append(people, "yaman"))))
	seen, games := map[kv.Bucket]bool{}, 0
	for _, who := range people {
		s.Say(who, private(who), "/privacy data")
		file := s.last(private(who)).Core.File
		if file == nil {
			continue // the bot may not write to them
		}
		var data store.PersonalData
		must(t, json.Unmarshal(file.Data, &data))
		for _, found := range anyID.FindAllSubmatch(file.Data, -1) {
			if other := string(found[1]); other != who && slices.Contains(people, other) {
				t.Errorf("%s is given the id of %s", who, other)
			}
		}
		for bucket := range data.Records {
			seen[bucket] = true
		}
		games += len(data.Games)
	}
	for _, r := range bot.Schema().Records {
		if r.Export != nil && !seen[r.Table.Bucket] {
			t.Errorf("nobody's file has anything of %s", r.Table.Bucket)
		}
	}
	if games < 20 {
		t.Errorf("the files have only %d games", games)
	}
}

func TestAPersonsFileSaysHowManyGamesDidNotFit(t *testing.T) {
	s := newCore(t)
	s.Play(`
		aylin: /challenge @bora kalah
		bora: /accept
		bora: /move a
		bora: /resign confirm
		game 1 is played 250 times more`)
	s.View(func(tx *store.Tx) {
		g, _ := tx.Game(1)
		data, err := tx.PersonalData(t.Context(), g.Player(0), s.Clock.Now(), 10_000)
		if err != nil || len(data.Games) < 10 || data.GamesLeftOut == 0 || len(data.Games)+data.GamesLeftOut != 251 {
			t.Errorf("got %d games and %d left out, %v", len(data.Games), data.GamesLeftOut, err)
		}
	})
}

func TestAReportsWordsAreLoggedOnlyWithoutAnOperator(t *testing.T) {
	s := newCore(t)
	var log bytes.Buffer
	s.Options.Log = slog.New(slog.NewTextHandler(&log, nil))
	s.Play(`
		restart
		aylin: /report first words
		olga is the operator
		aylin: /report second words`)
	if got := log.String(); !strings.Contains(got, "first words") || strings.Contains(got, "second words") || !strings.Contains(got, "report=2") {
		t.Errorf("the log has:\n%s", got)
	}
}

func TestTheLongestContactAndPolicyFitTheProfiles(t *testing.T) {
	longest := chat.Operator{Contact: strings.Repeat("c", chat.MaxContact), Policy: strings.Repeat("p", chat.MaxPolicy)}
	for _, o := range []chat.Operator{longest, {Contact: "me@example.org", Policy: "https://example.org/p"}} {
		p := render.Profile(o)
		for language, long := range p.Description {
			short, operated := p.Short[language], p.Operated[language]
			whole := func(text string) bool { return strings.Contains(text, o.Contact) && strings.Contains(text, o.Policy) }
			if chat.UTF16Len(long) > 512 || chat.UTF16Len(short) > 120 || chat.UTF16Len(operated) > 400 || !whole(long) || !whole(operated) || !strings.Contains(short, o.Contact) {
				t.Errorf("in %s they are %q, %q and %q", language, long, short, operated)
			}
		}
	}
}

func TestDiscordsDescriptionIsSetOnlyWithAContactOrPolicy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := bottest.New(t)
		people := rig.DiscordInMemory()
		rig.Start()
		if synctest.Wait(); people.Server.Description().Default != "" {
			t.Errorf("got %+v", people.Server.Description())
		}
		bottest.Appoint(people, "olga")
		rig.Restart()
		people.Server.WaitUntil("the description", func() bool { return people.Server.Description().Default != "" })
		if got := people.Server.Description(); !strings.Contains(got.Default, "Contact: olga@example.org") || !strings.Contains(got.Localizations["tr"], "İletişim") {
			t.Errorf("got %+v", got)
		}
	})
}
