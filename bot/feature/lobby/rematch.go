package lobby

import (
	"cmp"
	"time"

	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func rematchCommand(r *action.Request, args typed.Args) error {
	g, ok, err := r.IndicatedEvenHidden(args.Numbered())
	if err != nil {
		return err
	}
	if !ok {
		if g, ok = r.Tx.LatestOf(r.Who.ID, r.Event.Chat); !ok {
			return r.Refuse("refuse.never_finished")
		}
		r.Concerns(g)
	}
	return rematch(r, g)
}

func rematchButton(r *action.Request, d press.Data) error {
	run := rematch
	if d.Verb == press.OfferedLevel {
		run = func(r *action.Request, g store.Game) error { return playAgain(r, g, g.AtOfferedLevel) }
	}
	if g, ok := r.Tx.Game(d.Game); ok && r.Here(g) {
		return run(r, g)
	}
	return action.OnGame(action.Pressed(run))(r, d)
}

func rematch(r *action.Request, g store.Game) error { return playAgain(r, g, g.Rematch) }

// playAgain challenges the opponent wherever the old game was followed, and a stranger
// only in private. If both players ask, the second accepts.
func playAgain(r *action.Request, g store.Game, propose func(match.Player, time.Time) (match.Match, error)) error {
	if g.FromSeek && !r.InOwnChat() {
		return rematchInPrivate(r, g)
	}
	m, err := propose(r.Who, r.Now)
	if err != nil {
		return r.RefuseFor(g, err)
	}
	if !r.Here(g) && !g.FromSeek {
		return r.Refuse("refuse.no_such_game", action.GameID(g.ID))
	}
	earlier, asked := r.Tx.Game(g.Next)
	switch {
	case asked && inviting(r.Who)(earlier):
		return accept(r, earlier)
	case asked && (earlier.Stage != match.Ended || !earlier.Started.IsZero()):
		return r.Refuse("refuse.rematched", action.GameID(earlier.ID))
	}
	if err := cmp.Or(checkUnwanted(r, m.Player(m.Invitee())), roomToChallenge(r, r.Tx.RunningOf(r.Who.ID))); err != nil {
		return err
	}
	if g.FromSeek {
		return startInPrivate(r, g, m)
	}
	if board := g.In(r.Event.Chat); !asked && !r.Can.Reply && board.Message == "" {
		// An earlier rematch took the only message, and has since been deleted.
		board.Message = r.Event.Message
	}
	_, err = r.Tx.StartAfter(g, m)
	return err
}

// rematchInPrivate answers in a group where a stranger was played under format 2.
func rematchInPrivate(r *action.Request, g store.Game) error {
	if !r.Mine(g) {
		return r.Refuse("stranger.hidden", action.GameID(g.ID))
	}
	text := r.Voice.Say("stranger.rematch", action.GameID(g.ID))
	if r.Event.Chat.Platform().HasStartLinks() {
		text = r.Voice.Say("stranger.rematch_link", render.StartLink(startlink.Link{Kind: startlink.Rematch, Game: g.ID}.String()))
	}
	r.ReplyEphemeral(text)
	return nil
}

// startInPrivate starts the rematch m of g in its players' private chats, wherever g was played.
func startInPrivate(r *action.Request, g store.Game, m match.Match) error {
	next := store.Game{Match: m}
	next.Boards = next.PrivateBoards()
	next.In(r.Event.Chat).Thread = r.Event.Thread
	_, err := r.Tx.StartNext(g, next)
	return err
}
