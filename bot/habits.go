package bot

import (
	"errors"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// habit names one of a person's own settings, worded under habit.<name>.
type habit string

const (
	quietHabit habit = "quiet"
	autoHabit  habit = "auto"
	// wordsHabit is also the name of a chat's style, so it is typed "my words".
	wordsHabit habit = "words"
	// allHabits asks for the panel.
	allHabits habit = ""
)

var switches = []habit{"confirm", autoHabit, wordsHabit, "mute", "alerts"}

// in returns a switch's place among a person's habits, or nil.
func (h habit) in(habits *match.Habits) *bool {
	return map[habit]*bool{
		"confirm": &habits.Confirm, autoHabit: &habits.Auto, wordsHabit: &habits.Words,
		"mute": &habits.Mute, "alerts": &habits.Alerts,
	}[h]
}

var (
	ownWords = []string{"my", "me", "mine", "benim"}
	onWords  = []string{"on", "yes", "true", "acik", "ac", "evet"}
	offWords = []string{"off", "no", "false", "none", "unmute", "kapali", "kapat", "hayir"}
)

// findHabit reports whether the words of /settings are about the asker, and not the chat.
func findHabit(args typed.Args) (habit, bool) {
	rest, own := args.Take(ownWords...)
	_, switched := args.Take(slices.Concat(onWords, offWords)...)
	if len(rest.Words) == 0 {
		return allHabits, own
	}
	word := strings.TrimPrefix(rest.Words[0], "un")
	for _, h := range append(slices.Clone(switches), quietHabit) {
		if word == string(h) || typed.Slip(word, string(h)) {
			return h, h != wordsHabit || own || switched
		}
	}
	return allHabits, own
}

func (r *request) setHabit(h habit, args typed.Args) error {
	rest, _ := args.Take(ownWords...)
	_, off := args.Take(offWords...)
	unknown, _ := rest.Take(slices.Concat(onWords, offWords)...)
	switch {
	case r.ev.From.Kind != chat.Person:
		return r.refuse("refuse.anonymous")
	case len(rest.Words) == 0:
		return r.showHabits()
	case h == allHabits:
		return r.refuse("refuse.unknown_habit", render.Quoted("Word", rest.Words[0]))
	case h == quietHabit:
		return r.setQuiet(args.Raw, off)
	case len(unknown.Words) > 1:
		return r.refuse("refuse.on_or_off", render.Quoted("Word", unknown.Words[1]), render.Word("Habit", string(h)))
	}
	r.flip(h, !off)
	r.whisper(r.habitLine(h, r.tx.Habits(r.who.ID)))
	return nil
}

func (r *request) setQuiet(text string, off bool) error {
	habits := r.tx.Habits(r.who.ID)
	hours, err := typed.Hours(text)
	switch {
	case off && errors.Is(err, typed.ErrHours):
	case errors.Is(err, typed.ErrZone) && hours.Zone == "" && habits.Quiet.Zone != "":
		hours.Zone = habits.Quiet.Zone
	case errors.Is(err, typed.ErrZone) && hours.Zone == "":
		return r.refuse("refuse.no_zone")
	case errors.Is(err, typed.ErrZone):
		return r.refuse("refuse.unknown_zone", render.Quoted("Word", hours.Zone))
	case err != nil:
		return r.refuse("refuse.bad_hours")
	}
	habits.Quiet = hours
	r.tx.SaveHabits(r.who.ID, habits)
	r.whisper(r.habitLine(quietHabit, habits))
	return nil
}

func (r *request) flip(h habit, on bool) {
	habits := r.tx.Habits(r.who.ID)
	*h.in(&habits) = on
	r.tx.SaveHabits(r.who.ID, habits)
	if habits.Alerts {
		// They may have opened their private messages since the last try.
		r.tx.Unpark(r.ev.From.ID.Direct())
		r.elsewhere = append(r.elsewhere, r.ev.From.ID.Direct())
	}
	for _, g := range keep(keep(r.atHand(), r.myTurn), r.here) {
		if next := r.force(g.Match); h == autoHabit && next.Rev != g.Rev {
			r.settle(g, next)
		} else if h == wordsHabit {
			r.show(r.ev.Chat, g.ID, store.Edit)
		}
	}
}

// pressHabit is told the value to set, so that a doubled press does not undo itself.
func (r *request) pressHabit(p press) error {
	name, value, _ := strings.Cut(p.arg, "=")
	if !slices.Contains(switches, habit(name)) || value != "on" && value != "off" {
		return r.refuseButton()
	}
	r.flip(habit(name), value == "on")
	r.replace(r.habitsPanel())
	return nil
}

func (r *request) showHabits() error {
	r.confide(r.habitsPanel(), "settings")
	return nil
}

func (r *request) habitsPanel() chat.Message {
	habits := r.tx.Habits(r.who.ID)
	lines := []chat.Text{r.voice.Say("habits.title")}
	var row []chat.Button
	for _, h := range switches {
		on, next := *h.in(&habits), "=on"
		if on {
			next = "=off"
		}
		lines = append(lines, r.habitLine(h, habits))
		row = append(row, button(ticked(r.voice.Label(h.key("name")), on), verbHabit, string(h)+next))
	}
	text := render.Join("\n", append(lines, r.habitLine(quietHabit, habits))...)
	return chat.Message{
		Text: render.Join("\n\n", text, r.voice.Say("habits.footer")), Buttons: chat.SplitRows([][]chat.Button{row}, 3), Private: true,
	}
}

func (h habit) key(part string) render.Key { return render.Key("habit." + string(h) + "." + part) }

func (r *request) habitLine(h habit, habits match.Habits) chat.Text {
	value := r.voice.Label("habits.off")
	if h == quietHabit && !habits.Quiet.IsZero() {
		value = render.Hours(habits.Quiet)
	} else if h != quietHabit && *h.in(&habits) {
		value = r.voice.Label("habits.on")
	}
	return r.voice.Say("habits.line",
		render.With("Name", r.voice.Say(h.key("name"))), render.With("Does", r.voice.Say(h.key("does"))), render.Word("Value", value))
}

func suggestHabits() []chat.Suggestion {
	var all []chat.Suggestion
	suggest := func(value string) {
		all = append(all, chat.Suggestion{Label: chat.Localized{chat.Fallback: value}, Value: value})
	}
	for _, h := range switches {
		suggest(string(h) + " on")
		suggest(string(h) + " off")
	}
	suggest("quiet 22-8 Europe/Istanbul")
	suggest("quiet off")
	return all
}
