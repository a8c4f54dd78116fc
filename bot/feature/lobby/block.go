package lobby

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	// verbUnblock takes a block's number, and verbBlocks how many of the list to skip.
	verbUnblock press.Verb = "unblock"
	verbBlocks  press.Verb = "blocks"
)

const (
	// maxBlocks is how many people one person may block. docs/operating.md states it.
	maxBlocks     = 100
	blocksPerPage = 8
	// maxLabelName keeps a button with a name in it within every platform's limit.
	maxLabelName = 20
)

func blockCommand(r *action.Request, args typed.Args) error {
	whom, err := readPerson(r, args)
	switch {
	case err != nil:
		return err
	case whom.IsZero():
		return listBlocks(r, 0)
	}
	b, ok := FindBlock(r.Tx.Tx, r.Who, whom)
	if !ok {
		if len(BlocksBy(r.Tx, r.Who.ID)) >= maxBlocks {
			return r.Refuse("block.limit", render.Number("Limit", maxBlocks))
		}
		b = AddBlock(r.Tx, r.Who.ID, whom, r.Now)
	}
	text := r.Voice.Say("block.done", render.With("Player", r.Voice.Name(whom)))
	for _, g := range r.Tx.UnfinishedOf(r.Who) {
		// To the other, these look like any challenge that is declined or withdrawn.
		switch {
		case g.Stage == match.Open && challenging(whom, r.Who)(g):
			_, err = r.Tx.Apply(g, func(m match.Match) (match.Match, error) { return m.Decline(r.Who, r.Now) })
		case challenging(r.Who, whom)(g):
			_, err = r.Tx.Apply(g, func(m match.Match) (match.Match, error) { return m.Cancel(r.Who, r.Now) })
		case g.Stage == match.Playing && g.Has(whom) && g.ID == args.Numbered().Game:
			text = render.Join("\n", text, r.Voice.Say("block.goes_on", action.GameID(g.ID)))
		}
		if err != nil {
			return err
		}
	}
	replyInPrivate(r, text, []chat.Button{newUnblockButton(r, b)})
	r.ConfirmIfUndelivered()
	return nil
}

func unblockCommand(r *action.Request, args typed.Args) error {
	whom, err := readPerson(r, args)
	if err != nil {
		return err
	}
	args = args.Numbered()
	if rest, _ := args.TakeAny("input.last", "input.fillers"); !whom.IsZero() && len(rest.Words) > 0 {
		return r.RefuseStray(rest.Words...)
	}
	name, all := strings.Join(args.Words, " "), BlocksBy(r.Tx, r.Who.ID)
	// The list may show them by a handle that somebody else has since taken.
	meant := slices.DeleteFunc(slices.Clone(all), func(b Block) bool {
		if whom.IsZero() {
			return name == "" || name != strings.Join(spelling.Words(r.Voice.Name(b.Whom).String()), " ")
		}
		return !r.NamesSomebody() || whom.Handle == "" || !strings.EqualFold(whom.Handle, b.Whom.Handle)
	})
	if b, ok := FindBlock(r.Tx.Tx, r.Who, whom); ok {
		meant = []Block{b}
	}
	switch {
	case len(meant) == 1:
		unblock(r, meant[0])
		return nil
	case len(meant) > 1, name == "" && whom.IsZero(), slices.ContainsFunc(all, isOnForgotten):
		// Somebody who has been forgotten has no name, and may be the one meant.
		return listBlocks(r, 0)
	}
	text := r.Voice.Say("block.not_blocked")
	if whom.IsZero() {
		text = r.Voice.Say("block.no_name", render.Quoted("Word", name))
	}
	replyInPrivate(r, text, []chat.Button{press.Button(r.Voice.Label("block.show"), verbBlocks, "0")})
	return nil
}

func unblockButton(r *action.Request, d press.Data) error {
	for _, b := range BlocksBy(r.Tx, r.Who.ID) {
		if fmt.Sprint(b.ID) == d.Arg {
			unblock(r, b)
			return nil
		}
	}
	return r.Refuse("block.not_blocked")
}

func unblock(r *action.Request, b Block) {
	DropBlock(r.Tx, b.ID)
	replyInPrivate(r, r.Voice.Say("block.undone", render.With("Player", r.Voice.Name(b.Whom))))
	r.ConfirmIfUndelivered()
}

