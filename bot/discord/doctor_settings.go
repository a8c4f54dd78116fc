package discord

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat/doctor"
)

// application is what the doctor reads of the developer portal's settings.
type application struct {
	ID, Name        string
	Bot             struct{ ID string }
	InteractionsURL string `json:"interactions_endpoint_url"`
	Policy          string `json:"privacy_policy_url"`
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

func (app application) interactionsURL() doctor.Finding {
	if app.InteractionsURL != "" {
		return doctor.Diverted("commands and presses", app.InteractionsURL, "Empty Interactions Endpoint URL at "+app.page("information"))
	}
	return doctor.Pass("none is set")
}

func (app application) serverInstall() doctor.Finding {
	advice := "Under Default Install Settings at " + app.page("installation") + ", give Guild Install "
	defaults := cmp.Or(app.Installs[guildInstall].Defaults, app.Defaults)
	switch {
	case !app.allows(guildInstall):
		return doctor.Fail("off, so no server can add the bot", "Tick Guild Install at "+app.page("installation"))
	case app.CodeGrant:
		return doctor.Fail("it needs a code grant, which this bot does not make", "Turn off Requires OAuth2 Code Grant at "+app.page("bot"))
	case defaults == nil:
		return doctor.Note("there are no default settings", "Add the bot to servers with "+inviteLink(app.ID))
	case !slices.Contains(defaults.Scopes, "bot"):
		return doctor.Fail("Add App lacks the bot scope, so it adds the commands without the bot",
			advice+"the scopes applications.commands and bot, and the permissions "+namesOf(neededPermissions))
	}
	lacking := slices.DeleteFunc(slices.Clone(neededPermissions), func(p permission) bool {
		return defaults.Permissions&(p|discordgo.PermissionAdministrator) != 0
	})
	found, remedy := "Add App does not ask for "+namesOf(lacking), advice+"what it lacks"
	switch {
	case len(lacking) == 0:
		return doctor.Pass("Add App asks for the bot scope and every permission needed")
	case slices.Equal(lacking, []permission{createThreads}):
		return doctor.Note(found+", so tournaments are played in DMs", remedy)
	}
	return doctor.Fail(found, remedy)
}

func namesOf(permissions []permission) string {
	names := make([]string, len(permissions))
	for i, p := range permissions {
		names[i] = permissionNames[p]
	}
	return strings.Join(names, ", ")
}

func (app application) userInstall() doctor.Finding {
	if !app.allows(userInstall) {
		return doctor.Note("off, so games are played only where the bot is a member",
			"To turn it on, tick User Install at "+app.page("installation")+", and restart the bot")
	}
	return doctor.Pass("on")
}

// policyLink can only be set in the portal.
func (app application) policyLink() doctor.Finding {
	if app.Policy == "" {
		return doctor.Note("none, and Discord requires one of a public app", "Fill in Privacy Policy URL at "+app.page("information"))
	}
	return doctor.Pass(app.Policy)
}
