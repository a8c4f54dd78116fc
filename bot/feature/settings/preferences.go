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

// habit names one of a person's own settings, worded under habit.<name>.
type habit string

const (
	quietHabit habit = "quiet"
	awayHabit  habit = "away"
	autoHabit  habit = "auto"
	// wordsHabit is also the name of a chat's style, so it is typed "my words".
	wordsHabit habit = "words"
	// noHabit is what words give that name none.
	noHabit habit = ""
)

var (
	// switches are the habits that are on or off.
	switches   = []habit{"confirm", autoHabit, wordsHabit, "mute", "alerts"}
	everyHabit = append(slices.Clip(switches), quietHabit, awayHabit)
)

// in returns a switch's place among a person's habits, or nil.
func (h habit) in(habits *match.Preferences) *bool {
	return map[habit]*bool{
		"confirm": &habits.Confirm, autoHabit: &habits.Auto, wordsHabit: &habits.Words,
		"mute": &habits.Mute, "alerts": &habits.Alerts,
	}[h]
}

// findHabit returns the habit that is named first, its word, and the words besides that and "my".
func findHabit(args typed.Args) (h habit, word string, rest typed.Args) {
	args.Words = settingNames().Replace(args.Words)
	rest, _ = args.TakeAny("input.own")
	if named, _ := rest.TakeAny("input.on", "input.off"); len(named.Words) > 0 {
		word = named.Words[0]
		for _, h := range everyHabit {
			if typed.Resembles(strings.TrimPrefix(word, "un"), string(h)) {
				rest, _ = rest.Take(word)
				return h, word, rest
			}
		}
	}
	return noHabit, word, rest
}

// isHabit reports whether the words of /settings are about the asker, and not the chat.
func isHabit(args typed.Args) bool {
	_, own := args.TakeAny("input.own")
	_, switched := args.TakeAny("input.on", "input.off")
	h, _, _ := findHabit(args)
	return own || h != noHabit && (h != wordsHabit || switched)
}

func setHabit(r *action.Request, args typed.Args) error {
	h, word, others := findHabit(args)
	rest, state, err := others.OneOf("input.on", "input.off")
	negated := strings.HasPrefix(word, "un")
	off := state == "input.off" || negated
	switch {
	case !r.FromPerson():
		return r.Refuse("refuse.anonymous")
	case h == noHabit && len(others.Words) == 0:
		return showHabits(r)
	case h == noHabit:
		return r.Refuse("refuse.unknown_habit", render.Quoted("Word", cmp.Or(word, others.Words[0])))
	case err != nil:
		return err
	case negated && state != "" && len(rest.Words) == 0:
		return typed.Clash{word, others.Words[0]}
	case h == quietHabit:
		return setQuiet(r, rest, off)
	case h == awayHabit:
		return awayCommand(r, rest, off)
	}
	if rest, _ = rest.TakeAny("input.fillers"); len(rest.Words) > 0 {
		return r.Refuse("refuse.on_or_off", render.Quoted("Word", rest.Words[0]), render.Word("Habit", strings.ToLower(r.Voice.Label(h.key("name")))))
	}
	if err := setSwitch(r, h, !off); err != nil {
		return err
	}
	r.ReplyEphemeral(habitLine(r, h, r.Tx.Preferences(r.Who.ID)))
	return nil
}

// setQuiet reads the hours from the text as it was typed. Its words are those that nothing has read yet.
func setQuiet(r *action.Request, args typed.Args, off bool) error {
	habits := r.Tx.Preferences(r.Who.ID)
	hours, before, err := typed.Hours(args.Raw)
	stray := unread(args, spelling.Words(before), "input.quiet_fillers")
	switch {
	case off != errors.Is(err, typed.ErrHours):
		return r.Refuse("refuse.bad_hours")
	case len(stray) > 0:
		return r.RefuseStray(stray...)
	case off:
	case errors.Is(err, typed.ErrZone) && hours.Zone == "" && habits.Quiet.Zone != "":
		hours.Zone = habits.Quiet.Zone
	case errors.Is(err, typed.ErrZone) && hours.Zone == "":
		return r.Refuse("refuse.no_zone")
	case err != nil:
		return r.Refuse("refuse.unknown_zone", render.Quoted("Word", hours.Zone))
	}
	habits.Quiet = hours
	r.Tx.SavePreferences(r.Who.ID, habits)
	r.ReplyEphemeral(habitLine(r, quietHabit, habits))
	return nil
}

