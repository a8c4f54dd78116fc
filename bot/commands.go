package bot

import (
	"cmp"
	"sync"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
)

// command declares a command once. Help and every platform's menu come from
// here, and its wording from the catalogue, under command.<name>.
type command struct {
	name string
	// section is empty for the few commands that help leads with.
	section section
	options []option
	run     func(*request, typed.Args) error
	// reads marks a command that changes nothing.
	reads bool
	// anyone marks a command that has no need to know who is asking.
	anyone bool
	// asksRank marks a command that needs to know whether an admin asks.
	asksRank bool
}

// section is a group of commands in help, and the key of its title.
type section render.Key

const (
	sectionStarting section = "help.starting"
	sectionPlaying  section = "help.playing"
	sectionEnding   section = "help.ending"
	sectionStudying section = "help.studying"
	sectionMore     section = "help.more"
)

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
		{name: "play", run: (*request).play, options: []option{gameOption, {name: "level", suggest: suggestLevels}, {name: "second", kind: chat.Switch}}},
		{name: "challenge", run: (*request).challenge, options: []option{opponentOption, gameOption, timeOption, hintsOption}, anyone: true},
		{name: "learn", run: (*request).learn, options: []option{gameOption, {name: "lesson"}}, reads: true, anyone: true},
		{name: "rules", run: (*request).rules, options: []option{gameOption, {name: "question"}}, reads: true, anyone: true},
		{name: "games", run: (*request).games, reads: true},
		{name: "help", run: (*request).help, options: []option{{name: "command"}}, reads: true, anyone: true},

		{name: "accept", section: sectionStarting, run: (*request).accept, options: number},
		{name: "decline", section: sectionStarting, run: (*request).decline, options: number},
		{name: "cancel", section: sectionStarting, run: (*request).cancel, options: number},
		{name: "invite", section: sectionStarting, run: (*request).invite, options: []option{gameOption, timeOption, hintsOption}},
		{name: "join", section: sectionStarting, run: (*request).join, options: []option{{name: "code"}}},
		{name: "rematch", section: sectionStarting, run: (*request).rematch, options: number},

		{name: "move", section: sectionPlaying, run: (*request).move, options: []option{{name: "hole"}, numberOption}},
		{name: "board", section: sectionPlaying, run: (*request).board, options: []option{numberOption, {name: "mine", kind: chat.Switch}}, anyone: true},
		{name: "undo", section: sectionPlaying, run: (*request).undo, options: number},

		{name: "draw", section: sectionEnding, run: (*request).draw, options: number},
		{name: "resign", section: sectionEnding, run: (*request).resign, options: []option{numberOption, confirmOption}},
		{name: "endround", section: sectionEnding, run: (*request).endRound, options: number},
		{name: "claim", section: sectionEnding, run: (*request).claim, options: number},
		{name: "abort", section: sectionEnding, run: (*request).abort, options: number, anyone: true, asksRank: true},

		{name: "why", section: sectionStudying, run: (*request).why, options: []option{{name: "hole"}, numberOption}, reads: true},
		{name: "watch", section: sectionStudying, run: (*request).watch, options: number, reads: true},
		{name: "hint", section: sectionStudying, run: (*request).hint, options: number, reads: true},
		{name: "review", section: sectionStudying, run: (*request).review, options: number, reads: true},
		{name: "puzzle", section: sectionStudying, run: (*request).puzzle, options: []option{gameOption, {name: "hole"}}, reads: true, anyone: true},

		{name: "stats", section: sectionMore, run: (*request).stats, options: []option{gameOption}, reads: true, anyone: true},
		{name: "export", section: sectionMore, run: (*request).export, options: number, reads: true},
		{name: "settings", section: sectionMore, run: (*request).settings, options: []option{{name: "style", suggest: suggestStyles}, {name: "language", suggest: suggestLanguages}, {name: "my", suggest: suggestHabits}}, anyone: true, asksRank: true},
		{name: "forget", section: sectionMore, run: (*request).forget, options: []option{confirmOption}},
		{name: "start", section: sectionMore, run: (*request).start, anyone: true},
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
	if line.Command != "" {
		if c, ok := nearestCommand(line.Command); ok {
			return r.refuse("refuse.did_you_mean", render.With("Command", slash(c.name)))
		}
		return r.refuse("refuse.unknown_command", render.Quoted("Name", line.Command))
	}
	if words := line.Args.Words; len(words) > 0 && !asksRules(line.Args) {
		name := words[0]
		if len(words) == 1 {
			name = cmp.Or(synonyms()[name], name)
		}
		if _, ok := findCommand(name); ok {
			return r.refuse("refuse.did_you_mean", render.With("Command", slash(name)))
		}
	}
	return r.plainWords(line.Args)
}

// synonyms are what people try for a command, in any language: "/new", "/yardım".
var synonyms = sync.OnceValue(func() map[string]string { return wordPairs("help.synonyms") })

// nearestCommand knows a command by a synonym, by its start, or with a slip.
func nearestCommand(word string) (command, bool) {
	var names []string
	for _, c := range commands() {
		names = append(names, c.name)
	}
	name, _ := typed.Nearest(cmp.Or(synonyms()[word], word), names)
	return findCommand(name)
}

func slash(name string) chat.Text { return chat.Text{{Kind: chat.Slash, Text: "/" + name}} }
