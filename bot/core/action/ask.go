package action

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// A Reading is one thing that a command may have meant: itself, without the parts in Drop and with the words in Add.
type Reading struct {
	Label string
	Drop  []string
	Add   string
}

// Ask refuses the command for a reason, and gives a button for each reading. The reason is followed by the
// message withButtons or, if buttons cannot carry all of the command, by the message without.
func (r *Request) Ask(why chat.Text, withButtons, without render.Key, readings ...Reading) error {
	var row []chat.Button
	for _, reading := range readings {
		button, ok := r.Offer(r.command, r.given, reading)
		if !ok || slices.ContainsFunc(row, func(b chat.Button) bool { return b.Data == button.Data }) {
			return Refusal(render.Join(" ", why, r.Voice.Say(without)))
		}
		row = append(row, button)
	}
	return Question(render.Join(" ", why, r.Voice.Say(withButtons)), boards.Rows(row, boards.MaxPerRow)...)
}

// Explain words the errors of packages typed and press. It returns any other as it is.
func (r *Request) Explain(err error) error {
	if word, ok := errors.AsType[press.UnknownWord](err); ok {
		// It is most likely a game that this release lacks.
		return r.RefuseGame(string(word))
	}
	if sum, ok := errors.AsType[typed.Sum](err); ok {
		return Refusal(render.Join(" ", r.Voice.Say("refuse.sum", render.Quoted("Word", string(sum))), r.Voice.Say("refuse.one_increment")))
	}
	clash, ok := errors.AsType[typed.Clash](err)
	if !ok {
		return err
	}
	keep := func(part, other string) Reading {
		return Reading{Label: r.Voice.Label("button.keep", render.Quoted("Word", part)), Drop: []string{other}}
	}
	why := r.Voice.Say("refuse.clash", render.Quoted("Word", clash[0]), render.Quoted("Other", clash[1]))
	return r.Ask(why, "refuse.which_meant", "refuse.send_one", keep(clash[0], clash[1]), keep(clash[1], clash[0]))
}

// Offer returns the button of a reading of a command. It reports false if the button would lose any of it.
func (r *Request) Offer(c Command, args typed.Args, reading Reading) (chat.Button, bool) {
	drop := slices.Clone(reading.Drop)
	for _, u := range r.Event.Mentions {
		if i := slices.Index(drop, Mention(u)); i >= 0 {
			drop = slices.Delete(drop, i, i+1)
		} else if u.Kind != chat.ThisBot {
			return chat.Button{}, false
		}
	}
	repliesToPerson := r.Event.ReplyTo != nil && r.Event.ReplyTo.From.Kind != chat.ThisBot
	if c.Name == "" || args.ByName() && c.readsWords() || repliesToPerson && c.Takes(chat.Someone) {
		return chat.Button{}, false
	}
	number := fmt.Sprint("#", args.Game)
	if written := typed.FromWords([]string{args.Raw}); args.HasGame && !written.HasGame {
		args = typed.FromWords([]string{number, args.Raw}) // a button or a phrase gave the number apart
	}
	args, found := args.Without(drop...)
	if slices.Contains(c.Keywords, "input.confirm") {
		// In a group anyone can press the button, so the command must still ask its own question.
		args, _ = args.Without(typed.Keywords("input.confirm")...)
	}
	call := press.Call{Command: c.Name}
	if args.HasGame && len(args.MoreGames) == 0 && args.Game != 0 {
		call.Game = args.Game
		args, _ = args.Without(fmt.Sprint("#", call.Game))
		if g, ok := r.Tx.Game(call.Game); ok && r.isVisible(g) && !c.ReadOnly {
			call.Rev = g.Rev
		}
	}
	call.Words = strings.Fields(args.Raw + " " + reading.Add)
	return call.Button(reading.Label), found && call.Fits()
}

// Mention returns a person's name as a command mentions it.
func Mention(u chat.User) string { return "@" + cmp.Or(u.Handle, u.Name) }
