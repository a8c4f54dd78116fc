package lobby

import (
	"cmp"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/store"
)

func challengeCommand(r *action.Request, args typed.Args) error {
	if len(r.Event.Mentions) > 0 && !namesSomebody(r.Event) {
		return playCommand(r, args)
	}
	if r.InOwnChat() {
		// Nobody else is here, so the challenge has to travel as a code.
		return inviteCommand(r, args)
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

// namesSomebody reports whether anyone but the bot is mentioned.
func namesSomebody(ev chat.Event) bool {
	return slices.ContainsFunc(ev.Mentions, func(u chat.User) bool { return u.Kind != chat.ThisBot })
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
	if id, taken := r.Tx.ShownAt(r.Event.Chat, r.Event.Message); taken {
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
		sameOpponent := opponent.IsZero() || g.Player(g.Invitee()).Means(opponent)
		if r.StartFrom.IsZero() && g.Stage == match.Choosing && g.Awaits(r.Who) && r.Here(g) && sameOpponent && !p.Rules.IsZero() {
			return choose(r, g, p)
		}
	}
	m, err := match.Challenge(r.Who, opponent, p.Rules, p.Terms, r.Now)
	if err != nil {
		return r.RefuseFor(store.Game{}, err)
	}
	if err := cmp.Or(checkNotRepeated(r, opponent, games), checkUnwanted(r, opponent), roomToChallenge(r, games)); err != nil {
		return err
	}
	startHere(r, m)
	return nil
}

func startHere(r *action.Request, m match.Match) {
	if !r.StartFrom.IsZero() {
		m = m.From(r.StartFrom)
	}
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
