package discord

import (
	"context"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

const maxDescription = 100

// locales are those of Discord's client. discordgo's list is short of some.
var locales = strings.Fields(`bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)

// definition is a command or one of its options, as registered. discordgo's
// own lacks contexts.
type definition struct {
	Type         int                  `json:"type"`
	Name         string               `json:"name"`
	Description  string               `json:"description"`
	Translations map[string]string    `json:"description_localizations,omitempty"`
	Options      []definition         `json:"options,omitempty"`
	Contexts     []interactionContext `json:"contexts,omitempty"`
	Installs     []installation       `json:"integration_types,omitempty"`
	Autocomplete bool                 `json:"autocomplete,omitempty"`
	MinValue     int                  `json:"min_value,omitempty"`
}

var optionTypes = map[chat.OptionKind]discordgo.ApplicationCommandOptionType{
	chat.Words:      discordgo.ApplicationCommandOptionString,
	chat.Someone:    discordgo.ApplicationCommandOptionUser,
	chat.GameNumber: discordgo.ApplicationCommandOptionInteger,
	chat.Switch:     discordgo.ApplicationCommandOptionBoolean,
}

// register replaces the application's commands, trying again after a temporary failure.
func (a *Adapter) register(ctx context.Context, app string) {
	forUsers := true
	for retry := a.newBackoff(); ; {
		err := a.putCommands(ctx, app, forUsers)
		switch {
		case err == nil || ctx.Err() != nil:
			return
		case forUsers && isFault(err, chat.Rejected):
			a.log.Warn("Discord refused the commands; offering them to servers only. Tick User Install on the application's Installation page, and restart", "err", err)
			forUsers = false
		case transient(err) || isFault(err, chat.Throttled):
			a.log.Warn("could not register the Discord commands; trying again", "err", err)
			if !waitToRetry(ctx, retry, err) {
				return
			}
		default:
			a.log.Error("Discord refused the commands, so only any registered earlier will work. Check the application in the developer portal, and restart", "err", err)
			return
		}
	}
}

// definitions returns all that the bot registers.
func (a *Adapter) definitions(forUsers bool) []definition {
	definitions := make([]definition, len(a.commands))
	for i, c := range a.commands {
		definitions[i] = define(c, forUsers)
	}
	return definitions
}

func (a *Adapter) putCommands(ctx context.Context, app string, forUsers bool) error {
	return a.rest.do(ctx, request{method: http.MethodPut, path: "applications/" + app + "/commands", body: a.definitions(forUsers), bucket: "commands"}, nil)
}

func define(c chat.Command, forUsers bool) definition {
	d := describe(int(discordgo.ChatApplicationCommand), c.Name, c.Description)
	d.Contexts, d.Installs = []interactionContext{inGuild, inBotDM}, []installation{guildInstall}
	if forUsers {
		d.Contexts, d.Installs = append(d.Contexts, inOthersDM), append(d.Installs, userInstall)
	}
	for _, o := range c.Options {
		option := describe(int(optionTypes[o.Kind]), o.Name, o.Description)
		option.Autocomplete = o.Kind == chat.Words && len(o.Suggestions) > 0
		if o.Kind == chat.GameNumber {
			option.MinValue = 1
		}
		d.Options = append(d.Options, option)
	}
	return d
}

func describe(kind int, name string, text chat.Localized) definition {
	d := definition{Type: kind, Name: name, Description: chat.Cut(text[chat.Fallback], maxDescription), Translations: map[string]string{}}
	for _, locale := range locales {
		if lang := language(locale); lang != chat.Fallback && text[lang] != "" {
			d.Translations[locale] = chat.Cut(text[lang], maxDescription)
		}
	}
	return d
}

func language(locale string) string {
	lang, _, _ := strings.Cut(locale, "-")
	return lang
}

// optionsOf returns the options of the named command.
func (a *Adapter) optionsOf(command string) []chat.Option {
	for _, c := range a.commands {
		if c.Name == command {
			return c.Options
		}
	}
	return nil
}
