package puzzle

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// verbDaily takes dailyNow or dailyOff. Without either it shows the setting.
const (
	verbDaily press.Verb = "daily"

	dailyNow = "now"
	dailyOff = "off"
)

// dailySetting implements [action.DailySetting].
type dailySetting struct{}

func (dailySetting) Describe(r *action.Request, v render.Voice) (chat.Text, chat.Button) {
	return dailyLine(r, v), press.Button(v.Label("daily.button"), verbDaily, "")
}

func (dailySetting) IsNamedBy(word string) bool {
	return slices.ContainsFunc(typed.Keywords("daily.typed"), func(name string) bool { return typed.Resembles(word, name) })
}

// Set reads "off", or a time, a zone and a game in any order. What is left out stays as it is.
func (s dailySetting) Set(r *action.Request, args typed.Args) error {
	if _, _, err := args.OneOf("input.on", "input.off"); err != nil {
		return err
	}
	minute, rest, timed := typed.TimeOfDay(args.Raw)
	fields := slices.DeleteFunc(strings.Fields(rest), func(field string) bool {
		word := strings.Trim(spelling.Fold(field), ",.:")
		return word == "" || s.IsNamedBy(word) || slices.Contains(typed.Keywords("daily.fillers"), word)
	})
	switch {
	case !timed && len(fields) == 0:
		return showDaily(r)
	case !timed && len(fields) == 1 && slices.Contains(typed.Keywords("input.off"), spelling.Fold(fields[0])):
		return stopDaily(r)
	}
	d, on, err := dailyToChange(r)
	if err != nil {
		return err
	}
	game, place := splitGame(fields)
	zone, known := typed.FindZone(place)
	if place == "" {
		zone, known = typed.Zone(d.Zone)
	}
	switch {
	case !timed && (!on || !known):
		return r.Refuse("daily.bad_time")
	case !known && place == "":
		return r.Refuse("daily.no_zone")
	case !known:
		return r.Refuse("daily.unknown_zone", render.Quoted("Word", place))
	case timed:
		d.Minute = minute
	}
	d.Game, d.Zone = cmp.Or(game, d.Game), zone.String()
	now := r.Now.In(zone)
	due := d.Due(now)
	if due.Before(now.Truncate(time.Minute)) {
		due = d.Tomorrow(now)
	}
	startDaily(r, d, due)
	return nil
}

// maxGameWords is the most words that are tried as a game's name, which keeps the work linear.
const maxGameWords = 6

// splitGame takes a game's name from among the words of a zone.
func splitGame(fields []string) (game engine.Ruleset, zone string) {
	join := func(fields []string) string { return strings.Trim(strings.Join(fields, " "), " ,.()") }
	// A city's name may be a slip away from a game's.
	if _, ok := typed.FindZone(join(fields)); ok {
		return game, join(fields)
	}
	for n := min(len(fields), maxGameWords); n > 0; n-- {
		for _, parts := range [][2][]string{{fields[:n], fields[n:]}, {fields[len(fields)-n:], fields[:len(fields)-n]}} {
			named, rest := typed.NamedRuleset(spelling.Words(join(parts[0])))
			if len(rest) == 0 && slices.Contains(engine.Games(), named) {
				return named, join(parts[1])
			}
		}
	}
	return game, join(fields)
}

func dailyButton(r *action.Request, pressed press.Data) error {
	switch pressed.Arg {
	case "":
		return showDaily(r)
	case dailyOff:
		return stopDaily(r)
	case dailyNow:
		return startDailyNow(r)
	default:
		return r.RefuseButton()
	}
}

// startDailyNow takes the time from the clock, so that nobody has to name a zone.
func startDailyNow(r *action.Request) error {
	d, _, err := dailyToChange(r)
	if err != nil {
		return err
	}
	zone, ok := typed.Zone(d.Zone)
	if !ok {
		zone = time.UTC
	}
	now := r.Now.In(zone)
	d.Minute, d.Zone = now.Hour()*60+now.Minute(), zone.String()
	startDaily(r, d, d.Due(now))
	return nil
}

// dailyToChange returns the chat's setting, or the defaults if it is off, to one who may change it.
func dailyToChange(r *action.Request) (d Daily, on bool, err error) {
	if !r.Can.PostUnasked {
		return d, false, r.Refuse("daily.guest")
	}
	if err := r.CheckAdmin(); err != nil {
		return d, false, err
	}
	if d, on = DailyIn(r.Tx, r.Event.Chat); !on {
		d = Daily{Chat: r.Event.Chat, Game: engine.Games()[0]}
		// A person's zone is not for a group to see.
		if r.InOwnChat() {
			d.Zone = r.Tx.Preferences(r.Who.ID).Quiet.Zone
		}
	}
	return d, on, nil
}

func startDaily(r *action.Request, d Daily, due time.Time) {
	d.Thread, d.Language, d.Missed = r.Event.Thread, r.Who.Language, 0
	r.Tx.Schedule(SaveDaily(r.Tx, d).Job(), due)
	var next chat.Text
	if due.After(r.Now) {
		zone, _ := typed.Zone(d.Zone)
		next = r.Voice.Say("daily.next", r.Voice.In(zone).Moment("When", due))
	}
	r.Replace(chat.Message{Text: render.Join("\n", dailyLine(r, r.Voice), next), Buttons: dailyButtons(r), Private: true})
}

func stopDaily(r *action.Request) error {
	d, on, err := dailyToChange(r)
	if err != nil {
		return err
	}
	if on {
		dropDaily(r.Tx.Tx, d)
	}
	r.Replace(chat.Message{Text: dailyLine(r, r.Voice), Private: true})
	return nil
}

func showDaily(r *action.Request) error {
	r.ReplyEphemeral(render.Join("\n", dailyLine(r, r.Voice), r.Voice.Say("daily.how")), dailyButtons(r)...)
	return nil
}

func dailyLine(r *action.Request, v render.Voice) chat.Text {
	d, on := DailyIn(r.Tx, r.Event.Chat)
	if !on {
		return v.Say("daily.is_off")
	}
	at := render.TimeOfDay(d.Minute) + " " + d.Zone
	return v.Say("daily.is_on", render.Word("Time", at), render.Word("Game", v.Title(d.Game)))
}

func dailyButtons(r *action.Request) [][]chat.Button {
	if _, on := DailyIn(r.Tx, r.Event.Chat); on {
		return [][]chat.Button{{press.Button(r.Voice.Label("daily.off_button"), verbDaily, dailyOff)}}
	}
	return [][]chat.Button{{press.Button(r.Voice.Label("daily.now_button"), verbDaily, dailyNow)}}
}
