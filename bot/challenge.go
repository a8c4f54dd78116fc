package bot

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func (r *request) challenge(args typed.Args) error {
	if r.ev.Private {
		return r.refuse("refuse.private_challenge")
	}
	rules, err := r.ruleset(args.Words)
	if err != nil {
		return err
	}
	if r.ev.From.Kind != chat.Person {
		// A press names the real person, where a message does not.
		data, _ := rules.MarshalText()
		start := button(r.voice.Label("button.challenge"), verbChallenge, string(data))
		r.reply(chat.Message{Text: r.voice.Say("challenge.anonymous"), Buttons: [][]chat.Button{{start}}})
		return nil
	}
	opponent, err := r.opponent()
	if err != nil {
		return err
	}
	return r.open(opponent, rules)
}

func (r *request) pressChallenge(p press) error {
	rules, err := engine.ParseRuleset(p.arg)
	if err != nil && p.arg != "" || r.ev.Private {
		return r.refuseButton()
	}
	return r.open(match.Player{}, rules)
}

// open starts a challenge. Naming a game while the picker is up is the typed
// way to press one of its buttons.
func (r *request) open(opponent match.Player, rules engine.Ruleset) error {
	games := r.tx.RunningOf(r.who.ID)
	for _, g := range games {
		sameOpponent := opponent.IsZero() || g.Seats[match.Invitee].Player.Means(opponent)
		if g.Stage == match.Choosing && g.Awaits(r.who) && g.In(r.ev.Chat) != nil && sameOpponent && !rules.IsZero() {
			return r.choose(g, rules)
		}
	}
	m, err := match.Challenge(r.who, opponent, rules, r.now)
	if err != nil {
		return r.refuseFor(store.Game{}, err)
	}
	if err := r.roomToChallenge(games); err != nil {
		return err
	}
	g := r.tx.Add(store.Game{Match: m, Boards: []store.Board{{Chat: r.ev.Chat, Thread: r.ev.Thread}}})
	r.show(r.ev.Chat, g.ID, store.Call)
	return nil
}

// ruleset reads a game and its house rules. It is zero if there are no words.
func (r *request) ruleset(words []string) (engine.Ruleset, error) {
	rules, rest := typed.Ruleset(words)
	switch {
	case len(rest) == 0:
		return rules, nil
	case rules.IsZero():
		var names []string
		for _, game := range engine.Games() {
			names = append(names, game.Name())
		}
		return rules, r.refuse("refuse.unknown_game", render.Quoted("Word", rest[0]), render.Word("Games", strings.Join(names, ", ")))
	default:
		return rules, r.refuse("refuse.unknown_house_rule", render.Quoted("Word", rest[0]),
			render.Word("Game", r.voice.Title(rules.Base())), render.Word("Options", strings.Join(rules.Options(), ", ")))
	}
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
	case chat.ThisBot:
		return match.Player{}, r.refuse("refuse.this_bot")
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
	return g.IsChallenge() && g.Seats[match.Invitee].Player.Means(r.who)
}

func (r *request) challenging(g store.Game) bool {
	return g.IsChallenge() && g.Seats[match.Challenger].Player.Means(r.who)
}

func (r *request) mayAccept(g store.Game) bool {
	_, err := g.Accept(r.who, r.now)
	return err == nil
}

func (r *request) accept(args typed.Args) error {
	g, err := r.pick("/accept", args.Numbered(), "refuse.no_challenge", r.mayAccept, r.invited, anyChallenge)
	if err != nil {
		return err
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
	g, err := r.pick("/decline", args.Numbered(), "refuse.no_challenge", r.invited, anyChallenge)
	if err != nil {
		return err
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
