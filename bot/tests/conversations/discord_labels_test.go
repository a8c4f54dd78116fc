package conversations

import (
	"slices"
	"strings"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
	"mancalabot/render"
)

// tap keeps commands from the bot, and returns them.
func (s onDiscord) tap() <-chan chat.Event {
	said := make(chan chat.Event, 1)
	s.rig.Stop()
	s.rig.Intercept = func(ev chat.Event) bool {
		if ev.Kind == chat.MessageEvent {
			said <- ev
		}
		return ev.Kind != chat.MessageEvent
	}
	s.rig.Start()
	return said
}

// roomFor returns where an option has suggestions.
func (s onDiscord) roomFor(o chat.Option) *fakediscord.Channel {
	if o.Name == "friend" {
		return s.Room(private("aylin"))
	}
	return s.club
}

// offered returns all that an option suggests to a person. One answer has room for only 25.
func (s onDiscord) offered(who *fakediscord.User, c chat.Command, o chat.Option) (choices []fakediscord.Choice) {
	suggestions, room := o.Suggestions, s.roomFor(o)
	if o.Varies {
		answer := s.rig.Handle(chat.Event{
			Kind: chat.Completing, Text: "/" + c.Name, Focus: o.Name,
			Place: chat.Place{Chat: chat.Discord.Chat(room.ID)}, Private: room != s.club, From: chat.User{ID: chat.Discord.User(who.ID)},
		})
		suggestions = answer.Suggestions
	}
	for _, suggestion := range suggestions {
		found := who.Complete(room, c.Name, o.Name, suggestion.Value)
		i := slices.IndexFunc(found, func(choice fakediscord.Choice) bool { return choice.Value == suggestion.Value })
		if i < 0 {
			s.rig.T.Fatalf("/%s %s does not suggest %q to somebody who types it", c.Name, o.Name, suggestion.Value)
		}
		choices = append(choices, found[i])
	}
	return choices
}

func TestDiscordReadsEveryLabelAsItsValue(t *testing.T) {
	s := newDiscord(t)
	s.Play("bora: /challenge @aylin mangala\naylin presses Accept\nsee Aylin to move")
	said, aylin, labels := s.tap(), s.User("aylin"), 0
	for _, c := range bot.Commands() {
		for _, o := range c.Options {
			// The client lets no label through for a number, or for a closed list.
			if o.Kind != chat.Words || o.Closed || !o.Varies && len(o.Suggestions) == 0 {
				continue
			}
			var choices []fakediscord.Choice
			for _, v := range render.Voices() {
				aylin.Locale = v.Language()
				choices = append(choices, s.offered(aylin, c, o)...)
			}
			if len(choices) == 0 {
				t.Errorf("/%s %s suggests nothing here: set the scene so that it does", c.Name, o.Name)
			}
			// The locale stays as it is, so most labels are of another language than their sender's.
			for _, choice := range choices {
				aylin.Run(s.roomFor(o), c.Name, withRequired(c, fakediscord.Options{o.Name: choice.Name}))
				value := choice.Value.(string)
				if ev := <-said; ev.Options[o.Name] != value || !strings.Contains(ev.Text, value) {
					t.Errorf("/%s %s: the label %q arrives as %q, want %q", c.Name, o.Name, choice.Name, ev.Options[o.Name], value)
				}
				labels++
			}
		}
	}
	t.Log(labels, "labels")
}

func withRequired(c chat.Command, options fakediscord.Options) fakediscord.Options {
	for _, o := range c.Options {
		if o.Required && options[o.Name] == nil {
			options[o.Name] = "x"
		}
	}
	return options
}

func TestDiscordAnswersALabelAsItsValue(t *testing.T) {
	s := newDiscord(t)
	aylin := s.User("aylin")
	choice := aylin.Complete(s.club, "help", "command", "resign")[0]
	answer := func(given any) string {
		return s.Run("aylin", "club", "help", fakediscord.Options{"command": given}).WaitMessage().Text
	}
	if got, want := answer(choice.Name), answer(choice.Value); got != want {
		t.Errorf("%q gets:\n%s\nand %q gets:\n%s", choice.Name, got, choice.Value, want)
	}
}
