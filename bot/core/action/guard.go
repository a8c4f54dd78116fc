package action

import (
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// GamePressFunc handles a press that names a game.
type GamePressFunc func(*Request, store.Game, press.Data) error

// GameFunc is an operation that needs only its game.
type GameFunc func(*Request, store.Game) error

// Pressed lets a button run an operation that needs nothing from its data but the game.
func Pressed(run GameFunc) GamePressFunc {
	return func(r *Request, g store.Game, _ press.Data) error { return run(r, g) }
}

// OnProposal reads the [press.Proposal] that a button carries.
func OnProposal(run func(*Request, press.Proposal) error) PressFunc {
	return func(r *Request, d press.Data) error {
		p, err := press.ParseProposal(d.Arg)
		if err != nil {
			return r.Explain(err)
		}
		return run(r, p)
	}
}

// Linked lets a start link run an operation on the game that it names.
func Linked(run GameFunc) LinkFunc {
	return func(r *Request, link startlink.Link) error {
		g, err := r.Numbered(link.Game)
		if err != nil {
			return err
		}
		return run(r, g)
	}
}

// OnGame finds the game that a press names, which must be within the presser's reach.
func OnGame(run GamePressFunc) PressFunc {
	return func(r *Request, d press.Data) error {
		g, ok := r.Tx.Game(d.Game)
		if !ok || !r.isVisible(g) {
			return r.refuseMissing(d.Game, "refuse.foreign_button")
		}
		return run(r, g, d)
	}
}

// OnBoard is [OnGame] for the buttons of a board.
func OnBoard(run GamePressFunc) PressFunc { return OnGame(GuardBoard(run)) }

// GuardBoard guards the buttons of a board, which may be an old one, or a spare
// that a crash left behind. A press on a spare that is up to date counts, and brings a new board.
func GuardBoard(run GamePressFunc) GamePressFunc {
	return func(r *Request, g store.Game, d press.Data) error {
		board, pressed := g.In(r.Event.Chat), r.Event.Message
		if other, ok := r.Tx.GameAt(r.Event.Chat, pressed); board == nil || ok && other != g.ID || d.Rev > g.Rev {
			return r.RefuseButton()
		}
		switch {
		case d.Rev == g.Rev:
			if pressed != "" && pressed != board.Message {
				// It may lack an offer or a reminder, and another spare, of which nothing is known, may lie under it.
				how := store.Post
				if board.Guest || board.Message == "" {
					how = store.Edit
				}
				board.SetLive(pressed)
				r.Tx.ShowGame(board.Chat, g.ID, how)
			}
			return run(r, g, d)
		case g.Stage == match.Ended:
			return r.RefuseFor(g, match.ErrEnded)
		case !r.Mine(g) && g.IsChallenge():
			return r.RefuseFor(g, match.ErrStale)
		case !r.Mine(g):
			return r.RefuseFor(g, match.ErrNotPlayer)
		case pressed == board.Message:
			// A second tap. Should the first one's edit have been lost, this mends it.
			r.Tx.ShowGame(board.Chat, g.ID, store.Edit)
			r.TellRefusal(g, match.ErrStale)
		default:
			board.MarkReplaced(pressed)
			r.Tx.SaveBoards(store.GameSubject(g.ID), g.Boards)
			r.Tx.ShowGame(board.Chat, g.ID, store.Post)
			r.Tell(r.Voice.Say("refuse.old_board"))
		}
		return nil
	}
}
