package render

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mancalabot/bot/chat"
)

// literalKey finds what looks like a message's key in Go source.
var literalKey = regexp.MustCompile(`(?:Say|Label|Refuse|refusing|Key|Localized)\("([a-z_]+)"[,)]|"([a-z_]+(?:\.[a-z_]+)+)"`)

// Say panics on a key that the catalogue lacks, so none may be written in the source.
func TestEveryKeyInTheSourceIsInTheCatalogue(t *testing.T) {
	english := VoiceFor(chat.Fallback).keys
	sections := map[string]bool{"": true}
	for key := range english {
		if section, _, ok := strings.Cut(string(key), "."); ok {
			sections[section] = true
		}
	}
	checked := 0
	for _, root := range []string{".", "../bot"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			for _, found := range literalKey.FindAllStringSubmatch(string(source), -1) {
				if section, _, _ := strings.Cut(found[2], "."); sections[section] {
					checked++
					if key := Key(found[1] + found[2]); !english[key] {
						t.Errorf("%s: no message %q", path, key)
					}
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if checked < 100 {
		t.Errorf("only %d keys were found in the source", checked)
	}
}

func TestUsersTextIsNeverMarkup(t *testing.T) {
	name := "*a* `b` /c {{.X}} \uE000"
	text := VoiceFor("en").Say("match.to_move", Quoted("Player", "\u202e"+name+"\n"))
	if text[0] != (chat.Span{Kind: chat.Verbatim, Text: name}) || text.String() != name+" to move" {
		t.Errorf("got %#v", text)
	}
}
