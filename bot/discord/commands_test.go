package discord

import (
	"net/http"
	"strings"
	"testing"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
)

func TestAutocomplete(t *testing.T) {
	r := newRig(t).start(echo)
	r.aylin.Locale = "tr"
	mangala, round := fake.Choice{Name: "Mangala", Value: "mangala"}, fake.Choice{Name: "Lamlameta, kısa", Value: "lamlameta round"}
	for typed, want := range map[string][]fake.Choice{
		"": {mangala, round}, " MAN": {mangala}, "mancala": {mangala}, "round, lam": {round}, "KİSA": {round}, "chess": {},
	} {
		equal(t, r.aylin.Complete(r.general, "challenge", "game", typed), want)
	}
}

func TestCommandsAreOfferedToServersIfUsersAreRefused(t *testing.T) {
	r := newRig(t)
	r.Fail(fake.Failure{Route: fake.PutCommands, Status: http.StatusBadRequest, Code: 50035})
	r.start(echo)
	c := r.Commands()[0]
	equal(t, [][]int{c.Contexts, c.Installs}, [][]int{{0, 1}, {0}})
	r.log.waitFor(t, "Tick User Install")
}

func TestRefusedOptionIsNamed(t *testing.T) {
	r := newRig(t)
	r.Fail(fake.Failure{Route: fake.PutCommands, Status: http.StatusBadRequest, Times: 2, Body: `{"code": 50035, "errors": {
		"1": {"options": {"3": {"description": {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "quoted words"}]}}}},
		"_errors": [{"code": "APPLICATION_COMMAND_TOO_LARGE"}]}}`})
	r.adapter.register(t.Context(), fake.AppID)
	for phrase, want := range map[string]bool{
		"(1.options.3.description: BASE_TYPE_BAD_LENGTH; body: APPLICATION_COMMAND_TOO_LARGE)": true, "commands=[/challenge]": true,
		"User Install": false, "quoted words": false,
	} {
		if strings.Contains(r.log.String(), phrase) != want {
			t.Errorf("want %q in the log: %v\n%s", phrase, want, &r.log)
		}
	}
}

func TestRefusedRegistrationIsNotRepeated(t *testing.T) {
	// A bad body is sent once more, without the user install.
	for status, calls := range map[int]int{http.StatusBadRequest: 2, http.StatusForbidden: 1, http.StatusNotFound: 1} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			r := newRig(t)
			r.Fail(fake.Failure{Route: fake.PutCommands, Status: status, Times: 5})
			r.adapter.register(t.Context(), fake.AppID)
			equal(t, len(r.Requests(fake.PutCommands)), calls)
			equal(t, strings.Contains(r.log.String(), "level=ERROR"), true)
		})
	}
}

func TestOptionsAreRegisteredByKind(t *testing.T) {
	r := newRig(t)
	r.adapter.register(t.Context(), fake.AppID)
	style, hole := r.Commands()[2].Options[0], r.Commands()[3].Options[0]
	equal(t, style.Choices, []fake.Choice{{Name: "Picture", Names: map[string]string{"tr": "Resim"}, Value: "picture"}})
	equal(t, []bool{style.Required, style.Autocomplete, hole.Required, hole.Autocomplete}, []bool{false, false, true, true})
}

func TestCommandsAreClickableWhileTheyFit(t *testing.T) {
	r := newRig(t)
	r.adapter.register(t.Context(), fake.AppID)
	text := chat.Text{{Kind: chat.Slash, Text: "/board"}, {Text: " or "}, {Kind: chat.Slash, Text: "/gone"}}
	r.send(r.adapter, chat.Message{Text: text})
	equal(t, []string{r.newest().Content, r.newest().Text}, []string{"</board:" + r.Commands()[0].ID + "> or /gone", "/board or /gone"})

	text = append(text, chat.Span{Text: strings.Repeat(".", maxContent-len(text.String()))})
	r.send(r.adapter, chat.Message{Text: text})
	equal(t, r.newest().Content, text.String())
}
