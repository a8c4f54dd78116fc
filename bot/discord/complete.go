package discord

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
)

const maxChoices = 25

// choice is a value offered for an option.
type choice struct {
	Name         string            `json:"name"`
	Translations map[string]string `json:"name_localizations,omitempty"`
	// Value has the option's type: a string, or for a game's number an integer.
	Value any `json:"value"`
}

func newChoice(o chat.Option, s chat.Suggestion, lang string) choice {
	c := choice{Name: chat.Cut(cmp.Or(s.Label[lang], s.Label[chat.Fallback], s.Value), maxDescription), Value: s.Value}
	if o.Kind == chat.GameNumber {
		c.Value = json.Number(s.Value)
	}
	return c
}

// complete answers somebody who is typing into an option, with the suggestions that resemble it.
func (b *inbox) complete(r *reply) error {
	b.readLabels(r)
	var option chat.Option
	for _, o := range r.command.Options {
		if r.in.option(o.Name).Focused {
			option = o
		}
	}
	choices, typed := []choice{}, spelling.Words(r.in.option(option.Name).text())
	for _, s := range b.suggestionsFor(r, option) {
		if c := newChoice(option, s, language(r.in.Locale)); len(choices) < maxChoices && resembles(typed, spelling.Words(c.Name+" "+s.Value)) {
			choices = append(choices, c)
		}
	}
	data := map[string][]choice{"choices": choices}
	return r.respond(b.ctx, answered, callback{discordgo.InteractionApplicationCommandAutocompleteResult, data}, nil, nil)
}

// suggestionsFor returns an option's suggestions, and asks the core for those that vary.
func (b *inbox) suggestionsFor(r *reply, o chat.Option) []chat.Suggestion {
	if !o.Varies {
		return o.Suggestions
	}
	ev := r.in.event(r.self, r.command)
	ev.Kind, ev.Focus = chat.Completing, o.Name
	answer, err := b.handle(ev, answerWithin)
	b.logFailure(err)
	return answer.Suggestions
}

// readLabels gives each option that holds a suggestion's label that suggestion's value. Discord's client
// sends the label after a paste or a change of channel. An option's suggestions may depend on those before it.
func (b *inbox) readLabels(r *reply) {
	for _, o := range r.command.Options {
		given := r.in.option(o.Name)
		if o.Kind != chat.Words || given.Focused || given.text() == "" {
			continue
		}
		if value, ok := valueOf(given.text(), b.suggestionsFor(r, o)); ok {
			r.in.setOption(o.Name, value)
		}
	}
}

// valueOf returns the value of the suggestion that has a label, in any language. A value is never taken for a label.
func valueOf(label string, suggestions []chat.Suggestion) (value string, ok bool) {
	shownAs := func(whole string) bool { return strings.TrimSpace(chat.Cut(whole, maxDescription)) == label }
	for _, s := range suggestions {
		if s.Value == label {
			return "", false
		}
		if !ok && slices.ContainsFunc(slices.AppendSeq(slices.Clone(s.Aliases), maps.Values(s.Label)), shownAs) {
			value, ok = s.Value, true
		}
	}
	return value, ok
}

// resembles reports whether each typed word is part of one of words or, if it
// has four letters or more, is one slip away from the start of one.
func resembles(typed, words []string) bool {
	for _, t := range typed {
		long := len([]rune(t)) >= 4
		if !slices.ContainsFunc(words, func(w string) bool { return strings.Contains(w, t) || long && spelling.StartsNear(w, t) }) {
			return false
		}
	}
	return true
}
