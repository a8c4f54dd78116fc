package action

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/play"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// suggest answers a [chat.Completing] event.
func (d *Dispatcher) suggest(ev chat.Event) (found []chat.Suggestion) {
	if utf8.RuneCountInString(ev.Text) > maxMessage {
		return nil
	}
	line := typed.ParseLine(ev.Text)
	c, _ := d.Registry.Command(line.Command)
	i := slices.IndexFunc(c.Options, func(o Option) bool { return o.Name == ev.Focus && o.SuggestFor != nil })
	if i < 0 || len(line.Args.Words) > MaxWords {
		return nil
	}
	err := d.Games.View(func(tx *play.Tx) error {
		r := d.newRequest(ev)
		r.Tx = tx
		r.SetChat(tx.Chat(ev.Chat))
		_, others := c.named(ev.Options).Cut(ev.Focus)
		suggest := func() []chat.Suggestion { return c.Options[i].SuggestFor(r, others.Clone()) }
		if found = suggest(); mayBeForeignLabel(ev.Options[ev.Focus], found) {
			addAliases(r, found, suggest)
		}
		return nil
	})
	if err != nil {
		d.Log.Warn("cannot suggest values", "command", c.Name, "err", err)
	}
	return found
}

// mayBeForeignLabel reports whether an option holds something that is no value or label of the suggestions.
func mayBeForeignLabel(given string, found []chat.Suggestion) bool {
	isGiven := func(s chat.Suggestion) bool { return s.Value == given || s.Label[chat.Fallback] == given }
	return given != "" && !slices.ContainsFunc(found, isGiven)
}

// addAliases gives suggestions their labels in the other languages. It calls suggest once for each, in that voice.
func addAliases(r *Request, found []chat.Suggestion, suggest func() []chat.Suggestion) {
	own := r.Voice.Language()
	for _, r.Voice = range render.Voices() {
		if r.Voice.Language() == own {
			continue
		}
		for _, other := range suggest() {
			if i := slices.IndexFunc(found, func(s chat.Suggestion) bool { return s.Value == other.Value }); i >= 0 {
				found[i].Aliases = append(found[i].Aliases, other.Label[chat.Fallback])
			}
		}
	}
}

// named returns the arguments that were given by name, in the order of the command's options.
func (c Command) named(given map[string]string) typed.Args {
	var fields []typed.Field
	for _, o := range c.Options {
		if text := given[o.Name]; text != "" {
			fields = append(fields, typed.Field{Name: o.Name, Text: text})
		}
	}
	return typed.Named(fields)
}

// Suggestion returns one whose label is already in the asker's language.
func Suggestion(label, value string) chat.Suggestion {
	return chat.Suggestion{Label: chat.Localized{chat.Fallback: label}, Value: value}
}

// SuggestHoles offers a game's legal moves.
func SuggestHoles(g engine.Game) (all []chat.Suggestion) {
	for hole := range g.Ruleset().Moves(g.Position()).All() {
		if column, ok := hole.Column(); ok {
			all = append(all, Suggestion(render.HoleLabel(g.Ruleset(), g.Position(), column), hole.String()))
		}
	}
	return all
}

func suggestOwnHoles(r *Request, args typed.Args) []chat.Suggestion {
	g, err := r.Pick("", args, "refuse.no_game", r.MyTurn)
	if err != nil || g.CanMove(r.Who) != nil {
		return nil
	}
	return SuggestHoles(g.Game)
}

func suggestOwnGames(r *Request, _ typed.Args) (all []chat.Suggestion) {
	for _, g := range Keep(r.GamesHere(), Either(r.Mine, r.MayAccept)) {
		all = append(all, Suggestion(r.Voice.Listing(g.Match, r.Who).String(), fmt.Sprint(g.ID)))
	}
	return all
}
