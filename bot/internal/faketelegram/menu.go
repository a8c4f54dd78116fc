package faketelegram

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Command is an entry in the bot's menu.
type Command struct {
	Name        string `json:"command"`
	Description string `json:"description"`
}

var (
	commandName  = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)
	languageCode = regexp.MustCompile(`^([a-z]{2})?$`)
)

func (s *Server) setMyCommands(req request) (any, *Failure) {
	var menu []Command
	switch {
	case json.Unmarshal([]byte(req.Get("commands")), &menu) != nil:
		return nil, badRequest("can't parse commands JSON object")
	case len(menu) > 100:
		return nil, badRequest("BOT_COMMANDS_TOO_MUCH")
	case !languageCode.MatchString(req.Get("language_code")):
		return nil, badRequest("invalid language code specified")
	}
	for _, c := range menu {
		if !commandName.MatchString(c.Name) {
			return nil, badRequest("BOT_COMMAND_INVALID")
		}
		if strings.TrimSpace(c.Description) == "" || utf8.RuneCountInString(c.Description) > 256 {
			return nil, badRequest("BOT_COMMAND_DESCRIPTION_INVALID")
		}
	}
	s.menus[req.Get("language_code")] = menu
	return true, nil
}

// Menu returns the commands set for a language. The fallback's code is empty.
func (s *Server) Menu(language string) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.menus[language]
}
