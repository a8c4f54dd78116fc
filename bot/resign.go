package bot

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// confirmWords spare a command its question.
var confirmWords = []string{"confirm", "yes", "evet", "onay"}

func (r *request) resign(args typed.Args) error {
	args, confirmed := args.Take(confirmWords...)
	g, err := r.pick("/resign", args.Numbered(), "refuse.no_game", r.playing, r.mine)
	if err != nil {
		return err
	}
	if !confirmed {
		return r.pressAskResign(g, press{})
	}
	return r.apply(g, func(m match.Match) (match.Match, error) { return m.Resign(r.who, m.Rev, r.now) })
}

func (r *request) pressAskResign(g store.Game, _ press) error {
	if _, err := g.Resign(r.who, g.Rev, r.now); err != nil {
		return r.refuseFor(g, err)
	}
	if r.ev.Guest && r.ev.Via == nil {
		// The board is the only place to ask.
		return r.redraw(g, func(m match.Match) (match.Match, error) { return m.MeanToResign(r.who, m.Rev, r.now) })
	}
	// Where the question is public the opponent sees it too, so its buttons name the asker's side.
	side, _ := g.SideOf(r.who)
	r.whisper(
		r.voice.Say("resign.ask", render.Number("ID", int(g.ID)),
			render.With("Player", r.voice.Name(r.who)), render.With("Opponent", r.voice.Name(g.Player(side.Other())))),
		resignButtons(r.voice, g.Match, side))
	return nil
}

func resignButtons(v render.Voice, m match.Match, side engine.Side) []chat.Button {
	return []chat.Button{
		gameButton(v.Label("button.resign_yes"), verbResign, m, side.String()),
		gameButton(v.Label("button.resign_no"), verbKeep, m, side.String()),
	}
}

// askedOf refuses the answer to a question that was put to somebody else.
func (r *request) askedOf(g store.Game, p press) error {
	if side, ok := g.SideOf(r.who); !ok || side.String() != p.arg {
		return r.refuse("refuse.not_your_question")
	}
	return nil
}

func (r *request) pressResign(g store.Game, p press) error {
	if err := r.askedOf(g, p); err != nil {
		return err
	}
	if p.rev != g.Rev && g.Stage == match.Playing {
		return r.refuse("refuse.stale_resign")
	}
	if err := r.apply(g, func(m match.Match) (match.Match, error) { return m.Resign(r.who, p.rev, r.now) }); err != nil {
		return err
	}
	if r.here(g) && !r.onBoardOf(g) {
		r.replace(chat.Message{Text: r.voice.Say("resign.done", render.Number("ID", int(g.ID))), Private: true})
	}
	return nil
}

func (r *request) pressKeep(g store.Game, p press) error {
	if err := r.askedOf(g, p); err != nil {
		return err
	}
	if g.Stage != match.Playing {
		return r.refuseFor(g, match.ErrEnded)
	}
	if r.onBoardOf(g) {
		return r.redraw(g, func(m match.Match) (match.Match, error) { return m.Reconsider(r.who, r.now) })
	}
	r.replace(chat.Message{Text: r.voice.Say("resign.kept", render.Number("ID", int(g.ID))), Private: true})
	return nil
}

// onBoardOf reports whether the press was on the one message that a guest game has.
func (r *request) onBoardOf(g store.Game) bool {
	return r.ev.Guest && r.here(g) && g.In(r.ev.Chat).Message == r.ev.Message
}
