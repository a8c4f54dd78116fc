package bot

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
)

// command declares a command once. Help and every platform's menu come from
// here, and its wording from the catalogue, under command.<name>.
type command struct {
	name    string
	options []option
	run     func(*request, typed.Args) error
	// reads marks a command that changes nothing.
	reads bool
	// anyone marks a command that has no need to know who is asking.
	anyone bool
	// asksRank marks a command that needs to know whether an admin asks.
	asksRank bool
}

// option is an argument, worded under option.<name>.
type option struct {
	name    string
	kind    chat.OptionKind
	suggest func() []chat.Suggestion
}

var (
	opponentOption = option{name: "opponent", kind: chat.Someone}
	gameOption     = option{name: "game", suggest: suggestGames}
	timeOption     = option{name: "time", suggest: suggestTimes}
	hintsOption    = option{name: hintsWord, kind: chat.Switch}
	confirmOption  = option{name: "confirm", kind: chat.Switch}
	numberOption   = option{name: "number", kind: chat.GameNumber}
)

// commands lists the commands in the order of help and the menus.
func commands() []command {
	number := []option{numberOption}
	return []command{
		{name: "challenge", run: (*request).challenge, options: []option{opponentOption, gameOption, timeOption, hintsOption}, anyone: true},
		{name: "invite", run: (*request).invite, options: []option{gameOption, timeOption, hintsOption}},
		{name: "play", run: (*request).play, options: []option{gameOption, {name: "level", suggest: suggestLevels}, {name: "second", kind: chat.Switch}}},
		{name: "join", run: (*request).join, options: []option{{name: "code"}}},
		{name: "move", run: (*request).move, options: []option{{name: "hole"}, numberOption}},
		{name: "board", run: (*request).board, options: []option{numberOption, {name: "mine", kind: chat.Switch}}, anyone: true},
		{name: "games", run: (*request).games, reads: true},
		{name: "rules", run: (*request).rules, options: []option{gameOption, {name: "question"}}, reads: true, anyone: true},
		{name: "learn", run: (*request).learn, options: []option{gameOption, {name: "lesson"}}, reads: true, anyone: true},
		{name: "help", run: (*request).help, reads: true, anyone: true},
		{name: "why", run: (*request).why, options: []option{{name: "hole"}, numberOption}, reads: true},
		{name: "watch", run: (*request).watch, options: number, reads: true},
		{name: "hint", run: (*request).hint, options: number, reads: true},
		{name: "review", run: (*request).review, options: number, reads: true},
		{name: "puzzle", run: (*request).puzzle, options: []option{gameOption, {name: "hole"}}, reads: true, anyone: true},
		{name: "accept", run: (*request).accept, options: number},
		{name: "decline", run: (*request).decline, options: number},
		{name: "cancel", run: (*request).cancel, options: number},
		{name: "resign", run: (*request).resign, options: []option{numberOption, confirmOption}},
		{name: "draw", run: (*request).draw, options: number},
		{name: "undo", run: (*request).undo, options: number},
		{name: "endround", run: (*request).endRound, options: number},
		{name: "claim", run: (*request).claim, options: number},
		{name: "rematch", run: (*request).rematch, options: number},
		{name: "abort", run: (*request).abort, options: number, anyone: true, asksRank: true},
		{name: "stats", run: (*request).stats, options: []option{gameOption}, reads: true, anyone: true},
		{name: "export", run: (*request).export, options: number, reads: true},
		{name: "settings", run: (*request).settings, options: []option{{name: "style", suggest: suggestStyles}, {name: "language", suggest: suggestLanguages}, {name: "my", suggest: suggestHabits}}, anyone: true, asksRank: true},
		{name: "forget", run: (*request).forget, options: []option{confirmOption}},
		{name: "start", run: (*request).start, anyone: true},
	}
}

// Commands describes the commands for the platforms' menus.
func Commands() []chat.Command {
	var menu []chat.Command
	for _, c := range commands() {
		entry := chat.Command{Name: c.name, Description: everywhere(render.Key("command." + c.name))}
		for _, o := range c.options {
			described := chat.Option{Name: o.name, Kind: o.kind, Description: everywhere(render.Key("option." + o.name))}
			if o.suggest != nil {
				described.Suggestions = o.suggest()
			}
			entry.Options = append(entry.Options, described)
		}
		menu = append(menu, entry)
	}
	return menu
}

// Apologies words what an adapter may have to say by itself.
func Apologies() chat.Apologies {
	return chat.Apologies{Busy: everywhere("apology.busy"), Broken: everywhere("apology.broken")}
}

func everywhere(key render.Key) chat.Localized {
	return render.Everywhere(func(v render.Voice) string { return v.Label(key) })
}

func suggestGames() []chat.Suggestion {
	var all []chat.Suggestion
	for _, rules := range offered() {
		label := render.Everywhere(func(v render.Voice) string { return v.Offer(rules) })
		all = append(all, chat.Suggestion{Label: label, Value: rules.String()})
	}
	return all
}

func findCommand(name string) (command, bool) {
	for _, c := range commands() {
		if c.name == name {
			return c, true
		}
	}
	return command{}, false
}

// routeWords finds the command in what was said.
func routeWords(ev chat.Event) (action, bool) {
	line := typed.ParseLine(ev.Text)
	if _, isHole := line.Args.Letter(); isHole && line.Command == "" {
		line.Command = "move"
	}
	if c, ok := findCommand(line.Command); ok {
		return action{reads: c.reads, asksRank: c.asksRank, run: func(r *request) error {
			if ev.From.Kind != chat.Person && !c.anyone {
				return r.refuse("refuse.anonymous")
			}
			return c.run(r, line.Args)
		}}, true
	}
	// In a group, words in reply to a board are most likely meant for the other player.
	if line.Command == "" && ev.ReplyTo != nil && !ev.Private {
		return action{}, false
	}
	return action{reads: true, run: func(r *request) error { return r.unknown(line) }}, true
}

func (r *request) unknown(line typed.Line) error {
	if line.Command == "" && len(line.Args.Words) > 0 {
		if _, ok := findCommand(line.Args.Words[0]); ok && !asksRules(line.Args) {
			return r.refuse("refuse.did_you_mean", render.With("Command", slash(line.Args.Words[0])))
		}
	}
	if line.Command == "" {
		return r.plainWords(line.Args)
	}
	var names []string
	for _, c := range commands() {
		names = append(names, c.name)
	}
	if name, ok := typed.Nearest(line.Command, names); ok {
		return r.refuse("refuse.did_you_mean", render.With("Command", slash(name)))
	}
	return r.refuse("refuse.unknown_command", render.Quoted("Name", line.Command))
}

func slash(name string) chat.Text { return chat.Text{{Kind: chat.Slash, Text: "/" + name}} }
