package tournament

import (
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/calendar"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/play"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// docs/club.md states these.
const (
	// signUpLifetime is how long a tournament waits to be started.
	signUpLifetime = 30 * 24 * time.Hour
	// A start may be late by leastLateness, or by the time for a move if that is more.
	leastLateness = 15 * time.Minute
	maxEmptyWeeks = 3
)

// Schedule is when a tournament starts by itself. It holds a local time, so that a change of the clocks does not move it.
type Schedule struct {
	// Day is a [calendar.Date]. It is zero for a tournament that is started by hand.
	Day    time.Time `json:"day,omitzero"`
	Minute int       `json:"minute,omitempty"`
	// Zone is kept without a Day too, for the chat's next tournament.
	Zone   string `json:"zone,omitempty"`
	Weekly bool   `json:"weekly,omitempty"`
	// Rounds and Clock are as they were set before the start, for next week's.
	Rounds int         `json:"rounds,omitempty"`
	Clock  match.Clock `json:"clock,omitzero"`
	// Failure is why it did not start when last due. EmptyWeeks counts such times for want of players.
	Failure    Failure `json:"failure,omitempty"`
	EmptyWeeks int     `json:"empty_weeks,omitempty"`
}

// Failure is why a tournament did not start on time.
type Failure string

const (
	tooFewPlayers Failure = "too_few"
	botWasDown    Failure = "down"
	wasPaused     Failure = "paused"
)

func (s Schedule) isSet() bool { return !s.Day.IsZero() }

func (s Schedule) zone() *time.Location {
	if zone, ok := typed.Zone(s.Zone); ok {
		return zone
	}
	return time.UTC
}

func (s Schedule) at() time.Time { return calendar.TimeOn(s.Day, s.Minute, s.zone()) }

// after returns the schedule once a time has come. A start that is then past gives way to a later week's, or to none.
func (s Schedule) after(now time.Time) Schedule {
	for s.isSet() && !s.at().After(now) {
		if s.Day = s.Day.AddDate(0, 0, 7); !s.Weekly {
			s.Day = time.Time{}
		}
	}
	return s
}

// started returns the schedule of a tournament that starts now. If that is soon after a start
// that failed, it stands for that week's, and the next is still to come.
func (s Schedule) started(t Tournament, now time.Time) Schedule {
	const halfAWeek = 84 * time.Hour
	if s.Weekly && s.Failure != "" && s.at().Sub(now) > halfAWeek {
		s.Day = s.Day.AddDate(0, 0, -7)
	}
	s.Rounds, s.Clock, s.Failure, s.EmptyWeeks = t.Contest.Planned, t.Terms.Clock, "", 0
	return s
}

// awaitsStart reports whether the tournament is yet to start by itself.
func (t Tournament) awaitsStart() bool {
	return t.Schedule.isSet() && !t.Contest.Started && !t.Over && !t.isPaused()
}

// setJobs brings the jobs that lead up to the start into line with the tournament.
func (t Tournament) setJobs(tx *play.Tx) {
	at, reminder := t.Schedule.at(), remindAhead
	if at.Sub(tx.Now) <= remindAhead {
		reminder = lateReminder
	}
	for name, ahead := range map[store.JobName]time.Duration{remindJob: reminder, lastCallJob: lastCallAhead, startJob: 0} {
		if due := at.Add(-ahead); t.awaitsStart() && (name == startJob || due.After(tx.Now)) {
			tx.Schedule(t.job(name), due)
		} else {
			tx.Unschedule(t.job(name))
		}
	}
	switch {
	case t.Contest.Started || t.Over:
		tx.Schedule(t.job(checkJob), tx.Now.Add(checkEvery))
	case t.isPaused():
		tx.Schedule(t.job(checkJob), t.Paused.Add(maxPause))
	case t.awaitsStart():
		tx.Unschedule(t.job(checkJob))
	default:
		tx.Schedule(t.job(checkJob), tx.Now.Add(signUpLifetime))
	}
}

// startOnTime starts a tournament whose time has come, or has its table say why it cannot.
func startOnTime(tx *play.Tx, s store.Subject) error {
	t, ok := loadSubject(tx, s)
	at, on := t.Schedule.at(), tx.PlatformOf(s)
	switch {
	case !ok || !t.awaitsStart():
		return nil
	case at.After(tx.Now):
		// The zone's rules have changed.
		t.setJobs(tx)
		return nil
	case on != "" && !tx.IsCaughtUp(on, at):
		// Somebody who joined in time may be waiting.
		return jobs.AwaitEvents(on)
	case tx.Now.Sub(at) > max(leastLateness, t.Terms.Pace()):
		// Its players have stopped waiting, and would lose on time.
		t.Schedule.Failure = botWasDown
	case begin(tx, &t, true) == nil:
		return nil
	default:
		t.Schedule.Failure = tooFewPlayers
		t.Schedule.EmptyWeeks++
	}
	if t.Schedule = t.Schedule.after(tx.Now); t.Schedule.hasLapsed() {
		return cancel(tx, t, store.Post)
	}
	t.setJobs(tx)
	saveAndShow(tx, t, store.Post)
	return nil
}

func (s Schedule) hasLapsed() bool { return s.Weekly && s.EmptyWeeks >= maxEmptyWeeks }

// openNextWeek follows a weekly tournament that has finished with another, for which everybody signs up afresh.
func openNextWeek(tx *play.Tx, last Tournament) {
	tables := tx.Boards(last.Subject())
	if !last.Schedule.Weekly || last.Host == "" || len(tables) == 0 {
		return
	}
	s := last.Schedule
	last.Terms.Clock = s.Clock
	next := Schedule{Day: s.Day.AddDate(0, 0, 7), Minute: s.Minute, Zone: s.Zone, Weekly: true}
	open(tx, Tournament{Host: last.Host, Organiser: last.Organiser, State: State{
		Rules: last.Rules, Terms: last.Terms, Language: last.Language, NoThreads: last.NoThreads,
		Contest:  contest.Tournament{Format: last.Contest.Format, Planned: s.Rounds},
		Schedule: next.after(tx.Now.Add(remindAhead)),
	}}, store.Board{Chat: last.Host, Thread: tables[0].Thread})
}

// howItStarts says when a tournament starts, or who starts it, and why it has not if it should have.
func (t Tournament) howItStarts(v render.Voice) chat.Text {
	var failure, how chat.Text
	switch s := t.Schedule; {
	case s.Failure == botWasDown:
		failure = v.Say("tournament.when.was_down")
	case s.Failure == wasPaused:
		failure = v.Say("tournament.when.was_paused")
	case s.Failure == tooFewPlayers && s.Weekly:
		failure = v.Say("tournament.when.too_few_this_week", render.Number("Limit", maxEmptyWeeks))
	case s.Failure == tooFewPlayers:
		failure = v.Say("tournament.when.too_few")
	}
	switch when := v.Appointment("When", t.Schedule.at()); {
	case t.isPaused():
	case t.Schedule.Weekly:
		how = v.Say("tournament.when.weekly", when)
	case t.Schedule.isSet():
		how = v.Say("tournament.when.once", when)
	case t.Organiser.Forgotten:
		how = v.Say("tournament.admin_starts")
	default:
		how = v.Say("tournament.starter", render.With("Player", v.Name(t.Organiser)))
	}
	return render.Join("\n", failure, how)
}
