package action

import (
	"cmp"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// Option is a command's argument, worded under option.<name>.
type Option struct {
	Name    string
	Kind    chat.OptionKind
	Suggest func() []chat.Suggestion
	// SuggestFor takes the place of Suggest where the values depend on the asker and the other options.
	SuggestFor       func(*Request, typed.Args) []chat.Suggestion
	Closed, Required bool
	// About, if set, words it instead, where another command has an option of the same name.
	About render.Key
}

// The sets of short menus that a command can be in.
const (
	InGroups   = chat.GroupMenu | chat.AdminMenu
	Everywhere = chat.PrivateMenu | InGroups
)

// The options that several features' commands take.
var (
	GameOption = Option{Name: "game", Suggest: suggestGames}
	// RulesetOption is GameOption for a command that takes house rules too.
	RulesetOption = Option{Name: "game", Suggest: suggestRulesets}
	HoleOption    = Option{Name: "hole", SuggestFor: suggestOwnHoles}
	NumberOption  = Option{Name: "number", Kind: chat.GameNumber, SuggestFor: suggestOwnGames}
	ConfirmOption = Option{Name: "confirm", Kind: chat.Switch}
)

// Menu describes the commands for the platforms.
func (reg *Registry) Menu() []chat.Command {
	var menu []chat.Command
	for _, c := range reg.Commands {
		entry := chat.Command{Name: string(c.Name), Description: Localized(render.Key("command." + c.Name)), Menus: c.Menus, Private: c.Private}
		if c.OnPerson != "" {
			entry.OnPerson = Localized(c.OnPerson)
		}
		for _, o := range c.Options {
			described := chat.Option{
				Name: o.Name, Kind: o.Kind, Description: Localized(cmp.Or(o.About, render.Key("option."+o.Name))),
				Closed: o.Closed, Required: o.Required, Varies: o.SuggestFor != nil,
			}
			if o.Suggest != nil {
				described.Suggestions = o.Suggest()
			}
			entry.Options = append(entry.Options, described)
		}
		menu = append(menu, entry)
	}
	return menu
}

// Localized returns a message in every language.
func Localized(key render.Key) chat.Localized {
	return render.InEveryLanguage(func(v render.Voice) string { return v.Label(key) })
}

func suggestGames() []chat.Suggestion {
	var all []chat.Suggestion
	for _, rules := range engine.Offered() {
		label := render.InEveryLanguage(func(v render.Voice) string { return v.PickerLabel(rules) })
		all = append(all, chat.Suggestion{Label: label, Value: rules.String()})
	}
	return all
}

func suggestRulesets() []chat.Suggestion {
	all, offered := suggestGames(), engine.Offered()
	for _, rules := range engine.Rulesets() {
		if !slices.Contains(offered, rules) {
			label := render.InEveryLanguage(func(v render.Voice) string { return v.Title(rules) })
			all = append(all, chat.Suggestion{Label: label, Value: rules.String()})
		}
	}
	return all
}
