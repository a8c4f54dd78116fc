package bot

import (
	"crypto/sha256"
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/outbox"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
)

func (r *request) forget(args typed.Args) error {
	if _, confirmed := args.Take(confirmWords...); confirmed {
		return r.pressForget(press{arg: r.mark()})
	}
	r.whisper(r.voice.Say("forget.ask", render.With("Player", r.voice.Name(r.who))),
		[]chat.Button{button(r.voice.Label("button.forget"), verbForget, r.mark())})
	return nil
}

// mark ties a public button to the asker, so that nobody else presses it by mistake.
func (r *request) mark() string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(r.who.ID))) }

func (r *request) pressForget(p press) error {
	if p.arg != r.mark() {
		return r.refuse("refuse.not_your_question")
	}
	var closing []outbox.Reply
	for _, g := range r.tx.AllOf(r.who) {
		if g.Stage == match.Ended {
			continue
		}
		if err := r.apply(g, func(m match.Match) (match.Match, error) { return m.Leave(r.who, r.now), nil }); err != nil {
			return err
		}
		// The outbox is about to lose track of their private chat, with any board in it.
		if own := g.In(r.ev.From.ID.Direct()); own != nil && own.Message != "" {
			over := chat.Message{Text: r.voice.Say("refusal.ended", render.Number("ID", int(g.ID)))}
			closing = append(closing, outbox.Reply{To: own.Place(), Replaces: own.Message, Message: over})
		}
	}
	r.tx.Forget(r.who)
	r.replies = nil
	r.replace(chat.Message{Text: r.voice.Say("forget.done"), Private: true})
	r.later = closing
	return nil
}
