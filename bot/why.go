package bot

import (
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
	"mancalabot/store"
)

// why explains the latest moves or, given a letter, the hole of that name.
func (r *request) why(args typed.Args) error {
	args = args.Numbered()
	letter, named := args.LetterAmong()
	if !named {
		g, err := r.pickPlayed("/why", args)
		if err == nil {
			r.whisper(r.voice.Why(g.Match))
		}
		return err
	}
	g, err := r.pick("/why C", args, "refuse.no_game", r.myTurn, r.playing, r.mine)
	if err != nil {
		return err
	}
	if err := g.CanMove(r.who); err != nil {
		return r.refuseFor(g, err)
	}
	hole, ok := typed.Column(letter)
	if !ok {
		return r.refuseFor(g, &engine.IllegalMove{Reason: engine.NoSuchHole})
	}
	// The board stays as the chat sees it, so that the two can be compared.
	text, err := r.voice.Preview(g.Match, hole, render.View{Style: r.ownStyle()})
	if err != nil {
		return r.refuseFor(g, err)
	}
	r.confide(chat.Message{Text: text}, fmt.Sprintf("why-%d-%v", g.ID, hole))
	return nil
}

// pickPlayed finds a game with a move to look at: one that is running, or else
// the one that the asker finished last.
func (r *request) pickPlayed(example string, args typed.Args) (store.Game, error) {
	g, err := r.pickAsOnlooker(example, args)
	if _, named, _ := r.indicated(args); !named && !args.HasGame && len(keep(r.atHand(), r.playing)) == 0 {
		if latest, ok := r.latest(); ok && (err != nil || g.Game.Len() == 0 || latest.Changed.After(g.Changed)) {
			g, err = latest, nil
		}
	}
	if err == nil && g.Game.Len() == 0 {
		err = r.refuse("why.no_move", render.Number("ID", int(g.ID)))
	}
	return g, err
}
