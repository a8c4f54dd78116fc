package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat/doctor"
)

// registration compares the registered commands with those that this version registers.
func (d *examiner) registration(ctx context.Context, app application) doctor.Finding {
	var registered []json.RawMessage
	list := request{method: http.MethodGet, path: "applications/" + url.PathEscape(app.ID) + "/commands?with_localizations=true", bucket: "command list"}
	if err := d.rest.do(ctx, list, &registered); err != nil {
		return d.unanswered(err)
	}
	d.rememberIDs(registered) // so that the doctor's messages mention commands as a running bot's do
	found := differences(registered, d.definitions(true))
	if len(found) > 0 && !app.allows(userInstall) {
		found = differences(registered, d.definitions(false))
	}
	const remedy = "Start or restart this version's mancalabot serve, which registers them and logs any refusal"
	switch {
	case len(found) == 0:
		return doctor.Pass(fmt.Sprintf("all %d are registered and up to date", len(registered)))
	case len(registered) == 0:
		return doctor.Fail("none is registered", remedy)
	}
	return doctor.Fail(strings.Join(found, "; "), remedy)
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
