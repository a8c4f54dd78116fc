package settings

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// preference names one of a person's own settings, worded under habit.<name>.
type preference string

const (
	prefQuiet   preference = "quiet"
	prefAway    preference = "away"
	prefAuto    preference = "auto"
	prefTips    preference = "tips"
	prefPhrases preference = "phrases"
	// prefWords is also the name of a chat's style, so it is typed "my words".
	prefWords preference = "words"
	// noPreference is the result for words that name none.
	noPreference preference = ""
)

var (
	// switches are the preferences that are on or off.
	switches       = []preference{"confirm", prefAuto, prefWords, prefTips, "mute", "alerts", prefPhrases}
	allPreferences = append(slices.Clip(switches), prefQuiet, prefAway)
)

// field returns a switch's place among a person's preferences, or nil.
func (pref preference) field(prefs *match.Preferences) *bool {
	return map[preference]*bool{
		"confirm": &prefs.Confirm, prefAuto: &prefs.Auto, prefWords: &prefs.Words, prefTips: &prefs.NoTips,
		"mute": &prefs.Mute, "alerts": &prefs.Alerts, prefPhrases: &prefs.NoSayings,
	}[pref]
}

// startsOn reports whether a switch is on by default. Its field is then set while it is off.
func (pref preference) startsOn() bool { return pref == prefTips || pref == prefPhrases }

// isOn reports whether pref is a switch, and is on.
func (pref preference) isOn(prefs match.Preferences) bool {
	set := pref.field(&prefs)
	return set != nil && *set != pref.startsOn()
}

// findPreference returns the preference that is named first, its word, and the words besides that and "my".
func findPreference(args typed.Args) (pref preference, word string, rest typed.Args) {
	args.Words = settingNames().Replace(args.Words)
	rest, _ = args.TakeAny("input.own")
	if named, _ := rest.TakeAny("input.on", "input.off"); len(named.Words) > 0 {
		word = named.Words[0]
		for _, pref := range allPreferences {
			if typed.Resembles(strings.TrimPrefix(word, "un"), string(pref)) {
				rest, _ = rest.Take(word)
				return pref, word, rest
			}
		}
	}
	return noPreference, word, rest
}

// isPreference reports whether the words of /settings are about the asker, and not the chat.
func isPreference(args typed.Args) bool {
	_, own := args.TakeAny("input.own")
	_, switched := args.TakeAny("input.on", "input.off")
	pref, _, _ := findPreference(args)
	return own || pref != noPreference && (pref != prefWords || switched)
}

func setPreference(r *action.Request, args typed.Args) error {
	pref, word, others := findPreference(args)
	rest, state, err := others.OneOf("input.on", "input.off")
	negated := strings.HasPrefix(word, "un")
	off := state == "input.off" || negated
	switch {
	case !r.FromPerson():
		return r.Refuse("refuse.anonymous")
	case pref == noPreference && len(others.Words) == 0:
		return showPreferences(r)
	case pref == noPreference:
		return r.Refuse("refuse.unknown_habit", render.Quoted("Word", cmp.Or(word, others.Words[0])))
	case err != nil:
		return err
	case negated && state != "" && len(rest.Words) == 0:
		return typed.Clash{word, others.Words[0]}
	case pref == prefQuiet:
		return setQuiet(r, rest, off)
	case pref == prefAway:
		return awayCommand(r, rest, off)
	}
	if rest, _ = rest.TakeAny("input.fillers"); len(rest.Words) > 0 {
		return r.Refuse("refuse.on_or_off", render.Quoted("Word", rest.Words[0]), render.Word("Habit", strings.ToLower(r.Voice.Label(pref.key("name")))))
	}
	if err := setSwitch(r, pref, !off); err != nil {
		return err
	}
	r.ReplyEphemeral(effect(r, pref, r.Tx.Preferences(r.Who.ID)))
	return nil
}

// setQuiet reads the hours from the text as it was typed. Its words are those that nothing has read yet.
func setQuiet(r *action.Request, args typed.Args, off bool) error {
	prefs := r.Tx.Preferences(r.Who.ID)
	hours, before, err := typed.Hours(args.Raw)
	stray := strayWords(args, spelling.Words(before), "input.quiet_fillers")
	switch {
	case off != errors.Is(err, typed.ErrHours):
		return r.Refuse("refuse.bad_hours")
	case len(stray) > 0:
		return r.RefuseStray(stray...)
	case off:
	case errors.Is(err, typed.ErrZone) && hours.Zone == "" && prefs.Quiet.Zone != "":
		hours.Zone = prefs.Quiet.Zone
	case errors.Is(err, typed.ErrZone) && hours.Zone == "":
		return r.Refuse("refuse.no_zone")
	case err != nil:
		return r.Refuse("refuse.unknown_zone", render.Quoted("Word", hours.Zone))
	}
	prefs.Quiet = hours
	r.Tx.SavePreferences(r.Who.ID, prefs)
	r.ReplyEphemeral(effect(r, prefQuiet, prefs))
	return nil
}

