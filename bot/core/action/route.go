package action

import (
	"fmt"
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// The most characters and words that are read. docs/operating.md states them.
const (
	maxMessage = 1000
	MaxWords   = 100
)

// handler is what an event calls for.
type handler struct {
	run              func(*Request) error
	readOnly, always bool
	// withFile, if set, reads the event's file once that is fetched, and gives the real handler.
	withFile func([]byte) handler
}

func refusing(key render.Key, args ...render.Arg) handler {
	return handler{readOnly: true, run: func(r *Request) error { return r.Refuse(key, args...) }}
}

// route returns the handler for an event, unless the event is none of the bot's business.
func (reg *Registry) route(ev chat.Event) (handler, bool) {
	switch ev.Kind {
	case chat.MessageEvent:
		if utf8.RuneCountInString(ev.Text) > maxMessage {
			// Its start is enough to tell whether it is for the bot.
			ev.Text = fmt.Sprintf("%.100s", ev.Text)
			_, ok := reg.route(ev)
			return refusing("limit.message", render.Number("Limit", maxMessage)), ok && !mayBeChatter(ev)
		}
		if ev.Upload != nil {
			return reg.routeUpload(ev)
		}
		return reg.routeWords(ev)
	case chat.PressEvent:
		data, _ := press.Parse(ev.Data)
		b, known := reg.Buttons[data.Verb]
		return handler{readOnly: !known || b.ReadOnly, always: b.Always, run: func(r *Request) error { return r.Follow(ev.Data) }}, true
	default:
		run, ok := reg.Events[ev.Kind]
		return handler{run: func(r *Request) error { run(r); return nil }}, ok
	}
}

func (reg *Registry) routeWords(ev chat.Event) (handler, bool) {
	line := typed.ParseLine(ev.Text)
	c, isCommand := reg.Command(line.Command)
	if isCommand && len(ev.Options) > 0 {
		line.Args = c.named(ev.Options)
	}
	_, isHole := line.Args.Letter()
	switch {
	case !isCommand && ev.Unaddressed:
		return handler{}, false
	case len(line.Args.Words) > MaxWords && !c.TakesRecord:
		return refusing("limit.words", render.Number("Limit", MaxWords)), !mayBeChatter(ev)
	case isCommand:
		return handler{readOnly: c.ReadOnly, always: c.Always, run: func(r *Request) error { return r.Perform(c.Name, line.Args) }}, true
	default:
		// A letter is most likely a move.
		return handler{readOnly: !isHole || line.Command != "", run: func(r *Request) error { return reg.answerWords(r, line) }}, true
	}
}

// mayBeChatter reports whether an event is words in a group that reply to the bot. They may be meant for the other player.
func mayBeChatter(ev chat.Event) bool {
	return ev.Kind == chat.MessageEvent && ev.ReplyTo != nil && !ev.Private && typed.ParseLine(ev.Text).Command == ""
}

// MayBeChatter reports whether the request is words in a group that reply to the bot, and so needs no answer.
func (r *Request) MayBeChatter() bool { return mayBeChatter(r.Event) }

// limit replaces the handler of an event that is over the command limit.
func (d *Dispatcher) limit(ev chat.Event, h handler) (handler, bool) {
	if ev.Kind != chat.MessageEvent && ev.Kind != chat.PressEvent {
		return h, true
	}
	if ok, warn := d.Commands.Allow(ev, d.Games.Now()); !ok {
		d.Limited.Add(1)
		// A private answer crowds nobody, and the platform waits for one.
		return refusing("limit.commands", render.Number("Limit", d.Commands.Count())), warn || ev.Kind == chat.PressEvent || ev.Responder != nil
	}
	return h, true
}
