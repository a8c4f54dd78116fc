package fakediscord

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"unicode/utf8"
)

// Application is how the developer portal's settings depart from those that the bot
// needs. It changes only what the server reports.
type Application struct {
	InteractionsURL               string
	NoGuildInstall, NoUserInstall bool
	// NoDefaults is an application without Discord's own install link.
	NoDefaults bool
	// NoBotScope and Lacking are what Default Install Settings leave out.
	NoBotScope bool
	Lacking    Permission
	CodeGrant  bool
	NoPolicy   bool
}

// Configure replaces the application's settings.
func (s *Server) Configure(app Application) {
	defer s.lock()()
	s.application = app
}

// SetCommands replaces the registered commands, as another program would.
func (s *Server) SetCommands(commands []Command) {
	defer s.lock()()
	s.commands = commands
}

func (s *Server) getApplication(*call) (any, *refusal) {
	app, installs := s.application, object{}
	install := func(scopes []string, permissions Permission) object {
		if app.NoDefaults {
			return object{}
		}
		return object{"oauth2_install_params": object{"scopes": scopes, "permissions": strconv.FormatInt(int64(permissions), 10)}}
	}
	commandsOnly := install([]string{"applications.commands"}, 0)
	switch {
	case app.NoGuildInstall:
	case app.NoBotScope:
		installs["0"] = commandsOnly
	default:
		installs["0"] = install([]string{"applications.commands", "bot"}, allPermissions&^app.Lacking)
	}
	if !app.NoUserInstall {
		installs["1"] = commandsOnly
	}
	reply := object{
		"id": AppID, "name": "Mancala", "bot": s.users[BotID].json(), "bot_require_code_grant": app.CodeGrant,
		"integration_types_config": installs, "interactions_endpoint_url": nil,
	}
	if !app.NoPolicy {
		reply["privacy_policy_url"] = "https://example.org/privacy"
	}
	if app.InteractionsURL != "" {
		reply["interactions_endpoint_url"] = app.InteractionsURL
	}
	return reply, nil
}

// Description is the application's, as the bot has set it.
type Description struct {
	Default       string
	Localizations map[string]string
}

// Description returns the zero one until the bot has set any.
func (s *Server) Description() Description {
	defer s.lock()()
	return s.description
}

func (s *Server) editApplication(c *call) (any, *refusal) {
	const maxDescription = 400
	var body struct{ Description Description }
	if err := json.Unmarshal(c.json, &body); err != nil {
		return nil, invalid("%v", err)
	}
	for _, text := range append(slices.Collect(maps.Values(body.Description.Localizations)), body.Description.Default) {
		if utf8.RuneCountInString(text) > maxDescription {
			return nil, invalid("a description has more than %d characters", maxDescription)
		}
	}
	s.description = body.Description
	return s.getApplication(c)
}

func (s *Server) getCommands(c *call) (any, *refusal) {
	if c.PathValue("application_id") != AppID {
		return nil, &refusal{http.StatusForbidden, 20012, "You are not authorized to perform this action on this application"}
	}
	commands := append([]Command{}, s.commands...)
	if c.URL.Query().Get("with_localizations") != "true" {
		commands = untranslated(commands)
	}
	return commands, nil
}

func untranslated(commands []Command) []Command {
	commands = slices.Clone(commands)
	for i := range commands {
		c := &commands[i]
		c.Names, c.Translations, c.Options, c.Choices = nil, nil, untranslated(c.Options), slices.Clone(c.Choices)
		for j := range c.Choices {
			c.Choices[j].Names = nil
		}
	}
	return commands
}
