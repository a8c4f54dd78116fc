package faketelegram

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Command is an entry in the bot's menu.
type Command struct {
	Name        string `json:"command"`
	Description string `json:"description"`
}

// Scope says who sees a menu.
type Scope string

// The scopes that name no chat.
const (
	DefaultScope Scope = "default"
	PrivateScope Scope = "all_private_chats"
	GroupScope   Scope = "all_group_chats"
	AdminScope   Scope = "all_chat_administrators"
)

type menuKey struct {
	scope    Scope
	language string
}

// Profile is how the bot describes itself in one language.
type Profile struct{ Description, Short string }

var (
	commandName  = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)
	languageCode = regexp.MustCompile(`^([a-z]{2})?$`)
)

func menuKeyOf(req request) (menuKey, *Failure) {
	scope := struct{ Type Scope }{DefaultScope}
	switch {
	case req.Has("scope") && json.Unmarshal([]byte(req.Get("scope")), &scope) != nil,
		!slices.Contains([]Scope{DefaultScope, PrivateScope, GroupScope, AdminScope}, scope.Type):
		return menuKey{}, badRequest("can't parse BotCommandScope")
	case !languageCode.MatchString(req.Get("language_code")):
		return menuKey{}, badRequest("invalid language code specified")
	}
	return menuKey{scope.Type, req.Get("language_code")}, nil
}

func (s *Server) setMyCommands(req request) (any, *Failure) {
	var menu []Command
	key, refusal := menuKeyOf(req)
	switch {
	case refusal != nil:
		return nil, refusal
	case json.Unmarshal([]byte(req.Get("commands")), &menu) != nil:
		return nil, badRequest("can't parse commands JSON object")
	case len(menu) > 100:
		return nil, badRequest("BOT_COMMANDS_TOO_MUCH")
	}
	for _, c := range menu {
		if !commandName.MatchString(c.Name) {
			return nil, badRequest("BOT_COMMAND_INVALID")
		}
		if strings.TrimSpace(c.Description) == "" || utf8.RuneCountInString(c.Description) > 256 {
			return nil, badRequest("BOT_COMMAND_DESCRIPTION_INVALID")
		}
	}
	s.menus[key] = menu
	return true, nil
}

func (s *Server) deleteMyCommands(req request) (any, *Failure) {
	key, refusal := menuKeyOf(req)
	if refusal != nil {
		return nil, refusal
	}
	delete(s.menus, key)
	return true, nil
}

// Menu returns the commands set for a scope and a language. The fallback's code is empty.
func (s *Server) Menu(scope Scope, language string) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.menus[menuKey{scope, language}]
}

func (s *Server) setMyDescription(req request) (any, *Failure) {
	p := s.profiles[req.Get("language_code")]
	p.Description = req.Get("description")
	return s.setProfile(req.Get("language_code"), p)
}

func (s *Server) setMyShortDescription(req request) (any, *Failure) {
	p := s.profiles[req.Get("language_code")]
	p.Short = req.Get("short_description")
	return s.setProfile(req.Get("language_code"), p)
}

func (s *Server) setProfile(language string, p Profile) (any, *Failure) {
	switch {
	case !languageCode.MatchString(language):
		return nil, badRequest("invalid language code specified")
	case units(p.Description) > 512:
		return nil, badRequest("BOT_DESC_INVALID")
	case units(p.Short) > 120:
		return nil, badRequest("BOT_SHARETEXT_INVALID")
	}
	s.profiles[language] = p
	return true, nil
}

// Profile returns the descriptions set for a language. The fallback's code is empty.
func (s *Server) Profile(language string) Profile {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.profiles[language]
}
