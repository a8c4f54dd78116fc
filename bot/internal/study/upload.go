package study

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/typed"
)

// studyFile opens the record in a file. What was typed with it becomes its first line.
func studyFile(r *action.Request, args typed.Args, data []byte) error {
	text, ok := decodeText(data)
	switch {
	case !ok:
		return r.Refuse("upload.not_text")
	case strings.TrimSpace(text) == "":
		return r.Refuse("upload.empty")
	case args.Given():
		text = args.Raw + "\n" + text
	}
	game, note, err := readRecord(r, typed.Args{Raw: text, Words: typed.Words(text)})
	if err != nil {
		return err
	}
	return openRecord(r, game, game.Len(), note)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decodeText reads UTF-8, or UTF-16 with a byte order mark, and reports whether that is text.
// A file in an older encoding loses only its accented letters, which no move has.
func decodeText(data []byte) (string, bool) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	text := lineEnds.Replace(string(decoded))
	return text, err == nil && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' })
}
