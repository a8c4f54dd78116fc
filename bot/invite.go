package bot

import (
	"cmp"
	"strings"

	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

const (
	// codeLetters is Crockford's base 32, which has no two that look alike.
	codeLetters = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	// codeLength gives 50 bits.
	codeLength = 10
)

var lookAlikes = strings.NewReplacer("O", "0", "I", "1", "L", "1")

func (r *request) invite(args typed.Args) error {
	p, err := r.proposal(args)
	if err != nil {
		return err
	}
	if r.askWhichMancala(args, verbInvite, p.String()) {
		return nil
	}
	if err := r.roomToChallenge(r.tx.RunningOf(r.who.ID)); err != nil {
		return err
	}
	m, err := match.Challenge(r.who, match.Player{}, cmp.Or(p.rules, engine.Games()[0]), p.terms, r.now)
	if err != nil {
		return err
	}
	m.Code = r.newCode()
	r.announce(r.tx.Add(store.Game{Match: m, Boards: []store.Board{r.newBoard()}}))
	return nil
}

func (r *request) newCode() string {
	for {
		code := make([]byte, codeLength)
		for i := range code {
			code[i] = codeLetters[r.bot.random(len(codeLetters))]
		}
		if _, taken := r.tx.Invitation(string(code)); !taken {
			return string(code)
		}
	}
}

// join takes a code however it comes: spaced, in lower case, or as a whole link.
func (r *request) join(args typed.Args) error {
	code := strings.Join(args.Words, "")
	if at := strings.LastIndex(code, "join"); at >= 0 {
		code = code[at+len("join"):]
	}
	code = lookAlikes.Replace(strings.ToUpper(code))
	if len(code) != codeLength {
		return r.refuse("refuse.not_a_code")
	}
	if r.bot.guesses.spent(r.ev, r.now) {
		return r.refuse("limit.guesses")
	}
	g, ok := r.tx.Invitation(code)
	if !ok {
		r.tx.OnCommit(func() { r.bot.guesses.allow(r.ev, r.now) })
		return r.refuse("refuse.unknown_code")
	}
	if r.mine(g) {
		return r.refuse("refuse.own_code")
	}
	if !r.here(g) {
		g.Boards[0].Player = g.Player(g.Challenger).ID
		own := r.newBoard()
		own.Player = r.who.ID
		g.Boards = append(g.Boards, own)
	}
	return r.pressAccept(g, press{})
}
