package settings

import (
	"errors"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/startlink"
	"mancalabot/bot/internal/typed"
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
func (h habit) in(habits *match.Habits) *bool {
	return map[habit]*bool{
		"confirm": &habits.Confirm, autoHabit: &habits.Auto, wordsHabit: &habits.Words,
		"mute": &habits.Mute, "alerts": &habits.Alerts,
	}[h]
}

// findHabit reports whether the words of /settings are about the asker, and not the chat.
func findHabit(args typed.Args) (habit, bool) {
	rest, own := args.TakeAny("input.own")
	_, switched := args.TakeAny("input.on", "input.off")
	if len(rest.Words) == 0 {
		return noHabit, own
	}
	word := strings.TrimPrefix(rest.Words[0], "un")
	for _, h := range everyHabit {
		if typed.Resembles(word, string(h)) {
			return h, h != wordsHabit || own || switched
		}
	}
	return noHabit, own
}

func setHabit(r *action.Request, h habit, args typed.Args) error {
	rest, _ := args.TakeAny("input.own")
	_, off := args.TakeAny("input.off")
	off = off || len(rest.Words) > 0 && strings.HasPrefix(rest.Words[0], "un")
	unknown, _ := rest.TakeAny("input.on", "input.off")
	switch {
	case !r.FromPerson():
		return r.Refuse("refuse.anonymous")
	case len(rest.Words) == 0:
		return showHabits(r)
	case h == noHabit:
		return r.Refuse("refuse.unknown_habit", render.Quoted("Word", rest.Words[0]))
	case h == quietHabit:
		return setQuiet(r, args.Raw, off)
	case h == awayHabit:
		return awayCommand(r, args, off)
	case len(unknown.Words) > 1:
		return r.Refuse("refuse.on_or_off", render.Quoted("Word", unknown.Words[1]), render.Word("Habit", strings.ToLower(r.Voice.Label(h.key("name")))))
	}
	if err := setSwitch(r, h, !off); err != nil {
		return err
	}
	r.ReplyEphemeral(habitLine(r, h, r.Tx.Habits(r.Who.ID)))
	return nil
}

func setQuiet(r *action.Request, text string, off bool) error {
	habits := r.Tx.Habits(r.Who.ID)
	hours, err := typed.Hours(text)
	switch {
	case off && errors.Is(err, typed.ErrHours):
	case errors.Is(err, typed.ErrZone) && hours.Zone == "" && habits.Quiet.Zone != "":
		hours.Zone = habits.Quiet.Zone
	case errors.Is(err, typed.ErrZone) && hours.Zone == "":
		return r.Refuse("refuse.no_zone")
	case errors.Is(err, typed.ErrZone):
		return r.Refuse("refuse.unknown_zone", render.Quoted("Word", hours.Zone))
	case err != nil:
		return r.Refuse("refuse.bad_hours")
	}
	habits.Quiet = hours
	r.Tx.SaveHabits(r.Who.ID, habits)
	r.ReplyEphemeral(habitLine(r, quietHabit, habits))
	return nil
}

// setSwitch changes one of the asker's settings, and lets it take effect in the games here that await them.
func setSwitch(r *action.Request, h habit, on bool) error {
	habits := r.Tx.Habits(r.Who.ID)
	*h.in(&habits) = on
	r.Tx.SaveHabits(r.Who.ID, habits)
	r.Tx.NoteHandle(r.Who)
	if habits.Alerts {
		// They may have opened their private messages since the last try.
		r.Tx.Unpark(r.Event.From.ID.Direct())
	}
	for _, g := range action.Keep(r.AtHand(), r.MyTurn, r.Here) {
		switch h {
		case autoHabit:
			if _, err := r.Tx.Resume(g); err != nil {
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
	habits := r.Tx.Habits(r.Who.ID)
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

func habitLine(r *action.Request, h habit, habits match.Habits) chat.Text {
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
