package teach

import (
	"fmt"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/phrase"
	"mancalabot/bot/input/question"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
	"mancalabot/store"
)

// whyCommand explains the latest moves or, given a letter, the hole of that name.
func (t tutor) whyCommand(r *action.Request, args typed.Args) error {
	args = args.Numbered()
	stray := slices.DeleteFunc(phrase.Unexplained("why", args.Raw), func(word string) bool { return args.HasGame && word == fmt.Sprint(args.Game) })
	if len(stray) > 0 {
		if read := question.Read(args.Raw); len(args.Words) > fewWords && isQuestion(read) {
			if answered, err := t.answer(r, read, args); answered {
				return err
			}
		}
		return r.RefuseStray(stray...)
	}
	holes := args.Holes()
	if len(holes) == 0 {
		g, err := r.PickPlayed("/why", args)
		if err == nil {
			r.ReplyEphemeral(r.Voice.ExplainMoves(g.Match))
			r.LeadBack(g)
		}
		return err
	}
	if len(holes) > 1 {
		var row []chat.Button
		for _, hole := range slices.Sorted(slices.Values(holes)) {
			row = append(row, press.Call{Command: command.Why, Words: []string{hole}, Game: args.Game}.Button(strings.ToUpper(hole)))
		}
		return action.Question(r.Voice.Say("answer.why_which"), row[:min(len(row), boards.MaxPerRow)])
	}
	g, err := r.Pick("/why C", args, "refuse.no_game", r.MyTurn, r.Playing, r.Mine)
	if err != nil {
		return err
	}
	return preview(r, g, engine.Move(holes[0][0]-'a'))
}

func whyLink(r *action.Request, link startlink.Link) error {
	g, err := r.Numbered(link.Game)
	if err != nil {
		return err
	}
	hole, ok := press.ParseHole(link.Arg)
	if !ok {
		return r.RefuseFor(g, &engine.IllegalMove{Reason: engine.NoSuchHole})
	}
	return preview(r, g, hole)
}

// preview shows the asker alone what a hole would do.
func preview(r *action.Request, g store.Game, hole engine.Move) error {
	if err := g.CanMove(r.Who); err != nil {
		return r.RefuseFor(g, err)
	}
	if !typed.OnSomeBoard(hole) {
		return r.RefuseFor(g, &engine.IllegalMove{Reason: engine.NoSuchHole})
	}
	// The board stays as the chat sees it, so that the two can be compared.
	text, err := r.Voice.Preview(g.Match, hole, render.View{Style: r.OwnStyle(), Bottom: r.Bottom(g)})
	if err != nil {
		return r.RefuseFor(g, err)
	}
	r.ReplyPrivate(chat.Message{Text: text}, startlink.Link{Kind: startlink.Why, Game: g.ID, Arg: hole.String()})
	r.LeadBack(g)
	if !r.WantsPictures() {
		return nil
	}
	// The first preview has shown that the move is legal.
	after, _ := g.Game.Play(hole)
	caption, _ := r.Voice.Preview(g.Match, hole, render.View{Style: render.Counts, Bottom: r.Bottom(g)})
	d := r.Voice.Diagram(after, r.Voice.Names(g.Match))
	d.ShowsLast, d.Bottom = true, r.Bottom(g)
	r.Illustrate(d, caption)
	return nil
}
