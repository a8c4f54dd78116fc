package settings

import (
	"crypto/sha256"
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/play"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func forgetCommand(r *action.Request, args typed.Args) error {
	if _, confirmed := args.TakeAny("input.confirm"); confirmed {
		return forget(r)
	}
	yes := press.Button(r.Voice.Label("button.forget"), verbForget, ownerTag(r.Who)).In(chat.Negative)
	r.ExpectYesOrNo(yes, chat.Button{})
	r.ReplyEphemeral(r.Voice.Say("forget.ask", render.With("Player", r.Voice.Name(r.Who))), []chat.Button{yes})
	return nil
}

// ownerTag ties a public button to one person, so that nobody else presses it by mistake.
func ownerTag(who match.Player) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(who.ID))) }

func forgetButton(r *action.Request, d press.Data) error {
	if d.Arg != ownerTag(r.Who) {
		return r.Refuse("refuse.not_your_question")
	}
	return forget(r)
}

func forget(r *action.Request) error {
	for _, g := range r.Tx.UnfinishedOf(r.Who) {
		if _, err := r.Tx.Apply(g, func(m match.Match) (match.Match, error) { return m.Leave(r.Who, r.Now), nil }); err != nil {
			return err
		}
		// The outbox is about to lose track of their private chat, with any board in it.
		if own := g.In(r.Event.From.ID.Direct()); own != nil && own.Message != "" {
			r.Rewrite(own.Place(), own.Message, chat.Message{Text: r.Voice.Say("refusal.ended", action.GameID(g.ID))})
		}
	}
	r.Tx.BeginForgetting(r.Who)
	r.Replace(chat.Message{Text: r.Voice.Say("forget.done"), Private: true})
	return nil
}

// continueForgetting erases one batch of a long history. It runs once a tick until none is left.
func continueForgetting(tx *play.Tx, _ store.Subject) error {
	tx.ContinueForgetting(tx.Now)
	return nil
}
