package lobby

import (
	"cmp"
	"time"

	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func rematchCommand(r *action.Request, args typed.Args) error {
	// Beside other words, a number belongs to the terms.
	if bare, _ := args.TakeAny("input.fillers"); len(bare.Words) == 1 && bare.Numbered().Game != args.Game {
		args = typed.Args{Game: bare.Numbered().Game, HasGame: true}
	}
	g, ok, err := r.IndicatedEvenHidden(args)
	if err != nil {
		return err
	}
	if !ok {
		if g, ok = r.Tx.LatestOf(r.Who.ID, r.Event.Chat); !ok {
			return r.Refuse("refuse.never_finished")
		}
		r.Concerns(g)
	}
	p, err := readRematch(r, g, args)
	if err != nil {
		return err
	}
	return playAgain(r, g, func(who match.Player, now time.Time) (match.Match, error) {
		return g.RematchAt(who, p.Rules, p.Terms, now)
	})
}

// readRematch reads what is to differ from the last game. Another game drops any terms that it cannot have.
func readRematch(r *action.Request, last store.Game, args typed.Args) (press.Proposal, error) {
	read := func(usual match.Terms) (press.Proposal, error) {
		rest, terms, err := r.ReadTerms(args, usual)
		if err != nil {
			return press.Proposal{}, err
		}
		rest, _ = rest.TakeAny("input.fillers")
		rules, err := r.Ruleset(rest.Words)
		return press.Proposal{Rules: cmp.Or(rules, last.Game.Ruleset()), Terms: terms}, err
	}
	p, err := read(last.Terms)
	if usual := last.Terms; err == nil && p.Rules != last.Game.Ruleset() {
		usual.SetPosition, usual.Shuffle = false, usual.Shuffle && match.CanShuffle(p.Rules)
		if p.Rules.HasRounds() {
			usual.Sets = 0
		}
		p, err = read(usual)
	}
	if _, rated := args.TakeAny("input.rated"); err == nil && last.HasComputer() && (rated || p.Terms.Timed() || p.Terms.Order == match.ByLot) {
		err = r.Refuse("computer.no_terms")
	}
	return p, cmp.Or(err, r.CheckTerms(p.Rules, p.Terms))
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
	case asked && inviting(r.Who)(earlier) && sameProposal(earlier.Match, m):
		return accept(r, earlier)
	case asked && inviting(r.Who)(earlier):
		why := r.Voice.Say("refuse.rematch_waits", action.GameID(earlier.ID), render.With("Player", r.Voice.Name(g.Opponent(r.Who))))
		return action.Question(why, boards.ListButtons([]store.Game{earlier})...)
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

// sameProposal reports whether two challenges between the same people would lead to the same game.
func sameProposal(a, b match.Match) bool {
	sameSides := a.Order == match.ByLot || a.Seats[0].Player.Is(b.Seats[0].Player)
	return a.Game == b.Game && a.Terms == b.Terms && sameSides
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
// A stranger can be asked once, and only for the same game again.
func startInPrivate(r *action.Request, g store.Game, m match.Match) error {
	side, _ := g.SideOf(r.Who)
	if _, friends := asFriend(r, g); !friends {
		if plain, _ := g.Rematch(r.Who, r.Now); g.Seats[side].AskedRematch || !sameProposal(plain, m) {
			return refuseStranger(r, g)
		}
		g.Seats[side].AskedRematch = true
	}
	next := store.Game{Match: m}
	next.Boards = next.PrivateBoards()
	next.In(r.Event.Chat).Thread = r.Event.Thread
	_, err := r.Tx.StartNext(g, next)
	return err
}
