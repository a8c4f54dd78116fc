package store

import (
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// DailyKind is the kind of a chat's latest post of the day's puzzle.
const DailyKind SubjectKind = "daily"

// DailyJob is the job that makes the post.
const DailyJob JobName = "post_daily"

// Daily is a chat's wish for a puzzle each day, and its latest post.
type Daily struct {
	ID     uint64         `json:"id"`
	Chat   chat.ID        `json:"chat"`
	Thread chat.ThreadID  `json:"thread,omitempty"`
	Game   engine.Ruleset `json:"game"`
	// Minute counts from midnight in Zone, which is named as in [match.Hours].
	Minute int    `json:"minute"`
	Zone   string `json:"zone"`
	// Language is that of whoever asked, for a chat that has none.
	Language string    `json:"language,omitempty"`
	Post     DailyPost `json:"post,omitzero"`
	// Missed counts the days in a row on which no post reached the chat.
	Missed int `json:"missed,omitempty"`
}

// DailyPost is one day's puzzle in one chat.
type DailyPost struct {
	// Due is when it was to go out.
	Due     time.Time        `json:"due"`
	Game    engine.Ruleset   `json:"game"`
	Puzzle  int              `json:"puzzle"`
	Solvers []match.PlayerID `json:"solvers,omitempty"`
}

// Subject returns the subject that is the latest post.
func (d Daily) Subject() Subject { return Subject{DailyKind, d.ID} }

// Job returns the job that makes the next post.
func (d Daily) Job() Job { return Job{DailyJob, d.Subject()} }

// Due returns the time of today's post, which may have passed, or tomorrow's if today
// has had one. now must be in the zone of Zone.
func (d Daily) Due(now time.Time) time.Time {
	if !date(d.Post.Due.In(now.Location())).Before(date(now)) {
		return d.Tomorrow(now)
	}
	return d.on(date(now), now.Location())
}

// Tomorrow returns the time of tomorrow's post. now must be in the zone of Zone.
func (d Daily) Tomorrow(now time.Time) time.Time {
	return d.on(date(now).AddDate(0, 0, 1), now.Location())
}

// DaysSincePost counts the days of the calendar since the latest post. now must be in the zone of Zone.
func (d Daily) DaysSincePost(now time.Time) int {
	return int(date(now).Sub(date(d.Post.Due.In(now.Location()))) / (24 * time.Hour))
}

// date returns the day that t's calendar shows, as a midnight in UTC.
func date(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

// on returns the time of a day's post. If the clocks skip it, that is when they change.
func (d Daily) on(day time.Time, zone *time.Location) time.Time {
	at := time.Date(day.Year(), day.Month(), day.Day(), 0, d.Minute, 0, 0, zone)
	start, end := at.ZoneBounds()
	switch shown := int(date(at).Sub(day).Minutes()) + at.Hour()*60 + at.Minute(); {
	case shown < d.Minute:
		return end
	case shown > d.Minute:
		return start
	default:
		return at
	}
}

const dailiesBy kv.Bucket = "dailies_by"

var dailies = &kv.Kind[Daily]{
	Bucket: "dailies", Noun: "daily puzzle",
	Indexes: []kv.Index[Daily]{{Bucket: dailiesBy, Version: 1, Rows: Daily.rows}},
}

func (d Daily) rows(add func(kv.Key)) {
	add(kv.Named(rowChat).Name(string(d.Chat)))
	for _, who := range d.Post.Solvers {
		add(kv.Named(rowPlayer).Name(string(who)))
	}
}

// Daily returns the daily puzzle whose post is the given subject.
func (tx *Tx) Daily(s Subject) (Daily, bool) { return dailies.Load(tx, kv.Numbered(s.ID)) }

// DailyIn returns a chat's daily puzzle, if it has asked for one.
func (tx *Tx) DailyIn(in chat.ID) (Daily, bool) {
	return dailies.First(tx, dailiesBy, kv.Named(rowChat).Name(string(in)))
}

// SaveDaily stores d, and numbers it if it is new. The caller schedules its job.
func (tx *Tx) SaveDaily(d Daily) Daily {
	if d.ID == 0 {
		d.ID = dailies.NextNumber(tx)
	}
	dailies.Save(tx, kv.Numbered(d.ID), d)
	return d
}

// DropDaily removes d with its job and its board. The post stays in the chat.
func (tx *Tx) DropDaily(d Daily) {
	dailies.Remove(tx, kv.Numbered(d.ID))
	tx.Unschedule(d.Job())
	tx.SaveBoards(d.Subject(), nil)
}

func forgetDailies(tx *Tx, who match.Player) {
	if d, ok := tx.DailyIn(PrivateChat(who)); ok {
		tx.DropDaily(d)
	}
	for d := range ToForget(tx, who, dailies, dailiesBy, kv.Named(rowPlayer).Name(string(who.ID))) {
		d.Post.Solvers = slices.DeleteFunc(d.Post.Solvers, func(id match.PlayerID) bool { return id == who.ID })
		tx.SaveDaily(d)
	}
}

func moveDaily(tx *Tx, from, to chat.ID) {
	d, ok := tx.DailyIn(from)
	if !ok {
		return
	}
	if _, taken := tx.DailyIn(to); taken {
		tx.DropDaily(d)
		return
	}
	d.Chat, d.Thread = to, ""
	tx.SaveDaily(d)
	// A board that moves is posted anew, which is right only if it has yet to go out.
	if !slices.ContainsFunc(tx.Shows(from), func(s Show) bool { return s.Subject == d.Subject() && s.How >= Post }) {
		tx.SaveBoards(d.Subject(), nil)
	}
}

func dailyPlatform(tx *Tx, s Subject) (chat.Platform, bool) {
	if s.Kind != DailyKind {
		return "", false
	}
	d, _ := tx.Daily(s)
	return d.Chat.Platform(), true
}

func tellDaily(_ *Tx, d kv.Damaged) (chats []Board) {
	for _, in := range d.Listed(rowChat) {
		chats = append(chats, Board{Chat: chat.ID(in)})
	}
	return chats
}
