package teach

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
)

// helpCommand describes the leading commands and names the rest, or describes the one asked about.
func helpCommand(r *action.Request, args typed.Args) error {
	if len(args.Words) == 1 {
		if c, ok := r.Registry.Nearest(args.Words[0]); ok {
			r.ReplyEphemeral(helpLine(r, c))
			return nil
		}
	}
	var leading, groups []chat.Text
	var sections []action.Section
	names := map[action.Section][]chat.Text{}
	for _, c := range r.Registry.Commands {
		if c.Section == action.Leading {
			leading = append(leading, helpLine(r, c))
			continue
		}
		if names[c.Section] == nil {
			sections = append(sections, c.Section)
		}
		names[c.Section] = append(names[c.Section], action.Slash(c.Name))
	}
	for _, s := range sections {
		groups = append(groups, r.Voice.Say("help.group",
			render.With("Title", r.Voice.Say(render.Key(s))), render.With("Commands", render.Join(" ", names[s]...))))
	}
	r.ReplyEphemeral(render.Join("\n\n", render.Join("\n", leading...), render.Join("\n", groups...), r.Voice.Say("help.footer")))
	return nil
}

func helpLine(r *action.Request, c action.Command) chat.Text {
	return r.Voice.Say("help.line", render.With("Command", action.Slash(c.Name)), render.With("Does", r.Voice.Say(render.Key("command."+c.Name))))
}

// unrecognised names the command that was probably meant, or else answers from the rules.
func unrecognised(r *action.Request, line typed.Line) error {
	if line.Command != "" {
		if c, ok := r.Registry.Nearest(line.Command); ok {
			return r.Refuse("refuse.did_you_mean", render.With("Command", action.Slash(c.Name)))
		}
		return r.Refuse("refuse.unknown_command", render.Quoted("Name", line.Command))
	}
	if words := line.Args.Words; len(words) > 0 && !asksRules(line.Args) {
		name := words[0]
		if len(words) == 1 {
			name = action.Synonyms().Resolve(name)
		}
		if _, ok := r.Registry.Command(name); ok {
			return r.Refuse("refuse.did_you_mean", render.With("Command", action.Slash(name)))
		}
	}
	return plainWords(r, line.Args)
}
