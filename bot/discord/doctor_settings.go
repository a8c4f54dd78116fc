package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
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
	needed := []permission{viewChannel, sendMessages, sendInThreads, attachFiles, createThreads}
	advice := "Under Default Install Settings at " + app.page("installation") + ", give Guild Install "
	everything := advice + "the scopes applications.commands and bot, and the permissions " + namesOf(needed)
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
		lacking := slices.DeleteFunc(needed, func(p permission) bool {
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

// commands compares the registered commands with those that this version registers.
func (d *Doctor) commands(ctx context.Context, app application) chat.Check {
	c := chat.Check{Name: "commands"}
	var registered []json.RawMessage
	list := request{method: http.MethodGet, path: "applications/" + url.PathEscape(app.ID) + "/commands?with_localizations=true", bucket: "command list"}
	if err := d.adapter.rest.do(ctx, list, &registered); err != nil {
		return d.unanswered(c.Name, err)
	}
	d.adapter.commandIDs.Store(idsOf(registered))
	found := differences(registered, d.adapter.definitions(true))
	if len(found) > 0 && !app.allows(userInstall) {
		found = differences(registered, d.adapter.definitions(false))
	}
	switch {
	case len(found) == 0:
		c.Found = fmt.Sprintf("all %d are registered and up to date", len(registered))
		return c
	case len(registered) == 0:
		c.Found = "none is registered"
	default:
		c.Found = strings.Join(found, "; ")
	}
	c.Verdict, c.Remedy = chat.Failed, "Start or restart this version's mancalabot serve, which registers them and logs any refusal"
	return c
}

// idsOf lets the doctor's messages mention commands as a running bot's do.
func idsOf(registered []json.RawMessage) *commandIDs {
	ids := commandIDs{}
	for _, raw := range registered {
		var c struct{ ID, Name string }
		if json.Unmarshal(raw, &c) == nil {
			ids["/"+c.Name] = c.ID
		}
	}
	return &ids
}

// differences names the commands that are missing, out of date or not wanted.
func differences(registered []json.RawMessage, wanted []definition) (found []string) {
	got := map[string]string{}
	for _, raw := range registered {
		var d definition
		// Another program's command may have fields of other types, and then differs.
		_ = json.Unmarshal(raw, &d)
		got[d.label()] = d.canonical()
	}
	var missing, outdated []string
	for _, d := range wanted {
		if form, ok := got[d.label()]; !ok {
			missing = append(missing, d.label())
		} else if form != d.canonical() {
			outdated = append(outdated, d.label())
		}
		delete(got, d.label())
	}
	add := func(what string, labels []string) {
		const most = 5
		if len(labels) > most {
			labels = append(labels[:most], fmt.Sprintf("and %d more", len(labels)-most))
		}
		if len(labels) > 0 {
			found = append(found, what+": "+strings.Join(labels, ", "))
		}
	}
	add("missing", missing)
	add("out of date", outdated)
	add("not this bot's", slices.Sorted(maps.Keys(got)))
	return found
}

// label is a command as people see it.
func (d definition) label() string {
	if d.Type == int(discordgo.ChatApplicationCommand) {
		return "/" + d.Name
	}
	return `"` + d.Name + `"`
}

// canonical is the same for two definitions that differ only in empty fields and the order of sets.
func (d definition) canonical() string {
	d.Contexts, d.Installs = slices.Sorted(slices.Values(d.Contexts)), slices.Sorted(slices.Values(d.Installs))
	form, _ := json.Marshal(d) // it holds only strings and numbers
	return string(form)
}
