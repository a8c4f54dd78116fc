package bot

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

var deals = []match.Deal{match.Draw, match.Undo, match.EndRound}

func (r *request) draw(args typed.Args) error {
	if args, round := args.Take("round"); round {
		return r.endRound(args)
	}
	return r.offer(match.Draw, args)
}

func (r *request) undo(args typed.Args) error { return r.offer(match.Undo, args) }

func (r *request) endRound(args typed.Args) error { return r.offer(match.EndRound, args) }

// offer proposes a deal or, sent by both players, strikes it. A deal is named
// as its command is.
func (r *request) offer(deal match.Deal, args typed.Args) error {
	answers := func(g store.Game) bool { return r.offeredTo(g) && g.Offer.Deal == deal }
	g, err := r.pick("/"+string(deal), args.Numbered(), "refuse.no_game", answers, r.playing, r.mine)
	if err != nil {
		return err
	}
	return r.pressOffer(g, press{rev: g.Rev, arg: string(deal)})
}

func (r *request) offeredTo(g store.Game) bool {
	return !g.Offer.IsZero() && g.Player(g.Offer.By.Other()).Means(r.who)
}

func (r *request) pressOffer(g store.Game, p press) error {
	deal := match.Deal(p.arg)
	if !slices.Contains(deals, deal) {
		return r.refuseButton()
	}
	return r.apply(g, func(m match.Match) (match.Match, error) { return m.Propose(r.who, p.rev, deal, r.bot.drawLot(), r.now) })
}

func (r *request) pressAgree(g store.Game, p press) error {
	return r.apply(g, func(m match.Match) (match.Match, error) {
		return m.Agree(r.who, p.rev, match.Deal(p.arg), r.bot.drawLot(), r.now)
	})
}

func (r *request) pressRefuse(g store.Game, p press) error {
	return r.apply(g, func(m match.Match) (match.Match, error) { return m.Refuse(r.who, p.rev, match.Deal(p.arg), r.now) })
}

func (r *request) claim(args typed.Args) error {
	claimable := func(g store.Game) bool { return r.playing(g) && !g.Awaits(r.who) && g.Overdue(r.now) }
	g, err := r.pick("/claim", args.Numbered(), "refuse.no_game", claimable, r.playing, r.mine)
	if err != nil {
		return err
	}
	return r.pressClaim(g, press{rev: g.Rev})
}

func (r *request) pressClaim(g store.Game, p press) error {
	return r.apply(g, func(m match.Match) (match.Match, error) { return m.Claim(r.who, p.rev, r.now) })
}

// answerButtons lets those who read a message answer an offer or claim the win.
func answerButtons(v render.Voice, m match.Match, reads func(match.Player) bool) []chat.Button {
	var row []chat.Button
	if o := m.Offer; !o.IsZero() && reads(m.Player(o.By.Other())) {
		row = append(row,
			gameButton(v.Label("button.agree"), verbAgree, m, string(o.Deal)),
			gameButton(v.Label("button.decline"), verbRefuse, m, string(o.Deal)))
	}
	if m.PerMove > 0 && m.Nudged >= match.Flagged && reads(m.Player(m.Awaited().Other())) {
		row = append(row, gameButton(v.Label("button.claim"), verbClaim, m, ""))
	}
	return row
}

// offerButtons stand in for commands where nobody can type to the bot.
func offerButtons(v render.Voice, m match.Match) []chat.Button {
	var row []chat.Button
	for _, deal := range deals {
		row = append(row, gameButton(v.Label(render.Key("button."+deal)), verbOffer, m, string(deal)))
	}
	return row
}
