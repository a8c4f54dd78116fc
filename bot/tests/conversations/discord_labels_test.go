package conversations

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
	"mancalabot/render"
)

// commandTap passes on only the events that ask for suggestions, and keeps the others.
type commandTap struct {
	core chat.Handler
	said chan chat.Event
}

func (tap commandTap) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	if ev.Kind == chat.Completing {
		return tap.core.Handle(ctx, ev)
	}
	tap.said <- ev
	return chat.Answer{}, nil
}

// tap replaces the stage's adapter with one whose commands change nothing.
func (s *discordStage) tap() <-chan chat.Event {
	s.hangUp()
	s.server.Drop()
	tap := commandTap{s.Bot, make(chan chat.Event, 1)}
	ctx, cancel := context.WithCancel(s.t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		if err := s.newAdapter().Run(ctx, tap); err != nil {
			s.t.Error(err)
		}
	})
	s.hangUp = func() { cancel(); running.Wait() }
	s.server.WaitReady()
	return tap.said
}

// offered returns all that an option suggests to a person. One answer has room for only 25.
func (s *discordStage) offered(who *fakediscord.User, c chat.Command, o chat.Option) (choices []fakediscord.Choice) {
	suggestions := o.Suggestions
	if o.Varies {
		answer, _ := s.Bot.Handle(s.t.Context(), chat.Event{
			Kind: chat.Completing, Text: "/" + c.Name, Focus: o.Name,
			Place: chat.Place{Chat: chat.Discord.Chat(s.channel.ID)}, From: chat.User{ID: chat.Discord.User(who.ID)},
		})
		suggestions = answer.Suggestions
	}
	for _, suggestion := range suggestions {
		found := who.Complete(s.channel, c.Name, o.Name, suggestion.Value)
		i := slices.IndexFunc(found, func(choice fakediscord.Choice) bool { return choice.Value == suggestion.Value })
		if i < 0 {
			s.t.Fatalf("/%s %s does not suggest %q to somebody who types it", c.Name, o.Name, suggestion.Value)
		}
		choices = append(choices, found[i])
	}
	return choices
}

func TestDiscordReadsEveryLabelAsItsValue(t *testing.T) {
	s := newDiscordStage(t)
	_, play := converse(t, s)
	play("bora: /challenge @aylin mangala\naylin presses Accept\nsee Aylin to move")
	said, aylin, labels := s.tap(), s.server.User("aylin"), 0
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
				aylin.Run(s.channel, c.Name, withRequired(c, fakediscord.Options{o.Name: choice.Name}))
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
	t.Parallel()
	s := newDiscordStage(t)
	aylin := s.server.User("aylin")
	choice := aylin.Complete(s.channel, "help", "command", "resign")[0]
	answer := func(given any) string {
		return s.run("aylin", "club", "help", fakediscord.Options{"command": given}).WaitMessage().Text
	}
	if got, want := answer(choice.Name), answer(choice.Value); got != want {
		t.Errorf("%q gets:\n%s\nand %q gets:\n%s", choice.Name, got, choice.Value, want)
	}
}
