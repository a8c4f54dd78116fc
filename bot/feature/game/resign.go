package game

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func resignCommand(r *action.Request, args typed.Args) error {
	args, confirmed := args.TakeAny("input.confirm")
	g, err := r.Pick("/resign", args.Numbered(), "refuse.no_game", r.Playing, r.Mine)
	if err != nil {
		return err
	}
	if !confirmed {
		return askToResign(r, g)
	}
	return resign(r, g, g.Rev)
}

func resign(r *action.Request, g store.Game, rev int) error {
	return r.Apply(g, func(m match.Match) (match.Match, error) { return m.Resign(r.Who, rev, r.Now) })
}

func askToResign(r *action.Request, g store.Game) error {
	if _, err := g.Resign(r.Who, g.Rev, r.Now); err != nil {
		return r.RefuseFor(g, err)
	}
	if !r.Can.Reply {
		// The board is the only place to ask.
		return changeInPlace(r, g, func(m match.Match) (match.Match, error) { return m.IntendResignation(r.Who, m.Rev, r.Now) })
	}
	side, _ := g.SideOf(r.Who)
	answers := boards.ResignButtons(r.Voice, g.Match, side)
	r.ExpectYesOrNo(answers[0], answers[1])
	r.ReplyEphemeral(
		r.Voice.Say("resign.ask", action.GameID(g.ID),
			render.With("Player", r.Voice.Name(r.Who)), render.With("Opponent", r.Voice.Name(g.Player(side.Other())))),
		answers)
	return nil
}

// writesAsGuest is for the question whether to resign. A guest can ask it only on the board itself, which is stored.
func writesAsGuest(run action.PressFunc) action.PressFunc {
	return func(r *action.Request, d press.Data) error {
		if err := r.NeedWrite(); err != nil && !r.Can.PostUnasked {
			return err
		}
		return run(r, d)
	}
}

// changeInPlace makes a change that is news to nobody, and edits this chat's board.
func changeInPlace(r *action.Request, g store.Game, change play.Change) error {
	_, err := r.Tx.ApplyQuietly(g, change)
	r.Tx.ShowGame(r.Event.Chat, g.ID, store.Edit)
	return r.RefuseFor(g, err)
}

// checkAsked refuses the answer to a question that was put to somebody else.
func checkAsked(r *action.Request, g store.Game, d press.Data) error {
	if side, ok := g.SideOf(r.Who); !ok || side.String() != d.Arg {
		return r.Refuse("refuse.not_your_question")
	}
	return nil
}

func resignButton(r *action.Request, g store.Game, d press.Data) error {
	if err := checkAsked(r, g, d); err != nil {
		return err
	}
	if d.Rev != g.Rev && g.Stage == match.Playing {
		return r.Refuse("refuse.stale_resign")
	}
	// This is read first, since the next set takes over a guest game's message.
	onQuestion := r.Here(g) && !onGuestBoard(r, g)
	if err := resign(r, g, d.Rev); err != nil {
		return err
	}
	if onQuestion {
		r.Replace(chat.Message{Text: r.Voice.Say("resign.done", action.GameID(g.ID)), Private: true})
	}
	return nil
}

func playOnButton(r *action.Request, g store.Game, d press.Data) error {
	if err := checkAsked(r, g, d); err != nil {
		return err
	}
	if g.Stage != match.Playing {
		return r.RefuseFor(g, match.ErrEnded)
	}
	if onGuestBoard(r, g) {
		return changeInPlace(r, g, func(m match.Match) (match.Match, error) { return m.DropIntent(r.Who, r.Now) })
	}
	r.Replace(chat.Message{Text: r.Voice.Say("resign.kept", action.GameID(g.ID)), Private: true})
	return nil
}

// onGuestBoard reports whether the press was on the one message that a guest game has.
func onGuestBoard(r *action.Request, g store.Game) bool {
	return !r.Can.PostUnasked && r.Here(g) && g.In(r.Event.Chat).Message == r.Event.Message
}
