package teach

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
)

// unrecognised answers a mistyped command, a bare letter, or plain words.
func unrecognised(r *action.Request, line typed.Line) error {
	args := line.Args
	if line.Command != "" {
		if c, ok := r.Registry.Nearest(line.Command); ok {
			return offerCommand(r, c.Name, args)
		}
		return r.Refuse("refuse.unknown_command", render.Quoted("Name", line.Command))
	}
	if letter, ok := args.Letter(); ok {
		return answerHole(r, args, letter)
	}
	if r.InOwnChat() {
		return answerPhrase(r, args)
	}
	if words := args.Words; len(words) > 0 && !asksRules(args) {
		name := words[0]
		if len(words) == 1 {
			name = action.Synonyms().Resolve(name)
		}
		if _, ok := r.Registry.Command(name); ok {
			args.Words = words[1:]
			return offerCommand(r, name, args)
		}
	}
	return plainWords(r, args)
}

// plainWords answers what is neither a command nor a hole.
func plainWords(r *action.Request, args typed.Args) error {
	q := parseRulesQuery(args)
	if len(args.Words) == 0 || !q.Sure && !q.Asks {
		return r.Refuse("refuse.not_a_command")
	}
	return answerQuery(r, q, args)
}

// offerCommand gives a guess as a button. In a group anyone can press that, so it still asks its own question.
func offerCommand(r *action.Request, name string, args typed.Args) error {
	args, _ = args.TakeAny("input.confirm")
	call := press.Call{Command: name, Words: args.Words, Game: args.Game}
	guess := r.Voice.Say("refuse.did_you_mean", render.With("Command", action.Slash(name)))
	if len(r.Event.Mentions) > 0 {
		// A button cannot carry whom they named.
		return action.Refusal(guess)
	}
	return action.Question(guess, []chat.Button{call.Button(r.Voice.Label(render.Key("command." + name)))})
}
