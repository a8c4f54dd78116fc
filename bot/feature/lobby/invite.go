package lobby

import (
	"cmp"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

func inviteCommand(r *action.Request, args typed.Args) error {
	p, err := readProposal(r, args)
	if err != nil {
		return err
	}
	if r.AskWhichMancala(args, func() [][]chat.Button { return invitePicker(r.Voice, friend{}, p).Buttons }) {
		return nil
	}
	if r.NamesSomebody() {
		var names []string
		for _, u := range r.Mentions() {
			names = append(names, action.Mention(u))
		}
		r.Tell(r.Voice.Say("refuse.invite_by_name", render.Quoted("Word", strings.Join(names, " "))))
	}
	return invite(r, p)
}

func invite(r *action.Request, p press.Proposal) error {
	p.Rules = cmp.Or(p.Rules, engine.Games()[0])
	m, err := newChallenge(r, match.Player{}, p, r.Tx.RunningOf(r.Who.ID))
	if err := cmp.Or(err, r.CheckTerms(p.Rules, p.Terms)); err != nil {
		return err
	}
	m.Code = r.Tx.NewCode()
	startHere(r, m)
	return nil
}

// Join implements [action.Starter]. It takes a code however it comes: spaced, in lower case, or as a whole link.
func (l lobby) Join(r *action.Request, args typed.Args) error {
	// A later refusal would undo the count of a wrong guess.
	if err := r.RefuseUnread(); err != nil {
		return err
	}
	if len(args.Words) == 0 {
		if answered, err := r.Registry.OnJoin(r, ""); answered {
			return err
		}
	}
	parts := strings.Split(strings.Join(args.Words, ""), string(startlink.Join))
	return l.join(r, parts[len(parts)-1])
}

func (l lobby) join(r *action.Request, code string) error {
	code, fits := play.ReadCode(code)
	if !fits {
		return r.Refuse("refuse.not_a_code")
	}
	if l.wrongCodes.Spent(r.Event, r.Now) {
		return r.Refuse("limit.guesses")
	}
	if answered, err := r.Registry.OnJoin(r, code); answered {
		return err
	}
	g, ok := r.Tx.Invitation(code)
	// To somebody who is blocked, it is like a code that has been used.
	if !ok || hasBlocked(r.Tx.Tx, g.Player(g.Challenger), r.Who) {
		// A refusal would undo the count of the wrong guess.
		r.Tx.OnCommit(func() { l.wrongCodes.Allow(r.Event, r.Now) })
		r.Tell(r.Voice.Say("refuse.unknown_code"))
		return nil
	}
	if r.Mine(g) {
		return r.Refuse("refuse.own_code")
	}
	if !r.Here(g) {
		g.Boards[0].Player = g.Player(g.Challenger).ID
		own := newBoard(r)
		own.Player = r.Who.ID
		g.Boards = append(g.Boards, own)
	}
	return accept(r, g)
}
