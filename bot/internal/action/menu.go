package action

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/boards"
	"mancalabot/render"
)

// Option is a command's argument, worded under option.<name>.
type Option struct {
	Name    string
	Kind    chat.OptionKind
	Suggest func() []chat.Suggestion
}

// The options that several features' commands take.
var (
	GameOption    = Option{Name: "game", Suggest: suggestGames}
	HoleOption    = Option{Name: "hole"}
	NumberOption  = Option{Name: "number", Kind: chat.GameNumber}
	ConfirmOption = Option{Name: "confirm", Kind: chat.Switch}
)

// Menu describes the commands for the platforms.
func (reg *Registry) Menu() []chat.Command {
	var menu []chat.Command
	for _, c := range reg.Commands {
		entry := chat.Command{Name: c.Name, Description: Localized(render.Key("command." + c.Name))}
		for _, o := range c.Options {
			described := chat.Option{Name: o.Name, Kind: o.Kind, Description: Localized(render.Key("option." + o.Name))}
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
	return render.Everywhere(func(v render.Voice) string { return v.Label(key) })
}

func suggestGames() []chat.Suggestion {
	var all []chat.Suggestion
	for _, rules := range boards.Offered() {
		label := render.Everywhere(func(v render.Voice) string { return v.Offer(rules) })
		all = append(all, chat.Suggestion{Label: label, Value: rules.String()})
	}
	return all
}
