package bot

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func (r *request) resign(args typed.Args) error {
	args, confirmed := args.Take("confirm", "yes")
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
	// Where the question is public the opponent sees it too, so its buttons name the asker's side.
	side, _ := g.SideOf(r.who)
	r.whisper(
		r.voice.Say("resign.ask", render.Number("ID", int(g.ID)),
			render.With("Player", render.Name(r.who)), render.With("Opponent", render.Name(g.Seats[side.Other()].Player))),
		[]chat.Button{
			gameButton(r.voice.Label("button.resign_yes"), verbResign, g.Match, side.String()),
			gameButton(r.voice.Label("button.resign_no"), verbKeep, g.Match, side.String()),
		})
	return nil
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
	r.replace(chat.Message{Text: r.voice.Say("resign.done", render.Number("ID", int(g.ID))), Private: true})
	return nil
}

func (r *request) pressKeep(g store.Game, p press) error {
	if err := r.askedOf(g, p); err != nil {
		return err
	}
	if g.Stage != match.Playing {
		return r.refuseFor(g, match.ErrEnded)
	}
	r.replace(chat.Message{Text: r.voice.Say("resign.kept", render.Number("ID", int(g.ID))), Private: true})
	return nil
}
