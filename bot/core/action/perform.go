package action

import (
	"errors"

	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
)

// errWriteNeeded has a handler that began on a snapshot run again in a transaction that may write.
var errWriteNeeded = errors.New("the handler must write")

// NeedWrite is for a ReadOnly handler that finds that it must write. The handler must
// return the error, and is then run again in a transaction that may write.
func (r *Request) NeedWrite() error {
	if r.readOnly {
		return errWriteNeeded
	}
	return nil
}

// Open follows a start link for a request that has turned out to mean it. It may only read.
func (r *Request) Open(link startlink.Link) error { return r.Registry.Links[link.Kind](r, link) }

// Perform runs a command for a request that has turned out to mean it. The handler must return its error.
// What the command does not read is refused, so that no word is passed over in silence.
func (r *Request) Perform(name command.Name, args typed.Args) error {
	c, ok := r.Registry.byName[name]
	switch {
	case !ok:
		return r.RefuseButton()
	case !r.FromPerson() && !c.Anonymous:
		return r.Refuse("refuse.anonymous")
	case r.readOnly && !c.ReadOnly:
		return errWriteNeeded
	}
	r.command, r.given = c, args
	if stray := c.strayWords(args); len(stray) > 0 {
		return r.RefuseStray(stray...)
	}
	if err := c.Run(r, args.Clone()); err != nil {
		return r.Explain(err)
	}
	// The handler may have performed another command.
	r.command, r.given = c, args
	return r.RefuseUnread()
}

// Follow runs the operation of a button that was answered in words. The handler must return its error.
func (r *Request) Follow(data string) error {
	d, ok := press.Parse(data)
	b, known := r.Registry.Buttons[d.Verb]
	switch {
	case !ok || !known:
		return r.RefuseButton()
	case r.readOnly && !b.ReadOnly:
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
	r.Tx.RepostBoards()
	args := typed.FromWords(call.Words)
	if call.Game != 0 {
		args.Game, args.HasGame = call.Game, true
	}
	return r.Perform(call.Command, args)
}
