package fakediscord

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Command is a registered command, or one of its options.
type Command struct {
	ID           string            `json:"id,omitempty"`
	Names        map[string]string `json:"name_localizations,omitempty"`
	Type         int               `json:"type"`
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Translations map[string]string `json:"description_localizations,omitempty"`
	Options      []Command         `json:"options,omitempty"`
	Required     bool              `json:"required,omitempty"`
	Autocomplete bool              `json:"autocomplete,omitempty"`
	Choices      []Choice          `json:"choices,omitempty"`
	MinValue     *int              `json:"min_value,omitempty"`
	Contexts     []int             `json:"contexts,omitempty"`
	Installs     []int             `json:"integration_types,omitempty"`
}

// Choice is a value offered for an option.
type Choice struct {
	Name  string            `json:"name"`
	Names map[string]string `json:"name_localizations,omitempty"`
	// Value is a string, or for an integer option a float64.
	Value any `json:"value"`
}

// The types of command.
const (
	SlashCommand = 1
	// UserCommand is in the menu of a person.
	UserCommand = 2
)

const stringOption, integerOption, booleanOption, userOption, attachmentOption = 3, 4, 5, 6, 11

var (
	commandName = regexp.MustCompile(`^[-_\p{Ll}\p{Lo}\p{N}]+$`)
	locales     = strings.Fields(`id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko`)
)

// Commands returns what the bot last registered.
func (s *Server) Commands() []Command {
	return read(s, func() []Command { return slices.Clone(s.commands) })
}

func (s *Server) putCommands(c *call) (any, *refusal) {
	if c.PathValue("application_id") != AppID {
		return nil, &refusal{http.StatusForbidden, 20012, "You are not authorized to perform this action on this application"}
	}
	commands := []Command{}
	if r := c.decode(&commands); r != nil {
		return nil, r
	}
	if r := checkCommands(commands, 100); r != nil {
		return nil, r
	}
	for i, c := range commands {
		commands[i].ID = s.newID()
		if old := find(s.commands, c.Name); old != nil {
			commands[i].ID = old.ID
		}
	}
	s.commands, s.registered = commands, true
	return commands, nil
}

func checkCommands(list []Command, most int) *refusal {
	if len(list) > most {
		return invalid("more than %d commands or options", most)
	}
	for i, c := range list {
		onUser := c.Type == UserCommand
		switch {
		case onUser && (c.Description != "" || len(c.Translations)+len(c.Options) > 0):
			return invalid("%s: a user command has no description and no options", c.Name)
		case !within(c.Name, 1, 32) || !onUser && !commandName.MatchString(c.Name):
			return invalid("bad name %q", c.Name)
		case find(list, c.Name) != &list[i]:
			return invalid("the name %q is repeated", c.Name)
		case !onUser && !within(c.Description, 1, 100):
			return invalid("%s: a description has 1 to 100 characters", c.Name)
		case c.Required && i > 0 && !list[i-1].Required:
			return invalid("%s: required options come first", c.Name)
		case !validChoices(c.Choices, c.Type) || c.Autocomplete && (len(c.Choices) > 0 || c.Type != stringOption && c.Type != integerOption):
			return invalid("%s: bad choices or autocomplete", c.Name)
		case slices.Contains(c.Contexts, inOthersDM) && !slices.Contains(c.Installs, userInstall):
			return invalid("%s: other people's DMs need a user install", c.Name)
		case c.size() > 8000:
			return invalid("%s: over 8000 characters", c.Name)
		case !validTranslations(c.Translations, 100) || !validTranslations(c.Names, 32):
			return invalid("%s: bad translation", c.Name)
		}
		if r := checkCommands(c.Options, 25); r != nil {
			return r
		}
	}
	return nil
}

func validTranslations(byLocale map[string]string, most int) bool {
	for locale, text := range byLocale {
		if !slices.Contains(locales, locale) || !within(text, 1, most) {
			return false
		}
	}
	return true
}

// validChoices reports whether an option of that type may be offered the choices.
func validChoices(choices []Choice, option int) bool {
	return len(choices) <= 25 && !slices.ContainsFunc(choices, func(c Choice) bool {
		text, isText := c.Value.(string)
		return isText != (option == stringOption) || !within(text, 0, 100) || !within(c.Name, 1, 100) || !validTranslations(c.Names, 100)
	})
}

// takes reports whether a client would let the value through.
func (c Command) takes(value any) bool {
	return len(c.Choices) == 0 || slices.ContainsFunc(c.Choices, func(choice Choice) bool { return choice.Value == value })
}

func (c Command) size() int {
	n := utf8.RuneCountInString(c.Description)
	for _, text := range c.Translations {
		n = max(n, utf8.RuneCountInString(text))
	}
	for _, o := range c.Options {
		n += o.size()
	}
	for _, choice := range c.Choices {
		n += utf8.RuneCountInString(choice.Name + fmt.Sprint(choice.Value))
	}
	return n + utf8.RuneCountInString(c.Name)
}

func find(list []Command, name string) *Command {
	if i := slices.IndexFunc(list, func(c Command) bool { return c.Name == name }); i >= 0 {
		return &list[i]
	}
	return nil
}

func within(s string, least, most int) bool {
	n := utf8.RuneCountInString(s)
	return least <= n && n <= most
}
