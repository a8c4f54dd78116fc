package bot

import (
	"cmp"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

func (r *request) challenge(args typed.Args) error {
	if len(r.ev.Mentions) > 0 && !r.namesSomebody() {
		return r.play(args)
	}
	if r.ev.Private {
		// Nobody else is here, so the challenge has to travel as a code.
		return r.invite(args)
	}
	p, err := r.proposal(args)
	if err != nil {
		return err
	}
	if r.ev.From.Kind != chat.Person {
		// A press names the real person, where a message does not.
		start := button(r.voice.Label("button.challenge"), verbChallenge, p.String())
		r.reply(chat.Message{Text: r.voice.Say("challenge.anonymous"), Buttons: [][]chat.Button{{start}}})
		return nil
	}
	opponent, err := r.opponent()
	if err != nil {
		return err
	}
	return r.open(opponent, p)
}

// namesSomebody reports whether anyone but the bot is mentioned.
func (r *request) namesSomebody() bool {
	return slices.ContainsFunc(r.ev.Mentions, func(u chat.User) bool { return u.Kind != chat.ThisBot })
}

func (r *request) pressChallenge(p press) error {
	proposed, ok := parseProposal(p.arg)
	if !ok || r.ev.Private {
		return r.refuseButton()
	}
	if id, taken := r.tx.ShownAt(r.ev.Chat, r.ev.Message); taken {
		// Two people pressed one card at once.
		g, _ := r.tx.Game(id)
		return r.pressAccept(g, press{})
	}
	return r.open(match.Player{}, proposed)
}

// open starts a challenge. Naming a game while the picker is up is the typed
// way to press one of its buttons.
func (r *request) open(opponent match.Player, p proposal) error {
	games := r.tx.RunningOf(r.who.ID)
	for _, g := range games {
		sameOpponent := opponent.IsZero() || g.Player(g.Invitee()).Means(opponent)
		if g.Stage == match.Choosing && g.Awaits(r.who) && r.here(g) && sameOpponent && !p.rules.IsZero() {
			g.Terms = cmp.Or(p.terms, g.Terms)
			return r.choose(g, p.rules)
		}
	}
	m, err := match.Challenge(r.who, opponent, p.rules, p.terms, r.now)
	if err != nil {
		return r.refuseFor(store.Game{}, err)
	}
	if err := r.roomToChallenge(games); err != nil {
		return err
	}
	r.announce(r.tx.Add(store.Game{Match: m, Boards: []store.Board{r.newBoard()}}))
	return nil
}

// newBoard returns a board for this chat. Where the bot can post nothing, it
// takes over the pressed message.
func (r *request) newBoard() store.Board {
	board := store.Board{Chat: r.ev.Chat, Thread: r.ev.Thread, Guest: r.ev.Guest}
	if r.ev.Guest && r.ev.Via == nil {
		board.Message = r.ev.Message
	}
	return board
}

// opponent returns who is mentioned or replied to, or nobody.
func (r *request) opponent() (match.Player, error) {
	named := slices.Compact(slices.Clone(r.ev.Mentions))
	if len(named) > 1 {
		// "/challenge @thisbot @bora" only addresses the bot.
		named = slices.DeleteFunc(named, func(u chat.User) bool { return u.Kind == chat.ThisBot })
	}
	if to := r.ev.ReplyTo; len(named) == 0 && to != nil && to.From.Kind != chat.ThisBot {
		named = append(named, to.From)
	}
	switch {
	case len(named) == 0:
		return match.Player{}, nil
	case len(named) > 1:
		return match.Player{}, r.refuse("refuse.many_opponents")
	}
	switch named[0].Kind {
	case chat.OtherBot:
		return match.Player{}, r.refuse("refuse.other_bot")
	case chat.Anonymous:
		return match.Player{}, r.refuse("refuse.anonymous_opponent")
	default:
		return player(named[0]), nil
	}
}

func (r *request) pressChoose(g store.Game, p press) error {
	rules, err := engine.ParseRuleset(p.arg)
	if err != nil {
		return r.refuseButton()
	}
	return r.choose(g, rules)
}

func (r *request) choose(g store.Game, rules engine.Ruleset) error {
	return r.apply(g, func(m match.Match) (match.Match, error) { return m.Choose(r.who, rules, r.now) })
}

func (r *request) invited(g store.Game) bool {
	return g.IsChallenge() && g.Player(g.Invitee()).Means(r.who)
}

func (r *request) challenging(g store.Game) bool {
	return g.IsChallenge() && g.Player(g.Challenger).Means(r.who)
}

func (r *request) mayAccept(g store.Game) bool {
	_, err := g.Accept(r.who, r.now)
	return err == nil
}

func (r *request) accept(args typed.Args) error {
	g, err := r.pick("/accept", args.Numbered(), "refuse.no_challenge", either(r.mayAccept, r.offeredTo), r.invited, anyChallenge)
	if err != nil {
		return err
	}
	if r.offeredTo(g) {
		return r.pressAgree(g, press{rev: g.Rev, arg: string(g.Offer.Deal)})
	}
	return r.pressAccept(g, press{})
}

func (r *request) pressAccept(g store.Game, _ press) error {
	if err := r.roomToPlay(r.tx.RunningOf(r.who.ID)); err != nil && r.mayAccept(g) {
		return err
	}
	return r.apply(g, func(m match.Match) (match.Match, error) { return m.Accept(r.who, r.now) })
}

func (r *request) decline(args typed.Args) error {
	g, err := r.pick("/decline", args.Numbered(), "refuse.no_challenge", either(r.invited, r.offeredTo), anyChallenge)
	if err != nil {
		return err
	}
	if r.offeredTo(g) {
		return r.pressRefuse(g, press{rev: g.Rev, arg: string(g.Offer.Deal)})
	}
	return r.pressDecline(g, press{})
}

func (r *request) pressDecline(g store.Game, _ press) error {
	return r.apply(g, func(m match.Match) (match.Match, error) { return m.Decline(r.who, r.now) })
}

func (r *request) cancel(args typed.Args) error {
	g, err := r.pick("/cancel", args.Numbered(), "refuse.no_challenge", r.challenging, r.mine, anyChallenge)
	if err != nil {
		return err
	}
	return r.pressCancel(g, press{})
}

func (r *request) pressCancel(g store.Game, _ press) error {
	return r.apply(g, func(m match.Match) (match.Match, error) { return m.Cancel(r.who, r.now) })
}
