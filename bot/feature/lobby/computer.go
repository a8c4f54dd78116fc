package lobby

import (
	"cmp"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// playCommand starts a game against the computer, unless somebody else is named.
func playCommand(r *action.Request, args typed.Args) error {
	if r.NamesSomebody() {
		return challengeCommand(r, args)
	}
	if !r.FromPerson() {
		return r.Refuse("refuse.anonymous")
	}
	args, sets, err := r.ReadSets(args)
	if err != nil {
		return err
	}
	_, side, err := args.OneOf("input.first", "input.second")
	if err != nil {
		return err
	}
	args, _ = args.Without(typed.Keywords("input.second")...) // "kalah 6 second" names no time
	args, clock, err := args.Clock()
	if err != nil || clock.Given() && !clock.Endless {
		return r.Refuse("computer.no_clock")
	}
	game := press.ComputerGame{Terms: match.Terms{Sets: sets}}
	if side == "input.second" {
		game.Side = engine.North
	}
	if args, game.Level, err = readLevel(r, args); err != nil {
		return err
	}
	args, step, err := args.OneOf("input.harder", "input.easier")
	if err != nil {
		return err
	}
	args, game.Terms.Shuffle = args.TakeAny("input.shuffle")
	args, _ = args.TakeAny("input.first", "input.computer_fillers")
	refuseWord := func(word string) error {
		return r.Refuse("computer.usage", render.Quoted("Word", word), action.GameNames(), topLevel)
	}
	if game.Rules, err = r.RulesetOr(args.Words, refuseWord); err != nil {
		return err
	}
	if step != "" {
		if game.Level != 0 {
			return r.Refuse("computer.level_or_step", topLevel)
		}
		game = oneLevelFromLatest(r, game, step == "input.harder")
	}
	if r.AskWhichMancala(args, func() [][]chat.Button { return computerPicker(r.Voice, game).Buttons() }) {
		return nil
	}
	return playComputer(r, game)
}

func playButton(r *action.Request, d press.Data) error {
	if !r.Can.Reply {
		return r.RefuseButton()
	}
	game, err := press.ParseComputerGame(d.Arg)
	if err != nil {
		return r.Explain(err)
	}
	return playComputer(r, game)
}

func playComputer(r *action.Request, game press.ComputerGame) error {
	m, err := newComputerGame(r, game)
	if err == nil {
		startHere(r, m)
	}
	return err
}

// PlayFrom implements [action.Starter].
func (lobby) PlayFrom(r *action.Request, start engine.Game) error {
	m, err := newComputerGame(r, press.ComputerGame{Level: match.Medium, Side: start.Position().Turn()})
	if err == nil {
		startHere(r, m.From(start.FromHere()))
	}
	return err
}

func newComputerGame(r *action.Request, game press.ComputerGame) (match.Match, error) {
	rules := cmp.Or(game.Rules, engine.Games()[0])
	if game.Level == 0 {
		game.Level = presentLevel(r, rules)
	}
	if err := cmp.Or(r.CheckRoom(r.Tx.RunningOf(r.Who.ID)), r.CheckTerms(rules, game.Terms)); err != nil {
		return match.Match{}, err
	}
	m, err := match.PlayComputer(r.Who, game.Side, game.Level, rules, r.Now)
	m.Terms = game.Terms
	return m, err
}