// unread returns those of the words that a reader of the text has left which are still among the arguments, and are no fillers.
func unread(args typed.Args, left []string, fillers ...render.Key) []string {
	args, _ = args.TakeAny(append(fillers, "input.fillers")...)
	waiting := map[string]bool{}
	for _, word := range args.Words {
		waiting[word] = true
	}
	return slices.DeleteFunc(left, func(word string) bool { return !waiting[word] })
}

// setSwitch changes one of the asker's settings, and lets it take effect in the games here that await them.
func setSwitch(r *action.Request, h habit, on bool) error {
	habits := r.Tx.Preferences(r.Who.ID)
	*h.in(&habits) = on
	r.Tx.SavePreferences(r.Who.ID, habits)
	r.Tx.TrackMutedHandle(r.Who)
	if habits.Alerts {
		// They may have opened their private messages since the last try.
		r.Tx.Unpark(r.Event.From.ID.Direct())
	}
	for _, g := range action.Keep(r.GamesHere(), r.MyTurn, r.Here) {
		switch h {
		case autoHabit:
			if _, err := r.Tx.RunFollowUps(g); err != nil {
				return err
			}
		case wordsHabit:
			r.Tx.ShowGame(r.Event.Chat, g.ID, store.Edit)
		}
	}
	return nil
}

// habitButton is told the value to set, so that a doubled press does not undo itself.
func habitButton(r *action.Request, d press.Data) error {
	name, value, _ := strings.Cut(d.Arg, "=")
	if !slices.Contains(switches, habit(name)) || value != "on" && value != "off" {
		return r.RefuseButton()
	}
	if err := setSwitch(r, habit(name), value == "on"); err != nil {
		return err
	}
	r.Replace(habitsPanel(r))
	return nil
}

func showHabits(r *action.Request) error {
	r.ReplyPrivate(habitsPanel(r), startlink.Link{Kind: startlink.Settings})
	return nil
}

func habitsPanel(r *action.Request) chat.Message {
	habits := r.Tx.Preferences(r.Who.ID)
	lines := []chat.Text{r.Voice.Say("habits.title")}
	var row []chat.Button
	for _, h := range switches {
		on, next := *h.in(&habits), "=on"
		if on {
			next = "=off"
		}
		lines = append(lines, habitLine(r, h, habits))
		row = append(row, press.Button(boards.Ticked(r.Voice.Label(h.key("name")), on), verbHabit, string(h)+next))
	}
	text := render.Join("\n", append(lines, habitLine(r, quietHabit, habits), habitLine(r, awayHabit, habits))...)
	row = append(row, press.Button(boards.Ticked(r.Voice.Label(awayHabit.key("name")), habits.Away.Covers(r.Now)), verbAway, ""))
	return chat.Message{
		Text: render.Join("\n\n", text, r.Voice.Say("habits.footer")), Buttons: boards.Rows(row, 3), Private: true,
	}
}

func (h habit) key(part string) render.Key { return render.Key("habit." + string(h) + "." + part) }

func habitLine(r *action.Request, h habit, habits match.Preferences) chat.Text {
	value := r.Voice.Say("habits.off")
	switch on := h.in(&habits); {
	case h == quietHabit && !habits.Quiet.IsZero():
		value = chat.Text{{Text: render.Hours(habits.Quiet)}}
	case h == awayHabit && habits.Away.Covers(r.Now):
		value = r.Voice.Say("away.value", render.Moment("Until", habits.Away.Until))
	case on != nil && *on:
		value = r.Voice.Say("habits.on")
	}
	return r.Voice.Say("habits.line",
		render.With("Name", r.Voice.Say(h.key("name"))), render.With("Does", r.Voice.Say(h.key("does"))), render.With("Value", value))
}

func suggestHabits() []chat.Suggestion {
	var all []chat.Suggestion
	suggest := func(value string) {
		all = append(all, action.Suggestion(value, value))
	}
	for _, h := range switches {
		suggest(string(h) + " on")
		suggest(string(h) + " off")
	}
	suggest("quiet 22-8 Europe/Istanbul")
	suggest("quiet off")
	suggest("away 5d")
	suggest("away off")
	return all
}
