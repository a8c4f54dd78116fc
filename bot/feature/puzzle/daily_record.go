package puzzle

import (
	"errors"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/play"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

const (
	// dailyKind is the subject of a chat's latest post of the day's puzzle, and dailyJob makes the next.
	dailyKind store.SubjectKind = "daily"
	dailyJob  store.JobName     = "post_daily"
)

// Daily is a chat's setting for a puzzle each day, and its latest post.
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
func (d Daily) Subject() store.Subject { return store.Subject{Kind: dailyKind, ID: d.ID} }

// Job returns the job that makes the next post.
func (d Daily) Job() store.Job { return store.Job{Name: dailyJob, Subject: d.Subject()} }

const dailyIndex kv.Bucket = "dailies_by"

var dailies = &kv.Kind[Daily]{
	Bucket: "dailies", Noun: "daily puzzle", Validate: Daily.validate,
	Indexes: []kv.Index[Daily]{{Bucket: dailyIndex, Version: 1, Rows: Daily.rows}},
}

var dailyRecords = store.Records{Table: dailies.Table(), Forget: forgetDailies, Export: exportDailies, Move: moveDaily, Platform: dailyPlatform, Tell: tellDaily}

func (d Daily) validate(k kv.Key) error {
	if _, known := typed.Zone(d.Zone); !known || d.ID != k.LastNumber() || d.Game.IsZero() || d.Minute < 0 || d.Minute >= 24*60 {
		return errors.New("it lacks its number, game or time")
	}
	return nil
}

// dailyOfChat and dailiesSolvedBy start the two kinds of row in the index.
func dailyOfChat(in chat.ID) kv.Key             { return kv.Named("chat").Name(string(in)) }
func dailiesSolvedBy(who match.PlayerID) kv.Key { return kv.Named("player").Name(string(who)) }

func (d Daily) rows(add func(kv.Key)) {
	add(dailyOfChat(d.Chat))
	for _, who := range d.Post.Solvers {
		add(dailiesSolvedBy(who))
	}
}

func loadDaily(tx kv.Transaction, s store.Subject) (Daily, bool) {
	return dailies.Load(tx, kv.Numbered(s.ID))
}

// DailyIn returns a chat's daily puzzle, if it has asked for one.
func DailyIn(tx kv.Transaction, in chat.ID) (Daily, bool) {
	return dailies.First(tx, dailyIndex, dailyOfChat(in))
}

// SaveDaily stores d, and numbers it if it is new. The caller schedules its job.
func SaveDaily(tx kv.Transaction, d Daily) Daily {
	if d.ID == 0 {
		d.ID = dailies.NextNumber(tx)
	}
	dailies.Save(tx, kv.Numbered(d.ID), d)
	return d
}

// dropDaily removes d with its job and its board. The post stays in the chat.
func dropDaily(tx *store.Tx, d Daily) {
	dailies.Remove(tx, kv.Numbered(d.ID))
	tx.Unschedule(d.Job())
	tx.SaveBoards(d.Subject(), nil)
}

func stopOwnDaily(tx *play.Tx, who match.Player) {
	if d, ok := DailyIn(tx, store.PrivateChat(who)); ok {
		dropDaily(tx.Tx, d)
	}
}

func forgetDailies(tx *store.Tx, who match.Player) {
	for d := range store.ToForget(tx, who, dailies, dailyIndex, dailyOfChat(store.PrivateChat(who))) {
		dropDaily(tx, d)
	}
	for d := range store.ToForget(tx, who, dailies, dailyIndex, dailiesSolvedBy(who.ID)) {
		d.Post.Solvers = slices.DeleteFunc(d.Post.Solvers, func(id match.PlayerID) bool { return id == who.ID })
		SaveDaily(tx, d)
	}
}

// exportDailies gives the setting of a person's private chat, and the posts that count them as a solver.
func exportDailies(tx *store.Tx, who match.Player) any {
	var all []Daily
	for _, rows := range []kv.Key{dailyOfChat(store.PrivateChat(who)), dailiesSolvedBy(who.ID)} {
		for d := range dailies.Listed(tx, dailyIndex, rows) {
			d.Post.Solvers = slices.DeleteFunc(d.Post.Solvers, func(id match.PlayerID) bool { return id != who.ID })
			if !slices.ContainsFunc(all, func(had Daily) bool { return had.ID == d.ID }) {
				all = append(all, d)
			}
		}
	}
	return all
}

func moveDaily(tx *store.Tx, from, to chat.ID) {
	d, ok := DailyIn(tx, from)
	if !ok {
		return
	}
	if _, taken := DailyIn(tx, to); taken {
		dropDaily(tx, d)
		return
	}
	d.Chat, d.Thread = to, ""
	SaveDaily(tx, d)
	// A board that moves is posted anew, which is right only if it has yet to go out.
	if !slices.ContainsFunc(tx.Shows(from), func(s store.Show) bool { return s.Subject == d.Subject() && s.Delivery >= store.Post }) {
		tx.SaveBoards(d.Subject(), nil)
	}
}

func dailyPlatform(tx *store.Tx, s store.Subject) (chat.Platform, bool) {
	if s.Kind != dailyKind {
		return "", false
	}
	d, _ := loadDaily(tx, s)
	return d.Chat.Platform(), true
}

func tellDaily(_ *store.Tx, d kv.Damaged) (chats []store.Board) {
	for _, in := range d.Listed("chat") {
		chats = append(chats, store.Board{Chat: chat.ID(in)})
	}
	return chats
}
