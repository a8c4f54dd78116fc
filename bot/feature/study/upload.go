package study

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"mancalabot/bot/core/action"
	"mancalabot/engine"
	"mancalabot/engine/notation"
	"mancalabot/render"
)

// studyFile reads the record in a file, and returns what opens it. What was typed with the file becomes its first line.
func studyFile(file action.File) func(*action.Request) error {
	text, ok := decodeText(file.Data)
	args, ply, numbered := cutMove(file.Args)
	switch {
	case !ok:
		return func(r *action.Request) error { return r.Refuse("upload.not_text") }
	case strings.TrimSpace(text) == "":
		return func(r *action.Request) error { return r.Refuse("upload.empty") }
	case !numbered:
		return func(r *action.Request) error { return r.Refuse("study.bad_move") }
	case args.Given():
		text = args.Raw + "\n" + text
	}
	read := readRecord(text)
	if read.bad != nil && read.bad.Problem == notation.UnknownGame && len(read.fits) == 0 && !mayHoldRecord(text) {
		return func(r *action.Request) error { return r.Refuse("upload.no_game") }
	}
	return func(r *action.Request) error {
		if file.Unread != "" {
			return read.open(r, ply, r.Voice.Say("upload.caption", render.Quoted("Word", file.Unread)))
		}
		return read.open(r, ply, nil)
	}
}

// mayHoldRecord reports whether a text names a game, or has an OGN tag.
func mayHoldRecord(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "\n[") || slices.ContainsFunc(engine.Games(), func(game engine.Ruleset) bool { return strings.Contains(text, game.Name()) })
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decodeText returns a file's text. It reports false if that has control characters, as a picture or an archive does.
func decodeText(data []byte) (string, bool) {
	decoded, err := io.ReadAll(notation.Decode(bytes.NewReader(data)))
	text := lineEnds.Replace(string(decoded))
	return text, err == nil && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' })
}
