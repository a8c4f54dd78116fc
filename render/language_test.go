package render

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/BurntSushi/toml"
	"github.com/google/go-cmp/cmp"
	"github.com/nicksnyder/go-i18n/v2/i18n"

	"mancalabot/bot/chat"
)

// slot finds what a translation must keep: placeholders, and the commands that it cites.
var slot = regexp.MustCompile(`\{\{\.\w+\}\}|\B/[a-z]+`)

// slotsByKey reads one language, and lists the slots of each message over all its plural forms.
func slotsByKey(t *testing.T, files fs.FS, code string) map[string][]string {
	all := map[string][]string{}
	for _, name := range must(fs.Glob(files, path.Join("locales", code, "*.toml"))) {
		file, err := i18n.ParseMessageFileBytes(must(fs.ReadFile(files, name)), code+".toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, m := range file.Messages {
			slots := slot.FindAllString(strings.Join([]string{m.Zero, m.One, m.Two, m.Few, m.Many, m.Other}, " "), -1)
			slices.Sort(slots)
			all[m.ID] = slices.Compact(slots)
		}
	}
	return all
}

func gaps(t *testing.T, files fs.FS, code string) (found []string) {
	english, other := slotsByKey(t, files, chat.Fallback), slotsByKey(t, files, code)
	for key, want := range english {
		if got, ok := other[key]; !ok {
			found = append(found, key+" is missing")
		} else if !slices.Equal(got, want) {
			found = append(found, key+" has "+strings.Join(got, " ")+", not "+strings.Join(want, " "))
		}
	}
	for key := range maps.Keys(other) {
		if _, ok := english[key]; !ok {
			found = append(found, key+" is not in English")
		}
	}
	slices.Sort(found)
	return found
}

func TestEveryLanguageHasEveryMessageAndPlaceholder(t *testing.T) {
	for _, v := range Voices() {
		for _, gap := range gaps(t, locales, v.Language()) {
			t.Errorf("%s: %s", v.Language(), gap)
		}
	}
}

func TestAGapInALanguageIsFound(t *testing.T) {
	files := fstest.MapFS{
		"locales/en/a.toml": {Data: []byte("gone = 'Gone'\nhello = 'Hello {{.Name}}'\nsame = 'See /help'")},
		"locales/tr/a.toml": {Data: []byte("extra = 'Fazla'\nhello = 'Merhaba {{.Ad}}'\nsame = '/help yaz'")},
	}
	want := []string{"extra is not in English", "gone is missing", "hello has {{.Ad}}, not {{.Name}}"}
	if diff := cmp.Diff(want, gaps(t, files, "tr")); diff != "" {
		t.Error(diff)
	}
}

func TestAClientsTagPicksTheVoice(t *testing.T) {
	for tag, want := range map[string]string{"tr": "tr", "tr-TR": "tr", "tr_TR.UTF-8": "tr", "en-GB": "en", "pt-br": "en", "": "en"} {
		if got := VoiceFor(tag).Language(); got != want {
			t.Errorf("%q speaks %s, want %s", tag, got, want)
		}
	}
}

// A Turkish suffix follows the sound of its word, which a placeholder hides.
func TestTurkishKeepsToItsStyle(t *testing.T) {
	faults := map[string]*regexp.Regexp{
		"a suffix on a placeholder":       regexp.MustCompile(`\}\}[*”]?['’]?\pL+`),
		"a game's number after the word":  regexp.MustCompile(`(?i)oyun \{\{\.ID`),
		"a second word for a fixed thing": regexp.MustCompile(`(?i)\bev kural|\bdüzey|\bveya\b`),
	}
	for _, name := range must(fs.Glob(locales, "locales/tr/*.toml")) {
		// An escaped line break would read as a letter.
		text := strings.ReplaceAll(string(must(fs.ReadFile(locales, name))), `\n`, "\n")
		for fault, pattern := range faults {
			for _, found := range pattern.FindAllString(text, -1) {
				t.Errorf("%s has %s: %q", name, fault, found)
			}
		}
	}
}
