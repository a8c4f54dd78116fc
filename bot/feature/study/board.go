package study

import (
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// The verbs of a study board's buttons. Each takes a cursor.
const (
	// verbStep goes to the cursor, and verbTry then plays the move that is its tag.
	verbStep press.Verb = "s"
	verbTry  press.Verb = "t"
	// verbUse does with the position what its tag says.
	verbUse press.Verb = "use"
)

// board is a study board at one place.
type board struct {
	press.Cursor
	// source is the stored game, or else holds only a record and stand-in names.
	source store.Game
	// shown is the record up to the cursor.
	shown engine.Game
}

func studyCommand(r *action.Request, args typed.Args) error {
	if rest, post := args.TakeAny("input.post"); post && len(rest.Words) == 0 {
		return postNewest(r)
	}
	if followed, err := followJump(r, args); followed {
		return err
	}
	args, ply, ok := cutMove(args)
	if !ok {
		return r.Refuse("study.bad_move")
	}
	numbered := args.Numbered()
	if len(numbered.Words) > 0 {
		return readRecord(args.Raw).open(r, ply, nil)
	}
	g, err := pickRecorded(r, "/study", numbered)
	if _, refused := action.Reason(err); refused && !numbered.HasGame && !slices.ContainsFunc(r.GamesHere(), r.Playing) {
		return action.Question(r.Voice.Say("study.nothing"), r.StartButtons())
	}
	if err != nil {
		return err
	}
	return openGame(r, g, ply)
}

// openGame gives an onlooker a copy of the record, since their private chat cannot reach the game.
func openGame(r *action.Request, g store.Game, ply int) error {
	switch {
	case g.Started.IsZero():
		return r.Refuse("refuse.no_record", action.GameID(g.ID))
	case !r.Mine(g):
		return openRecord(r, g.Game, ply, nil)
	}
	return open(r, press.Cursor{Game: g.ID, Ply: ply}, nil)
}

func openRecord(r *action.Request, game engine.Game, ply int, note chat.Text) error {
	if err := r.NeedWrite(); err != nil {
		return err
	}
	return open(r, press.Cursor{Record: Keep(r.Tx, r.Who.ID, game), Ply: ply}, note)
}

// open sends a study board that only the asker sees.
func open(r *action.Request, c press.Cursor, note chat.Text) error {
	b, err := boardAt(r, c)
	if err != nil {
		return err
	}
	if c.Ply > b.Ply && c.Ply != maxPly {
		note = render.Join("\n", r.Voice.Say("study.past_end", render.Number("Of", b.Ply)), note)
	}
	link := startlink.Link{Kind: startlink.Study, Game: c.Game}
	if c.Game == 0 {
		link.Arg = "r" + strconv.FormatUint(uint64(c.Record), 36)
	} else if b.Ply < b.source.Game.Len() {
		link.Arg = "m" + strconv.Itoa(b.Ply)
	}
	b.send(r, note, func(m chat.Message) { r.ReplyPrivate(m, link) })
	return nil
}

func studyLink(r *action.Request, link startlink.Link) error {
	c := press.Cursor{Game: link.Game, Ply: maxPly}
	if ply, ok := readPly(strings.TrimPrefix(link.Arg, "m")); ok {
		c.Ply = ply
	} else if len(link.Arg) > 1 {
		record, _ := strconv.ParseUint(link.Arg[1:], 36, 32) // anything else opens the newest
		c.Record = uint32(record)
	}
	return open(r, c, nil)
}

// maxPly is beyond the end of any game.
const maxPly = 999_999

func openButton(r *action.Request, g store.Game, d press.Data) error {
	c, _, ok := press.ParseCursor(d)
	if !ok {
		return r.RefuseButton()
	}
	return openGame(r, g, c.Ply)
}

// boardAt finds a cursor's position. It stops short where an undo has removed the moves that led there.
func boardAt(r *action.Request, c press.Cursor) (b board, err error) {
	if b.Cursor = c; c.Game != 0 {
		if b.source, err = r.Numbered(c.Game); err != nil {
			return b, err
		}
		if b.source.Started.IsZero() || !r.Mine(b.source) {
			return b, r.RefuseButton()
		}
	} else {
		record, ok := kept(r.Tx, r.Who.ID, c.Record)
		if !ok {
			return b, r.Refuse("study.gone", render.Number("Limit", MaxKept))
		}
		b.source.Game = record
		b.source.Seats[engine.South].Player = match.Player{Name: r.Voice.Label("puzzle.south")}
		b.source.Seats[engine.North].Player = match.Player{Name: r.Voice.Label("puzzle.north")}
	}
	if b.Ply > b.source.Game.Len() {
		b.Ply, b.Line = b.source.Game.Len(), ""
	}
	b.shown = b.source.Game.Rewind(b.Ply)
	for i := range len(b.Line) {
		next, err := b.shown.Play(moveOf(b.Line[i]))
		if err != nil {
			b.Line = b.Line[:i]
			break
		}
		b.shown = next
	}
	return b, nil
}

func moveOf(letter byte) engine.Move {
	for _, lot := range []engine.Move{engine.LotSouth, engine.LotNorth} {
		if lot.String() == string(letter) {
			return lot
		}
	}
	return engine.Move(letter - 'a')
}

// onBoard finds the board that a button of one names.
func onBoard(run func(r *action.Request, b board, tag string) error) action.PressFunc {
	return func(r *action.Request, d press.Data) error {
		c, tag, ok := press.ParseCursor(d)
		if !ok {
			return r.RefuseButton()
		}
		b, err := boardAt(r, c)
		if err != nil {
			return err
		}
		return run(r, b, tag)
	}
}

func step(r *action.Request, b board, _ string) error {
	b.send(r, nil, r.Replace)
	return nil
}

// try plays a move. If that is the one that was really played, the board steps forward instead of starting a line.
func try(r *action.Request, b board, letter string) error {
	if _, ok := press.ParseHole(letter); !ok {
		return r.RefuseButton()
	}
	next, err := r.TryMove(b.shown, moveOf(letter[0]))
	switch {
	case err != nil:
		return err
	case b.Line == "" && b.Ply < b.source.Game.Len() && b.source.Game.Rewind(b.Ply+1) == next:
		b.Ply++
	case len(b.Line) == press.MaxLine:
		return r.Refuse("study.long_line", render.Number("Limit", press.MaxLine))
	default:
		b.Line += letter
	}
	b.shown = next
	return step(r, b, "")
}
