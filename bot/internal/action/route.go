package action

import (
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
)

// maxMessage is the most characters that are read. docs/operating.md states it.
const maxMessage = 1000

// handler is what an event calls for.
type handler struct {
	run      func(*Request) error
	readOnly bool
	// withFile, if set, gives the real handler once the event's file is fetched.
	withFile func([]byte) handler
}

func refusing(key render.Key, args ...render.Arg) handler {
	return handler{readOnly: true, run: func(r *Request) error { return r.Refuse(key, args...) }}
}

// route returns the handler for an event, unless the event is none of the bot's business.
func (reg *Registry) route(ev chat.Event) (handler, bool) {
	switch ev.Kind {
	case chat.Said:
		if ev.Upload != nil {
			return reg.routeUpload(ev)
		}
		return reg.routeWords(ev)
	case chat.Pressed:
		return reg.routePress(ev), true
	default:
		run, ok := reg.Events[ev.Kind]
		return handler{run: func(r *Request) error { run(r); return nil }}, ok
	}
}

func (reg *Registry) routeWords(ev chat.Event) (handler, bool) {
	line := typed.ParseLine(ev.Text)
	c, ok := reg.Command(line.Command)
	_, isHole := line.Args.Letter()
	switch {
	case ok:
		if len(ev.Options) > 0 {
			line.Args = c.named(ev.Options)
		}
		return handler{readOnly: c.ReadOnly, run: func(r *Request) error { return r.Perform(c.Name, line.Args) }}, true
	case ev.Overheard:
		return handler{}, false
	case line.Command == "" && ev.ReplyTo != nil && !ev.Private && !isHole:
		// In a group, words in reply to a board are most likely meant for the other player.
		return handler{}, false
	default:
		// A letter is most likely a move.
		return handler{readOnly: !isHole || line.Command != "", run: func(r *Request) error { return reg.Unrecognised(r, line) }}, true
	}
}

func (reg *Registry) routePress(ev chat.Event) handler {
	data, _ := press.Parse(ev.Data)
	b, known := reg.Buttons[data.Verb]
	return handler{readOnly: !known || b.ReadOnly, run: func(r *Request) error { return r.Follow(ev.Data) }}
}

// limit replaces the handler of an event that is over a limit.
func (d *Dispatcher) limit(ev chat.Event, h handler) (handler, bool) {
	if ev.Kind != chat.Said && ev.Kind != chat.Pressed {
		return h, true
	}
	if ok, warn := d.Commands.Allow(ev, d.Games.Now()); !ok {
		d.Limited.Add(1)
		// A private answer crowds nobody, and the platform waits for one.
		return refusing("limit.commands", render.Number("Limit", d.Commands.Count())), warn || ev.Kind == chat.Pressed || ev.Via != nil
	}
	if utf8.RuneCountInString(ev.Text) > maxMessage {
		return refusing("limit.message", render.Number("Limit", maxMessage)), true
	}
	return h, true
}
