package teach

import (
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/question"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// helpCommand gives a page of commands, or describes the one asked about.
func (t tutor) helpCommand(r *action.Request, args typed.Args) error {
	if page, err := strconv.Atoi(strings.Join(args.Words, " ")); err == nil && page >= 1 && page <= len(action.Sections) {
		r.Replace(helpPage(r, action.Sections[page-1]))
		return nil
	}
	var unknown chat.Text
	if len(args.Words) > 0 {
		if c, ok := r.Registry.Nearest(args.Words[0]); ok && len(args.Words) == 1 {
			r.ReplyEphemeral(render.Join("\n\n", helpLine(r, c), r.Voice.Say(render.Key("explain."+c.Name))))
			return nil
		}
		isCommand := func(word string) (string, bool) { _, ok := r.Registry.Command(word); return word, ok }
		read := question.Read(args.Raw)
		if _, _, err := typed.Choose(args, isCommand); err != nil && !read.Asks && len(args.Words) <= fewWords {
			return err
		}
		if named, err := t.namedPage(r, args); named {
			return err
		}
		if isQuestion(read) {
			if answered, err := t.answer(r, read, args); answered {
				return err
			}
		}
		unknown = r.Voice.Say("help.unknown", render.Quoted("Name", args.Raw))
	}
	m := helpPage(r, action.Leading)
	m.Text = render.Join("\n\n", unknown, m.Text)
	r.Reply(m)
	return nil
}

// helpPage describes a section's commands, and has a button for each other section.
func helpPage(r *action.Request, section action.Section) chat.Message {
	lines := []chat.Text{r.Voice.Say("help.title", render.With("Title", r.Voice.Say(section.Title())))}
	for _, c := range r.Registry.Commands {
		if c.Section == section {
			lines = append(lines, helpLine(r, c))
		}
	}
	var others []chat.Button
	for i, other := range action.Sections {
		if other != section {
			others = append(others, press.Call{Command: command.Help, Words: []string{strconv.Itoa(i + 1)}}.Button(r.Voice.Label(other.Title())))
		}
	}
	m := chat.Message{Text: render.Join("\n\n", render.Join("\n", lines...), r.Voice.Say("help.footer")), Buttons: boards.Rows(others, 2), Private: true}
	if section == action.Leading {
		m.Buttons = slices.Insert(m.Buttons, 0, r.StartButtons())
	}
	return m
}

func helpLine(r *action.Request, c action.Command) chat.Text {
	return r.Voice.Say("help.line", render.With("Command", action.Slash(c.Name)), render.With("Does", r.Voice.Say(render.Key("command."+c.Name))))
}
