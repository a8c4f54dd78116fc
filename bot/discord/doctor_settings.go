package discord

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

// application is what the doctor reads of the developer portal's settings.
type application struct {
	ID, Name        string
	Bot             struct{ ID string }
	InteractionsURL string `json:"interactions_endpoint_url"`
	CodeGrant       bool   `json:"bot_require_code_grant"`
	// Defaults is the older form of the defaults in Installs[guildInstall].
	Defaults *installDefaults `json:"install_params"`
	Installs map[installation]struct {
		Defaults *installDefaults `json:"oauth2_install_params"`
	} `json:"integration_types_config"`
}

// installDefaults are what Discord's own Add App button asks for.
type installDefaults struct {
	Scopes      []string
	Permissions permission `json:"permissions,string"`
}

func (app application) allows(kind installation) bool {
	_, ok := app.Installs[kind]
	return ok || kind == guildInstall && len(app.Installs) == 0
}

func (app application) page(name string) string {
	return "https://discord.com/developers/applications/" + app.ID + "/" + name
}

func (app application) interactionsURL() chat.Check {
	c := chat.Check{Name: "interactions URL", Found: "none is set"}
	if app.InteractionsURL != "" {
		// The rest of the address may be a secret.
		host := "another address"
		if u, err := url.Parse(app.InteractionsURL); err == nil {
			host = cmp.Or(u.Host, host)
		}
		c.Verdict, c.Found = chat.Failed, "commands and presses go to "+host+", so none reach this bot"
		c.Remedy = "Empty Interactions Endpoint URL at " + app.page("information")
	}
	return c
}

func (app application) serverInstall() chat.Check {
	c := chat.Check{Name: "server install", Verdict: chat.Failed}
	advice := "Under Default Install Settings at " + app.page("installation") + ", give Guild Install "
	everything := advice + "the scopes applications.commands and bot, and the permissions " + namesOf(neededPermissions)
	switch defaults := cmp.Or(app.Installs[guildInstall].Defaults, app.Defaults); {
	case !app.allows(guildInstall):
		c.Found, c.Remedy = "off, so no server can add the bot", "Tick Guild Install at "+app.page("installation")
	case app.CodeGrant:
		c.Found, c.Remedy = "it needs a code grant, which this bot does not make", "Turn off Requires OAuth2 Code Grant at "+app.page("bot")
	case defaults == nil:
		c.Verdict, c.Found, c.Remedy = chat.Noted, "there are no default settings", "Add the bot to servers with "+inviteLink(app.ID)
	case !slices.Contains(defaults.Scopes, "bot"):
		c.Found, c.Remedy = "Add App lacks the bot scope, so it adds the commands without the bot", everything
	default:
		lacking := slices.DeleteFunc(slices.Clone(neededPermissions), func(p permission) bool {
			return defaults.Permissions&(p|discordgo.PermissionAdministrator) != 0
		})
		if len(lacking) == 0 {
			return chat.Check{Name: c.Name, Found: "Add App asks for the bot scope and every permission needed"}
		}
		c.Found, c.Remedy = "Add App does not ask for "+namesOf(lacking), advice+"what it lacks"
		if slices.Equal(lacking, []permission{createThreads}) {
			c.Verdict, c.Found = chat.Noted, c.Found+", so tournaments are played in DMs"
		}
	}
	return c
}

func namesOf(permissions []permission) string {
	names := make([]string, len(permissions))
	for i, p := range permissions {
		names[i] = permissionNames[p]
	}
	return strings.Join(names, ", ")
}

func (app application) userInstall() chat.Check {
	c := chat.Check{Name: "user install", Found: "on"}
	if !app.allows(userInstall) {
		c.Verdict, c.Found = chat.Noted, "off, so games are played only where the bot is a member"
		c.Remedy = "To turn it on, tick User Install at " + app.page("installation") + ", and restart the bot"
	}
	return c
}
