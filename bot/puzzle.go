package bot

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/search"
	"mancalabot/render"
)

// puzzle sets the day's puzzle or, given a letter too, judges that answer. Nothing is stored.
func (r *request) puzzle(args typed.Args) error {
	letter, answered := args.LetterAmong()
	args, _ = args.Take(string(letter), "answer", "hole", "move", "today", "cevap", "yanit")
	game, unknown := namedRuleset(args.Words)
	if len(unknown) > 0 && namesGame(unknown[0]) {
		_, err := r.ruleset(args.Words)
		return err
	}
	if len(unknown) > 0 {
		return r.refuse("puzzle.usage", render.Quoted("Word", unknown[0]), render.Word("Games", gameNames()))
	}
	if r.askWhichMancala(args, verbPuzzleOf, "") {
		return nil
	}
	day := int(r.now.Sub(time.Unix(0, 0)) / (24 * time.Hour))
	p, ok := search.PuzzleOf(cmp.Or(game, engine.Games()[0]), day)
	if !ok {
		return fmt.Errorf("%v has no puzzles", game)
	}
	if answered {
		return r.judge(p, engine.Move(letter-'a'))
	}
	holes := holeRow(p.Game, func(label, hole string) chat.Button {
		return button(label, verbPuzzle, fmt.Sprintf("%s:%d:%s", p.Game.Ruleset().Name(), p.Number, hole))
	})
	r.reply(chat.Message{Text: r.voice.Puzzle(p, r.ownStyle()), Buttons: [][]chat.Button{holes}})
	return nil
}

// pressPuzzleOf reads its argument as if it were typed, which checks it too.
func (r *request) pressPuzzleOf(p press) error { return r.puzzle(typed.ParseLine(p.arg).Args) }

var puzzleArg = regexp.MustCompile(`^([^:]+):(\d{1,6}):([a-z])$`)

func (r *request) pressPuzzle(pressed press) error {
	found := puzzleArg.FindStringSubmatch(pressed.arg)
	if found == nil {
		return r.refuseButton()
	}
	game, _ := engine.ParseRuleset(found[1])
	number, _ := strconv.Atoi(found[2]) // it is a few digits
	p, ok := search.PuzzleOf(game, number)
	if !ok {
		return r.refuseButton()
	}
	return r.judge(p, engine.Move(found[3][0]-'a'))
}

// judge answers in private where it can, and leaves the puzzle standing for the others.
func (r *request) judge(p search.Puzzle, hole engine.Move) error {
	if _, ok := hole.Column(); !ok {
		hole = 'z' - 'a'
	}
	rules, position := p.Game.Ruleset(), p.Game.Position()
	if illegal, ok := errors.AsType[*engine.IllegalMove](rules.Check(position, hole)); ok {
		return refusal{r.voice.Illegal(rules, position, illegal)}
	}
	r.tell(r.voice.Verdict(p, hole))
	return nil
}
