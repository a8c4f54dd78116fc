package fakediscord

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Command is a registered slash command, or one of its options.
type Command struct {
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
	Name  string `json:"name"`
	Value string `json:"value"`
}

const stringOption, integerOption, booleanOption, userOption = 3, 4, 5, 6

var (
	commandName = regexp.MustCompile(`^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$`)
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
	s.commands, s.registered = commands, true
	return commands, nil
}

func checkCommands(list []Command, most int) *refusal {
	if len(list) > most {
		return invalid("more than %d commands or options", most)
	}
	for i, c := range list {
		switch {
		case !commandName.MatchString(c.Name):
			return invalid("bad name %q", c.Name)
		case find(list, c.Name) != &list[i]:
			return invalid("the name %q is repeated", c.Name)
		case !within(c.Description, 1, 100):
			return invalid("%s: a description has 1 to 100 characters", c.Name)
		case c.Required && i > 0 && !list[i-1].Required:
			return invalid("%s: required options come first", c.Name)
		case len(c.Choices) > 25 || c.Autocomplete && (len(c.Choices) > 0 || c.Type == userOption || c.Type == booleanOption):
			return invalid("%s: bad choices or autocomplete", c.Name)
		case slices.Contains(c.Contexts, inOthersDM) && !slices.Contains(c.Installs, userInstall):
			return invalid("%s: other people's DMs need a user install", c.Name)
		case c.size() > 8000:
			return invalid("%s: over 8000 characters", c.Name)
		}
		for locale, text := range c.Translations {
			if !slices.Contains(locales, locale) || !within(text, 1, 100) {
				return invalid("%s: bad translation for %q", c.Name, locale)
			}
		}
		if r := checkCommands(c.Options, 25); r != nil {
			return r
		}
	}
	return nil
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
		n += utf8.RuneCountInString(choice.Name + choice.Value)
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
