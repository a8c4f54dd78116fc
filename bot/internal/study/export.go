package study

import (
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
	"mancalabot/store"
)

// maxInlineRecord is the longest record that goes in a message and not in a file.
const maxInlineRecord = chat.MaxText - 300

func exportCommand(r *action.Request, args typed.Args) error {
	g, err := pickRecorded(r, "/export", args.Numbered())
	if err != nil {
		return err
	}
	if g.Started.IsZero() {
		return r.Refuse("refuse.no_record", action.GameID(g.ID))
	}
	record := g.Game.String()
	m := chat.Message{Text: r.Voice.Heading(g.Match), Private: true}
	if len(record) <= maxInlineRecord {
		m.Text = render.Join("\n", m.Text, chat.Text{{Kind: chat.Block, Text: record}})
	} else {
		m.File = &chat.File{Name: fmt.Sprintf("game-%d.txt", g.ID), Data: []byte(record + "\n")}
	}
	r.Reply(m)
	return nil
}

// pickRecorded finds the asker's game or, with none running, their latest. In a
// private chat that may be a game from any chat.
func pickRecorded(r *action.Request, example string, args typed.Args) (store.Game, error) {
	if g, ok, err := r.Indicated(args); ok || err != nil {
		return g, err
	}
	running := action.Keep(r.AtHand(), r.Playing)
	switch {
	case len(running) == 1:
		return running[0], nil
	case len(running) > 1:
		return store.Game{}, r.AskWhich(example, running)
	}
	if g, ok := r.Latest(); ok {
		return g, nil
	}
	return store.Game{}, r.Refuse("refuse.never_played")
}
