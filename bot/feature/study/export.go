package study

import (
	"fmt"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/notation"
	"mancalabot/render"
	"mancalabot/store"
)

// maxInlineRecord is the longest record that goes in a message and not in a file.
const maxInlineRecord = chat.MaxText - 300

var ognOption = action.Option{Name: "ogn", Kind: chat.Switch}

func exportCommand(r *action.Request, args typed.Args) error {
	args, asOGN := args.TakeAny("input.ogn")
	example := "/export"
	if asOGN {
		example += " " + ognOption.Name
	}
	g, err := pickRecorded(r, example, args.Numbered())
	if err != nil {
		return err
	}
	if g.Started.IsZero() {
		return r.Refuse("refuse.no_record", action.GameID(g.ID))
	}
	if asOGN {
		return exportOGN(r, g)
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

// exportOGN sends a file, for other programs, and the same text where it fits beside that, for pasting.
func exportOGN(r *action.Request, g store.Game) error {
	heading := notation.Heading{Event: fmt.Sprint("Game ", g.ID), Date: g.Started.UTC(), Result: g.Result}
	for side := range heading.Players {
		heading.Players[side] = r.Voice.Name(g.Player(engine.Side(side))).String()
	}
	text, ok := notation.OGN(g.Game, heading)
	if !ok {
		return r.Refuse("record.only_oware", action.GameID(g.ID))
	}
	m := chat.Message{Text: r.Voice.Heading(g.Match), Private: true}
	if len(m.Text.String())+len(text) <= chat.MaxCaption {
		m.Text = render.Join("\n", m.Text, chat.Text{{Kind: chat.Block, Text: strings.TrimSpace(text)}})
	}
	m.File = &chat.File{Name: fmt.Sprintf("game-%d.ogn", g.ID), Data: []byte(text)}
	r.Reply(m)
	return nil
}

// pickRecorded finds the asker's game or, with none running, their latest. In a
// private chat that may be a game from any chat.
func pickRecorded(r *action.Request, example string, args typed.Args) (store.Game, error) {
	if g, ok, err := r.Indicated(args); ok || err != nil {
		return g, err
	}
	running := action.Keep(r.GamesHere(), r.Playing, r.HasMentioned)
	switch {
	case len(running) == 1:
		r.Concerns(running[0])
		return running[0], nil
	case len(running) > 1:
		return store.Game{}, r.AskWhich(example, running)
	}
	if g, ok := r.Latest(); ok {
		return g, nil
	}
	return store.Game{}, r.Refuse("refuse.never_played")
}
