package bot

import (
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
	"mancalabot/store"
)

// maxGameButtons is how many listed games get a button: one row on any platform.
const maxGameButtons = 5

// games lists the asker's games, their turns first. A group sees only its own.
func (r *request) games(typed.Args) error {
	var games []store.Game
	if r.ev.Private {
		games = r.tx.RunningOf(r.who.ID)
	} else {
		games = keep(r.atHand(), func(g store.Game) bool { return r.mine(g) || r.mayAccept(g) })
	}
	if len(games) == 0 {
		return r.refuse("games.none")
	}
	awaits := func(g store.Game) bool { return g.Awaits(r.who) }
	games = slices.Concat(keep(games, awaits), slices.DeleteFunc(games, awaits))

	var row []chat.Button
	for _, g := range games {
		if (r.here(g) || !g.IsChallenge()) && len(row) < maxGameButtons {
			row = append(row, gameButton(fmt.Sprintf("#%d", g.ID), verbBoard, g.Match, ""))
		}
	}
	text := render.Join("\n", r.voice.Say("games.title"), r.list(games))
	r.whisper(text, chat.SplitRows([][]chat.Button{row}, maxGameButtons)...)
	return nil
}

// board brings a game's board down to the end of the chat.
func (r *request) board(args typed.Args) error {
	args, own := args.Take("mine", "me", "my", "benim")
	g, err := r.pickAsOnlooker("/board", args.Numbered())
	if err != nil {
		return err
	}
	if own {
		return r.showOwnView(g)
	}
	return r.pressBoard(g, press{})
}

func (r *request) pressBoard(g store.Game, _ press) error {
	if !r.here(g) {
		return r.showOwnView(g)
	}
	// Only a player may take the game to another topic.
	if board := g.In(r.ev.Chat); board.Thread != r.ev.Thread && r.mine(g) {
		board.Thread = r.ev.Thread
		r.tx.Save(g)
	}
	r.show(r.ev.Chat, g.ID, store.Post)
	return nil
}

// maxInlineRecord is the longest record that goes in a message and not in a file.
const maxInlineRecord = chat.MaxText - 300

func (r *request) export(args typed.Args) error {
	g, err := r.recorded("/export", args.Numbered())
	if err != nil {
		return err
	}
	if g.Started.IsZero() {
		return r.refuse("refuse.no_record", render.Number("ID", int(g.ID)))
	}
	record := g.Game.String()
	m := chat.Message{Text: r.voice.Heading(g.Match)}
	if len(record) <= maxInlineRecord {
		m.Text = render.Join("\n", m.Text, chat.Text{{Kind: chat.Block, Text: record}})
	} else {
		m.File = &chat.File{Name: fmt.Sprintf("game-%d.txt", g.ID), Data: []byte(record + "\n")}
	}
	r.reply(m)
	return nil
}

// recorded finds the asker's game or, with none running, their latest. In a
// private chat that may be a game from any chat.
func (r *request) recorded(example string, args typed.Args) (store.Game, error) {
	if g, ok, err := r.indicated(args); ok || err != nil {
		return g, err
	}
	running := keep(r.atHand(), r.playing)
	switch {
	case len(running) == 1:
		return running[0], nil
	case len(running) > 1:
		return store.Game{}, r.askWhich(example, running)
	}
	if g, ok := r.latest(); ok {
		return g, nil
	}
	return store.Game{}, r.refuse("refuse.never_played")
}

// latest returns the game that the asker finished last in this chat or, in a private one, anywhere.
func (r *request) latest() (store.Game, bool) {
	if r.ev.Private {
		return r.tx.LatestOf(r.who.ID, "")
	}
	return r.tx.LatestOf(r.who.ID, r.ev.Chat)
}
