package action

import (
	"errors"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/startlink"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// errWriteNeeded has a handler that began on a snapshot run again in a transaction that may write.
var errWriteNeeded = errors.New("the handler must write")

// NeedWrite is for a handler that is declared to only read, and finds that it must write. It must return the error.
func (r *Request) NeedWrite() error {
	if r.readOnly {
		return errWriteNeeded
	}
	return nil
}

// Open follows a start link for a request that has turned out to mean it. It may only read.
func (r *Request) Open(link startlink.Link) error { return r.Registry.Links[link.Kind](r, link) }

// Perform runs a command for a request that has turned out to mean it. The handler must return its error.
func (r *Request) Perform(name string, args typed.Args) error {
	c, ok := r.Registry.Command(name)
	switch {
	case !ok:
		return r.RefuseButton()
	case !r.FromPerson() && !c.Anonymous:
		return r.Refuse("refuse.anonymous")
	case r.readOnly && !c.ReadOnly:
		return errWriteNeeded
	}
	r.call = press.Call{Command: name, Words: args.Words}
	if stray := c.strayWords(args); len(stray) > 0 {
		return r.refuseStray(args, stray)
	}
	return c.Run(r, args.Clone())
}

// strayWords returns the words that a command would pass over.
func (c Command) strayWords(args typed.Args) []string {
	if c.ReadsAnyWords || slices.ContainsFunc(c.Options, func(o Option) bool { return o.Kind == chat.Words }) {
		return nil
	}
	if slices.ContainsFunc(c.Options, func(o Option) bool { return o.Kind == chat.GameNumber }) {
		args = args.Numbered()
	}
	args, _ = args.TakeAny(append([]render.Key{"input.fillers"}, c.Keywords...)...)
	return args.Words
}

// refuseStray offers the command without the words that it does not know.
func (r *Request) refuseStray(args typed.Args, stray []string) error {
	call := press.Call{Command: r.call.Command, Game: args.Numbered().Game}
	why := r.Voice.Say("refuse.stray_word", render.Quoted("Word", strings.Join(stray, " ")), render.With("Command", Slash(call.Command)))
	return Question(why, []chat.Button{call.Button(r.Voice.Label(render.Key("command." + call.Command)))})
}

// Follow runs the operation of a button that was answered in words. The handler must return its error.
func (r *Request) Follow(data string) error {
	d, ok := press.Parse(data)
	b, known := r.Registry.Buttons[d.Verb]
	switch {
	case !ok || !known:
		return r.RefuseButton()
	case r.readOnly && (!b.ReadOnly || b.WritesAsGuest && !r.Can.PostUnasked):
		return errWriteNeeded
	}
	return b.Run(r, d)
}

// callButton runs the command that a button carries.
func callButton(r *Request, d press.Data) error {
	call := press.ParseCall(d)
	if !r.Can.Reply {
		return r.RefuseButton()
	}
	if call.Rev != 0 {
		g, err := r.Numbered(call.Game)
		if err != nil {
			return err
		}
		if g.Rev != call.Rev && g.Stage != match.Ended {
			return r.RefuseFor(g, match.ErrStale)
		}
	}
	// The button's own message has pushed the board up the screen.
	r.Tx.PostBoards()
	args := typed.FromWords(call.Words)
	args.Game, args.HasGame = call.Game, call.Game != 0
	return r.Perform(call.Command, args)
}
