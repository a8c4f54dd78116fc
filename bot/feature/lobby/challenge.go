package lobby

import (
	"cmp"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func challengeCommand(r *action.Request, args typed.Args) error {
	if len(r.Event.Mentions) > 0 && !r.NamesSomebody() {
		return playCommand(r, args)
	}
	if r.InOwnChat() {
		return challengeFromOwnChat(r, args)
	}
	p, err := readProposal(r, args)
	if err != nil {
		return err
	}
	if !r.FromPerson() {
		// A press names the real person, where a message does not.
		start := press.Button(r.Voice.Label("button.challenge"), press.Challenge, p.String())
		r.Reply(chat.Message{Text: r.Voice.Say("challenge.anonymous"), Buttons: [][]chat.Button{{start}}})
		return nil
	}
	opponent, err := readOpponent(r)
	if err != nil {
		return err
	}
	return challenge(r, opponent, p)
}

// readProposal reads a game, house rules, and terms, in any order.
func readProposal(r *action.Request, args typed.Args) (press.Proposal, error) {
	rest, terms, err := r.ReadTerms(args, match.Terms{})
	if err != nil {
		return press.Proposal{}, err
	}
	rules, err := r.Ruleset(rest.Words)
	if why, refused := action.Reason(err); refused && !r.InOwnChat() && len(r.Event.Mentions) == 0 {
		// The stray word may be somebody's name.
		err = action.Refusal(render.Join(" ", why, r.Voice.Say("refuse.mention")))
	}
	return press.Proposal{Rules: rules, Terms: terms}, err
}

// readOpponent returns who is mentioned or replied to, or nobody.
func readOpponent(r *action.Request) (match.Player, error) {
	named := slices.Compact(r.Mentions())
	if len(named) > 1 {
		// "/challenge @thisbot @bora" only addresses the bot.
		named = slices.DeleteFunc(named, func(u chat.User) bool { return u.Kind == chat.ThisBot })
	}
	if to := r.Event.ReplyTo; len(named) == 0 && to != nil && to.From.Kind != chat.ThisBot {
		named = append(named, to.From)
	}
	switch {
	case len(named) == 0:
		return match.Player{}, nil
	case len(named) > 1:
		return match.Player{}, r.Refuse("refuse.many_opponents")
	case named[0].Kind == chat.OtherBot:
		return match.Player{}, r.Refuse("refuse.other_bot")
	case named[0].Kind == chat.Anonymous:
		return match.Player{}, r.Refuse("refuse.anonymous_opponent")
	default:
		return action.Player(named[0]), nil
	}
}

func challengeButton(r *action.Request, d press.Data) error {
	p, err := press.ParseProposal(d.Arg)
	if err != nil || r.InOwnChat() {
		return r.RefuseButton()
	}
	if id, taken := r.Tx.GameAt(r.Event.Chat, r.Event.Message); taken {
		// Two people pressed one card at once.
		g, _ := r.Tx.Game(id)
		return accept(r, g)
	}
	return challenge(r, match.Player{}, p)
}

// challenge opens a challenge. Naming a game while the picker is up chooses it there.
func challenge(r *action.Request, opponent match.Player, p press.Proposal) error {
	if err := r.CheckTerms(p.Rules, p.Terms); err != nil {
		return err
	}
	games := r.Tx.RunningOf(r.Who.ID)
	for _, g := range games {
		sameOpponent := opponent.IsZero() || g.Player(g.Invitee()).Is(opponent)
		if g.Stage == match.Choosing && g.Awaits(r.Who) && r.Here(g) && sameOpponent && !p.Rules.IsZero() {
			return choose(r, g, p)
		}
	}
	m, err := newChallenge(r, opponent, p, games)
	if err == nil {
		startHere(r, m)
	}
	return err
}

// ChallengeFrom implements [action.Starter]. Where nobody else is, the challenge is an invitation.
func (lobby) ChallengeFrom(r *action.Request, start engine.Game) error {
	m, err := newChallenge(r, match.Player{}, press.Proposal{Rules: start.Ruleset()}, r.Tx.RunningOf(r.Who.ID))
	if err != nil {
		return err
	}
	if r.InOwnChat() {
		m.Code = r.Tx.NewCode()
	}
	// Whoever accepts is south, and moves first.
	startHere(r, m.From(start.SouthToMove()))
	return nil
}

// newChallenge returns the asker's challenge, unless it is unwanted, or too many with their unfinished games.
func newChallenge(r *action.Request, opponent match.Player, p press.Proposal, unfinished []store.Game) (match.Match, error) {
	m, err := match.Challenge(r.Who, opponent, p.Rules, p.Terms, r.Now)
	if err != nil {
		return m, r.RefuseFor(store.Game{}, err)
	}
	return m, cmp.Or(checkNotRepeated(r, opponent, unfinished), checkUnwanted(r, opponent), roomToChallenge(r, unfinished))
}

// maxChallenges is how many one person may have open. docs/operating.md states it.
const maxChallenges = 20

// roomToChallenge refuses a challenge from somebody who has too much going on.
func roomToChallenge(r *action.Request, games []store.Game) error {
	if len(action.Keep(games, r.MyChallenge)) >= maxChallenges {
		return r.Refuse("limit.challenges", render.Number("Limit", maxChallenges))
	}
	return r.CheckRoom(games)
}

func startHere(r *action.Request, m match.Match) {
	r.Tx.Start(store.Game{Match: m, Boards: []store.Board{newBoard(r)}})
}

// newBoard returns a board for this chat. Where the bot can post nothing, it
// takes over the pressed message.
func newBoard(r *action.Request) store.Board {
	board := store.Board{Chat: r.Event.Chat, Thread: r.Event.Thread, Guest: !r.Can.PostUnasked, HidesReplies: r.Event.HidesReplies}
	if !r.Can.Reply {
		board.Message = r.Event.Message
	}
	return board
}