// readPerson returns who is mentioned, the opponent in a game that is named, replied to
// or called the last, or whoever is replied to. It is zero if the command names nobody.
func readPerson(r *action.Request, args typed.Args) (match.Player, error) {
	args = args.Numbered()
	last := slices.IndexFunc(args.Words, func(word string) bool { return slices.Contains(typed.Keywords("input.last"), word) })
	switch {
	case last >= 0 && (args.HasGame || r.NamesSomebody()):
		return match.Player{}, r.RefuseStray(args.Words[last])
	case args.HasGame || !r.NamesSomebody():
		g, ok, err := r.IndicatedEvenHidden(args)
		if last >= 0 && !ok && err == nil {
			if g, ok = r.LatestEvenHidden(); !ok {
				err = r.Refuse("block.no_opponent")
			}
		}
		if err != nil {
			return match.Player{}, err
		}
		if ok {
			return opponentIn(r, g)
		}
	}
	whom, err := readOpponent(r)
	if err != nil || samePerson(whom, r.Who) || len(r.Event.Mentions) > 0 && !r.NamesSomebody() {
		return whom, r.Refuse("block.one_person")
	}
	if whom.ID == "" && !whom.IsZero() {
		// An id outlasts a handle. The asker may have given up this one themselves.
		if id := r.Tx.LastWithHandle(r.Event.Chat.Platform(), whom.Handle); id != r.Who.ID {
			whom.ID = id
		}
	}
	return whom, nil
}

func opponentIn(r *action.Request, g store.Game) (match.Player, error) {
	opponent := g.Opponent(r.Who)
	if !r.Mine(g) || opponent.ID == "" && opponent.Handle == "" {
		return match.Player{}, r.Refuse("block.nobody_in", action.GameID(g.ID))
	}
	return opponent, nil
}

func blocksButton(r *action.Request, d press.Data) error {
	skip, _ := strconv.Atoi(d.Arg)
	return listBlocks(r, max(0, skip))
}

// listBlocks shows a page of the asker's blocks, and offers to add their last opponent.
func listBlocks(r *action.Request, skip int) error {
	v, all := r.Voice, BlocksBy(r.Tx, r.Who.ID)
	text := v.Say("block.none")
	if len(all) > 0 {
		text = v.Say("block.list", render.Number("Blocked", len(all)))
	}
	if skip >= len(all) {
		skip = 0
	}
	var undo, last []chat.Button
	for _, b := range all[skip:min(len(all), skip+blocksPerPage)] {
		text = render.Join("\n", text, blockLine(v, b))
		undo = append(undo, newUnblockButton(r, b))
	}
	if slices.ContainsFunc(all, isOnForgotten) {
		text = render.Join("\n\n", text, v.Say("block.former"))
	}
	if g, ok := r.LatestEvenHidden(); ok {
		if whom, err := opponentIn(r, g); err == nil && !hasBlocked(r.Tx.Tx, r.Who, whom) {
			last = append(last, press.Call{Command: command.Block, Game: g.ID}.Button(labelWithName(v, "block.do", whom)))
		}
	}
	if next := skip + blocksPerPage; next < len(all) {
		last = append(last, press.Button(v.Label("button.more"), verbBlocks, strconv.Itoa(next)))
	}
	replyInPrivate(r, render.Join("\n\n", text, v.Say("block.how")), append(boards.Rows(undo, 2), boards.Rows(last, 2)...)...)
	return nil
}

func isOnForgotten(b Block) bool { return b.Whom.Forgotten }

// blockLine tells one forgotten person from another by the day on which they were blocked.
func blockLine(v render.Voice, b Block) chat.Text {
	if !b.Whom.Forgotten || b.Made.IsZero() {
		return v.Name(b.Whom)
	}
	return v.Say("block.dated", render.With("Player", v.Name(b.Whom)), v.Day("Date", b.Made))
}

func newUnblockButton(r *action.Request, b Block) chat.Button {
	return press.Button(labelWithName(r.Voice, "block.undo", b.Whom), verbUnblock, fmt.Sprint(b.ID))
}

func labelWithName(v render.Voice, key render.Key, who match.Player) string {
	name := []rune(v.Name(who).String())
	return v.Label(key, render.Quoted("Player", string(name[:min(len(name), maxLabelName)])))
}

// replyInPrivate answers so that the person who is blocked cannot read it.
func replyInPrivate(r *action.Request, text chat.Text, buttons ...[]chat.Button) {
	if r.Pressed() && !r.Can.ReplyPrivately {
		// A private message that fails would be announced in the group.
		r.Tell(text)
		return
	}
	r.ReplyPrivate(chat.Message{Text: text, Buttons: buttons}, startlink.Link{Kind: startlink.Blocks})
}
