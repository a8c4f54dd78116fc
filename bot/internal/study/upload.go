package study

import (
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// studyFile opens the record in a file. A long file is slow to read, so that is done on the
// handler's first run, which has only a snapshot, and not again while it holds the store's writer.
func studyFile(file action.File) func(*action.Request) error {
	var (
		once sync.Once
		game engine.Game
		note chat.Text
		err  error
	)
	return func(r *action.Request) error {
		once.Do(func() { game, note, err = readFile(r, file) })
		if err != nil {
			return err
		}
		return openRecord(r, game, game.Len(), note)
	}
}

// readFile is [readRecord] for a file. What was typed with it becomes its first line.
func readFile(r *action.Request, file action.File) (g engine.Game, note chat.Text, err error) {
	text, ok := decodeText(file.Data)
	switch {
	case !ok:
		return g, nil, r.Refuse("upload.not_text")
	case strings.TrimSpace(text) == "":
		return g, nil, r.Refuse("upload.empty")
	case file.Args.Given():
		text = file.Args.Raw + "\n" + text
	}
	g, note, err = readRecord(r, typed.Args{Raw: text, Words: typed.Words(text)})
	if file.Unread != "" {
		note = render.Join("\n", note, r.Voice.Say("upload.caption", render.Quoted("Word", file.Unread)))
	}
	return g, note, err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decodeText reads UTF-8, or UTF-16 with a byte order mark, and reports whether that is text.
// Other bytes become U+FFFD, which package notation reports.
func decodeText(data []byte) (string, bool) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	text := lineEnds.Replace(string(decoded))
	return text, err == nil && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' })
}