// strayWords returns the words in left that are no fillers, and that nothing has yet taken out of args.
func strayWords(args typed.Args, left []string, fillers ...render.Key) []string {
	args, _ = args.TakeAny(append(fillers, "input.fillers")...)
	return slices.DeleteFunc(left, func(word string) bool { return !slices.Contains(args.Words, word) })
}

// setSwitch changes one of the asker's settings, and lets it take effect in their games here.
func setSwitch(r *action.Request, pref preference, on bool) error {
	prefs := r.Tx.Preferences(r.Who.ID)
	*pref.field(&prefs) = on != pref.startsOn()
	r.Tx.SavePreferences(r.Who.ID, prefs)
	r.Tx.TrackMutedHandle(r.Who)
	if prefs.Alerts {
		// They may have opened their private messages since the last try.
		r.Tx.Unpark(r.Event.From.ID.Direct())
	}
	for _, g := range action.Keep(r.GamesHere(), r.Playing, r.Here) {
		switch {
		case pref == prefAuto && r.MyTurn(g):
			if _, err := r.Tx.RunFollowUps(g); err != nil {
				return err
			}
		case pref == prefWords && r.MyTurn(g), pref == prefTips && r.Tx.IsFirstOfKind(g.Match, r.Who.ID):
			r.Tx.ShowGame(r.Event.Chat, g.ID, store.Edit)
		}
	}
	return nil
}

func hideTipsButton(r *action.Request, _ press.Data) error {
	r.Answer(r.Voice.Say(prefTips.key("off")))
	return setSwitch(r, prefTips, false)
}

// switchButton is told the value to set, so that a doubled press does not undo itself.
func switchButton(r *action.Request, d press.Data) error {
	name, value, _ := strings.Cut(d.Arg, "=")
	if !slices.Contains(switches, preference(name)) || value != "on" && value != "off" {
		return r.RefuseButton()
	}
	if err := setSwitch(r, preference(name), value == "on"); err != nil {
		return err
	}
	r.Replace(preferencesPanel(r))
	return nil
}

func showPreferences(r *action.Request) error {
	r.ReplyPrivate(preferencesPanel(r), startlink.Link{Kind: startlink.Settings})
	return nil
}

func preferencesPanel(r *action.Request) chat.Message {
	prefs := r.Tx.Preferences(r.Who.ID)
	lines := []chat.Text{r.Voice.Say("habits.title")}
	var row []chat.Button
	for _, pref := range switches {
		on, next := pref.isOn(prefs), "=on"
		if on {
			next = "=off"
		}
		lines = append(lines, preferenceLine(r, pref, prefs))
		row = append(row, press.Button(boards.Ticked(r.Voice.Label(pref.key("name")), on), verbSwitch, string(pref)+next))
	}
	text := render.Join("\n", append(lines, preferenceLine(r, prefQuiet, prefs), preferenceLine(r, prefAway, prefs))...)
	row = append(row, press.Button(boards.Ticked(r.Voice.Label(prefAway.key("name")), prefs.Away.Covers(r.Now)), verbAway, ""))
	return chat.Message{
		Text: render.Join("\n\n", text, r.Voice.Say("habits.footer")), Buttons: boards.Rows(row, 3), Private: true,
	}
}

func (pref preference) key(part string) render.Key {
	return render.Key("habit." + string(pref) + "." + part)
}

// effect says what a setting does as it now stands.
func effect(r *action.Request, pref preference, prefs match.Preferences) chat.Text {
	switch {
	case pref == prefQuiet && !prefs.Quiet.IsZero():
		return r.Voice.Say(pref.key("on"), render.Word("Hours", render.Hours(prefs.Quiet)))
	case pref == prefAway && prefs.Away.Covers(r.Now):
		return r.Voice.Say(pref.key("on"), r.Voice.Moment("Until", prefs.Away.Until))
	case pref.isOn(prefs):
		return r.Voice.Say(pref.key("on"))
	}
	return r.Voice.Say(pref.key("off"))
}

// preferenceLine puts the name of a setting's button before its effect.
func preferenceLine(r *action.Request, pref preference, prefs match.Preferences) chat.Text {
	return r.Voice.Say("habits.line", render.With("Name", r.Voice.Say(pref.key("name"))), render.With("Effect", effect(r, pref, prefs)))
}

func suggestPreferences() (all []chat.Suggestion) {
	for _, pref := range switches {
		all = append(all, examples(string(pref)+" on", string(pref)+" off")...)
	}
	return append(all, examples("quiet 22-8 Europe/Istanbul", "quiet off", "away 5d", "away off")...)
}
