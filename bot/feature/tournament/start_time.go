package tournament

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/calendar"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// maxDaysAhead is how far off a start may be. docs/club.md states it.
const maxDaysAhead = 90

// with returns the schedule as the asker has changed it. What they left out stays as it is.
func (s Schedule) with(r *action.Request, start typed.Start) (Schedule, error) {
	if start.Zone != nil {
		s.Zone = start.Zone.String()
	}
	if start.Time != "" {
		s.Minute = start.Minute
	}
	if start.Repeat != "" {
		s.Weekly = start.Repeat == typed.Weekly
	}
	switch {
	case start.Repeat == typed.ByHand && !start.NamesMoment():
		return Schedule{Zone: s.Zone}, nil
	case !start.Given():
		return s, nil
	case start.Time == "" && !s.isSet(), start.Repeat == typed.ByHand:
		return s, r.Refuse("tournament.when.needs_time")
	case !start.NamesMoment():
		return s, nil
	case start.EitherHalf:
		return s, r.Refuse("tournament.when.which_half", render.Quoted("Word", start.Time), render.Word("Morning", render.TimeOfDay(s.Minute)), render.Word("Evening", render.TimeOfDay(s.Minute+12*60)))
	case s.Zone == "":
		return s, r.Refuse("tournament.when.needs_zone")
	}
	s.Failure, s.EmptyWeeks = "", 0
	if kept := s.after(r.Now); kept.isSet() && !start.NamesDay() {
		return kept, nil
	}
	var fitting []Schedule
	today := calendar.Date(r.Now.In(s.zone()))
	for ahead := range maxDaysAhead + 1 {
		if s.Day = today.AddDate(0, 0, ahead); start.Allows(s.Day, today) && s.at().After(r.Now) {
			fitting = append(fitting, s)
		}
	}
	switch {
	case len(fitting) == 0:
		return s, refuseTime(r, s.zone())
	case len(fitting) > 1 && start.Date != "":
		return s, r.Refuse("tournament.when.which_date", render.Quoted("Word", start.Date))
	}
	return fitting[0], nil
}

func refuseTime(r *action.Request, zone *time.Location) error {
	return r.Refuse("tournament.when.out_of_range", render.Number("Limit", maxDaysAhead), r.Voice.Appointment("Now", r.Now.In(zone)))
}

var offeredZones = []string{
	"Europe/Istanbul", "Africa/Addis_Ababa", "Africa/Accra", "Europe/London", "Europe/Berlin", "Asia/Kolkata", "America/New_York", "America/Chicago", "America/Los_Angeles",
}

// The buttons that pick a start carry a zone, a day and an hour, as far as those have been picked.
const (
	// usualZone stands for the tournament's own, whose name may be too long for a button.
	usualZone = "-"
	askZone   = "?"
	// firstHour is the earliest that has a button.
	firstHour = 8
)

func startTimeButton(r *action.Request, t Tournament, arg string) error {
	if err := mayChangeTerms(r, t); err != nil {
		return err
	}
	picked := strings.Fields(cmp.Or(strings.TrimSpace(arg), usualZone))
	zone, known := typed.Zone(t.Schedule.Zone)
	if picked[0] != usualZone {
		zone, known = typed.FindZone(picked[0])
	}
	p := startPicker{t: t, v: r.Voice}
	if !known {
		r.Replace(p.zones())
		return nil
	}
	p.zone, p.now = picked[0], r.Now.In(zone)
	if len(picked) == 1 {
		r.Replace(p.days())
		return nil
	}
	day, err := time.Parse(time.DateOnly, picked[1])
	if err != nil || day.After(r.Now.AddDate(0, 0, maxDaysAhead)) {
		return r.RefuseButton()
	}
	if len(picked) == 2 {
		r.Replace(p.hours(day))
		return nil
	}
	hour, err := strconv.Atoi(picked[2])
	t.Schedule = Schedule{Day: day, Minute: hour * 60, Zone: zone.String(), Weekly: t.Schedule.Weekly}
	switch {
	case err != nil || hour < 0 || hour > 23:
		return r.RefuseButton()
	case !t.Schedule.at().After(r.Now):
		return refuseTime(r, zone)
	}
	saveTerms(r, t, t.menu(r.Voice, r.Now), true)
	return nil
}

type startPicker struct {
	t Tournament
	v render.Voice
	// zone is as the buttons carry it, and now is in that zone.
	zone string
	now  time.Time
}

func (p startPicker) button(label string, picked ...string) chat.Button {
	return operationButton(label, opWhen, p.t.ID, strings.Join(picked, " "))
}

func (p startPicker) page(question chat.Text, choices []chat.Button, perRow int, last ...chat.Button) chat.Message {
	return chat.Message{Text: render.Join("\n", p.t.heading(p.v), question), Buttons: append(boards.Rows(choices, perRow), append(last, p.t.backButton(p.v))), Private: true}
}

func (p startPicker) zones() chat.Message {
	var zones []chat.Button
	for _, name := range offeredZones {
		zones = append(zones, p.button(p.v.Zone(name), name))
	}
	return p.page(p.v.Say("tournament.when.ask_zone"), zones, 3)
}

func (p startPicker) days() chat.Message {
	var days []chat.Button
	today := calendar.Date(p.now)
	for ahead := 0; len(days) < 7; ahead++ {
		day := today.AddDate(0, 0, ahead)
		label := p.v.Weekday(day)
		if near := []render.Key{"tournament.button.today", "tournament.button.tomorrow"}; ahead < len(near) {
			label = p.v.Label(near[ahead])
		}
		if len(p.hourButtons(day)) > 0 {
			days = append(days, p.button(label, p.zone, day.Format(time.DateOnly)))
		}
	}
	last := []chat.Button{p.button(p.v.Label("tournament.button.zone"), askZone)}
	if p.t.Schedule.isSet() {
		last = append(last, p.t.button(p.v, "tournament.button.by_hand", opSet, "by_hand"))
	}
	return p.page(p.v.Say("tournament.when.ask_day"), days, 3, last...)
}

func (p startPicker) hours(day time.Time) chat.Message {
	zone := render.Word("Zone", p.v.Zone(p.now.Location().String()))
	return p.page(p.v.Say("tournament.when.ask_hour", render.Word("Weekday", p.v.Weekday(day)), zone), p.hourButtons(day), 4)
}

func (p startPicker) hourButtons(day time.Time) (hours []chat.Button) {
	for hour := firstHour; hour < 24; hour++ {
		if calendar.TimeOn(day, hour*60, p.now.Location()).After(p.now) {
			hours = append(hours, p.button(render.TimeOfDay(hour*60), p.zone, day.Format(time.DateOnly), strconv.Itoa(hour)))
		}
	}
	return hours
}
