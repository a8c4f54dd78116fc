// Package talk carries set phrases and nudges across the board. No other words pass between players.
package talk

import (
	"cmp"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	// verbSay takes a saying.
	verbSay   press.Verb = "say"
	verbNudge press.Verb = "nudge"
)

// Feature declares the package's command, buttons and hook.
func Feature() action.Feature {
	return action.Feature{
		Commands: []action.Command{{
			Name: command.Say, Section: action.Playing, Order: 4, Run: sayCommand, Private: true,
			Options: []action.Option{{Name: "saying", Suggest: suggestSayings}, action.NumberOption},
		}},
		Buttons: map[press.Verb]action.Button{
			verbSay:   {Run: action.OnGame(sayButton)},
			verbNudge: {Run: action.OnGame(action.Pressed(nudge))},
		},
		OnWords: hearSaying,
	}
}

func sayCommand(r *action.Request, args typed.Args) error {
	// A number among other words is no game's.
	if _, known := sayingOf(args.Numbered().Words); known || len(args.Words) <= 2 {
		args = args.Numbered()
	}
	saying, known := sayingOf(args.Words)
	others, nudges := args.TakeAny("input.nudge")
	if others, _ = others.TakeAny("input.fillers"); nudges && len(others.Words) == 0 {
		g, err := pickToNudge(r, args)
		if err != nil {
			return err
		}
		return nudge(r, g)
	}
	g, err := pickGame(r, args)
	if err == nil {
		err = r.RefuseFor(g, g.CanTalk(r.Who, r.Now))
	}
	switch {
	case err != nil:
		return err
	case known:
		return say(r, g, saying)
	case len(others.Words) > 0:
		return action.Question(render.Join(" ", r.Voice.Say("say.only_these"), askWhat(r, g)), sayingButtons(r, g)...)
	}
	r.ReplyEphemeral(askWhat(r, g), sayingButtons(r, g)...)
	r.LeadBack(g)
	return nil
}

func askWhat(r *action.Request, g store.Game) chat.Text {
	if g.HasSaid(r.Who) {
		return r.Voice.Say("refusal.said_already")
	}
	return r.Voice.Say("say.which", opponent(r, g), action.GameID(g.ID))
}

func opponent(r *action.Request, g store.Game) render.Arg {
	return render.With("Player", r.Voice.Name(g.Opponent(r.Who)))
}

func sayingButtons(r *action.Request, g store.Game) [][]chat.Button {
	var sayings, others []chat.Button
	for _, s := range match.Sayings {
		if !g.HasSaid(r.Who) {
			sayings = append(sayings, press.GameButton(r.Voice.Label(render.SayingKey(s)), verbSay, g.Match, string(s)))
		}
	}
	if _, err := g.NudgeMover(r.Who, r.Now); err == nil {
		others = append(others, press.GameButton(r.Voice.Label("say.nudge"), verbNudge, g.Match, ""))
	}
	if side, _ := g.SideOf(r.Who); g.AwaitsAnswer(side) || g.Nudge && g.Awaits(r.Who) {
		others = append(others, press.Call{Command: command.Settings, Words: []string{"phrases", "off"}}.Button(r.Voice.Label("say.turn_off")))
	}
	return append(boards.Rows(sayings, 3), boards.Rows(others, 2)...)
}

func sayButton(r *action.Request, g store.Game, d press.Data) error {
	if !slices.Contains(match.Sayings, match.Saying(d.Arg)) {
		return r.RefuseButton()
	}
	return say(r, g, match.Saying(d.Arg))
}

// say edits the boards, and so notifies nobody.
func say(r *action.Request, g store.Game, s match.Saying) error {
	said, err := r.Tx.ApplyQuietly(g, func(m match.Match) (match.Match, error) { return m.Say(r.Who, s, r.Now) })
	if err := cmp.Or(r.RefuseFor(g, err), checkWelcome(r, g)); err != nil {
		return err
	}
	r.Tx.Redraw(said)
	if board := g.In(r.Event.Chat); board != nil && board.Reaches(r.Who) && !r.Pressed() {
		// Their own board shows it, as it does a typed move.
		r.Tx.ShowGame(r.Event.Chat, g.ID, store.Post)
		return nil
	}
	confirm(r, r.Voice.Say("say.done", opponent(r, g), action.GameID(g.ID), render.With("Saying", r.Voice.Say(render.SayingKey(s)))))
	return nil
}

// nudge has one day's pause for all the asker's games with that opponent.
func nudge(r *action.Request, g store.Game) error {
	next, err := g.NudgeMover(r.Who, r.Now)
	nudgedIn := func(other store.Game) bool { return other.Has(g.Opponent(r.Who)) && other.NudgedLately(r.Who, r.Now) }
	if err == nil && slices.ContainsFunc(r.Tx.RunningOf(r.Who.ID), nudgedIn) {
		err = match.ErrNudgedAlready
	}
	if err := cmp.Or(r.RefuseFor(g, err), checkWelcome(r, g)); err != nil {
		return err
	}
	if !r.Tx.MayNotify(g.Opponent(r.Who)) {
		return r.Refuse("say.not_now", opponent(r, g))
	}
	confirm(r, r.Voice.Say("say.nudged", opponent(r, g)))
	_, err = r.Tx.Apply(g, func(match.Match) (match.Match, error) { return next, nil })
	return err
}

// checkWelcome words a block as it does the setting, so that nobody learns of one.
func checkWelcome(r *action.Request, g store.Game) error {
	if hearer := g.Opponent(r.Who); r.Tx.Preferences(hearer.ID).NoSayings || !r.Tx.MayPair(r.Who, hearer) {
		return r.Refuse("say.not_now", opponent(r, g))
	}
	return nil
}

// confirm takes the place of the buttons, if one was pressed.
func confirm(r *action.Request, text chat.Text) { r.Replace(chat.Message{Text: text, Private: true}) }

func suggestSayings() (all []chat.Suggestion) {
	for _, s := range match.Sayings {
		all = append(all, chat.Suggestion{Label: action.Localized(render.SayingKey(s)), Value: strings.ReplaceAll(string(s), "_", " ")})
	}
	return append(all, chat.Suggestion{Label: action.Localized("say.nudge"), Value: "nudge"})
}
