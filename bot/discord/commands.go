package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

const maxName, maxDescription = 32, 100

// locales are those of Discord's client. discordgo's list is short of some.
var locales = strings.Fields(`bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)

// definition is a command or one of its options, as registered. discordgo's
// own lacks contexts.
type definition struct {
	Type         int                  `json:"type"`
	Name         string               `json:"name"`
	Names        map[string]string    `json:"name_localizations,omitempty"`
	Description  string               `json:"description,omitempty"`
	Translations map[string]string    `json:"description_localizations,omitempty"`
	Options      []definition         `json:"options,omitempty"`
	Contexts     []interactionContext `json:"contexts,omitempty"`
	Installs     []installation       `json:"integration_types,omitempty"`
	Required     bool                 `json:"required,omitempty"`
	Choices      []choice             `json:"choices,omitempty"`
	Autocomplete bool                 `json:"autocomplete,omitempty"`
	MinValue     int                  `json:"min_value,omitempty"`
}

var optionTypes = map[chat.OptionKind]discordgo.ApplicationCommandOptionType{
	chat.Words:      discordgo.ApplicationCommandOptionString,
	chat.Someone:    discordgo.ApplicationCommandOptionUser,
	chat.GameNumber: discordgo.ApplicationCommandOptionInteger,
	chat.Switch:     discordgo.ApplicationCommandOptionBoolean,
	chat.Attachment: discordgo.ApplicationCommandOptionAttachment,
}

// register replaces the application's commands, trying again after a temporary failure.
func (a *Adapter) register(ctx context.Context, app string) {
	var refusedForUsers error
	for retry := a.newBackoff(); ; {
		var registered []json.RawMessage
		put := request{method: http.MethodPut, path: "applications/" + app + "/commands", body: a.definitions(refusedForUsers == nil), bucket: "commands"}
		switch err := a.rest.do(ctx, put, &registered); {
		case err == nil:
			a.rememberIDs(registered)
			if refusedForUsers != nil {
				a.log.Warn("Discord took the commands for servers only. Tick User Install on the application's Installation page, and restart", "err", refusedForUsers)
			}
			return
		case ctx.Err() != nil:
			return
		case isFault(err, chat.Rejected) && refusedForUsers == nil:
			refusedForUsers = err
		case codeOf(err) == codeInvalidBody:
			a.log.Error("Discord refused a field of the commands, so only any registered earlier will work. Upgrade mancalabot, or report this", "commands", a.faultyCommands(err), "err", err)
			return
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

// faultyCommands names the commands that an invalid body's fields are in, since Discord only numbers them.
func (a *Adapter) faultyCommands(err error) (names []string) {
	for i, d := range a.definitions(false) {
		if slices.ContainsFunc(refusalIn(err).fields, func(field string) bool { return strings.HasPrefix(field, strconv.Itoa(i)+".") }) {
			names = append(names, d.label())
		}
	}
	return names
}

// commandIDs are Discord's ids of the slash commands, by name with its slash.
type commandIDs map[string]string

// rememberIDs takes the commands as Discord lists them.
func (a *Adapter) rememberIDs(registered []json.RawMessage) {
	ids := commandIDs{}
	for _, raw := range registered {
		var c struct{ ID, Name string }
		if json.Unmarshal(raw, &c) == nil {
			ids["/"+c.Name] = c.ID
		}
	}
	a.commandIDs.Store(&ids)
}

// definitions returns all that the bot registers: slash commands, and entries in a person's menu.
func (a *Adapter) definitions(forUsers bool) []definition {
	all := []definition{}
	for _, c := range a.commands {
		slash := define(c, forUsers)
		all = append(all, slash)
		if c.OnPerson != nil {
			all = append(all, definition{
				Type: int(discordgo.UserApplicationCommand), Name: personMenuName(c), Names: translate(c.OnPerson, maxName),
				Contexts: slash.Contexts, Installs: slash.Installs,
			})
		}
	}
	return all
}

func personMenuName(c chat.Command) string { return chat.Cut(c.OnPerson[chat.Fallback], maxName) }

func define(c chat.Command, forUsers bool) definition {
	d := describe(int(discordgo.ChatApplicationCommand), c.Name, c.Description)
	d.Contexts, d.Installs = []interactionContext{inGuild, inBotDM}, []installation{guildInstall}
	if forUsers {
		d.Contexts, d.Installs = append(d.Contexts, inOthersDM), append(d.Installs, userInstall)
	}
	for _, o := range c.Options {
		d.Options = append(d.Options, defineOption(o))
	}
	return d
}

func defineOption(o chat.Option) definition {
	d := describe(int(optionTypes[o.Kind]), o.Name, o.Description)
	d.Required = o.Required
	if o.Kind == chat.GameNumber {
		d.MinValue = 1
	}
	if !o.Closed || o.Varies || len(o.Suggestions) > maxChoices {
		d.Autocomplete = o.Varies || len(o.Suggestions) > 0
		return d
	}
	for _, s := range o.Suggestions {
		c := newChoice(o, s, chat.Fallback)
		c.Translations = translate(s.Label, maxDescription)
		d.Choices = append(d.Choices, c)
	}
	return d
}

func describe(kind int, name string, text chat.Localized) definition {
	return definition{Type: kind, Name: name, Description: chat.Cut(text[chat.Fallback], maxDescription), Translations: translate(text, maxDescription)}
}

// translate returns text by Discord's locales, for all but the default language.
func translate(text chat.Localized, limit int) map[string]string {
	byLocale := map[string]string{}
	for _, locale := range locales {
		if lang := language(locale); lang != chat.Fallback && text[lang] != "" {
			byLocale[locale] = chat.Cut(text[lang], limit)
		}
	}
	return byLocale
}

func language(locale string) string {
	lang, _, _ := strings.Cut(locale, "-")
	return lang
}

// commandOf returns the command that an interaction uses. Of one that is left
// from an earlier registration, only the name is known.
func (a *Adapter) commandOf(in *interaction) chat.Command {
	for _, c := range a.commands {
		if c.Name == in.Data.Name || in.Data.TargetID != "" && personMenuName(c) == in.Data.Name {
			return c
		}
	}
	return chat.Command{Name: in.Data.Name}
}
