package simulation

import (
	"regexp"
	"slices"
	"time"

	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
	"mancalabot/store"
)

// Every setting here is in UTC, where a day has one puzzle, so a second post of a puzzle is a day's second.
var dailyHeading = regexp.MustCompile(`daily puzzle \d+`)

// dailyPost is the latest that the bot knows to have reached a room.
type dailyPost struct {
	heading string
	at      time.Time
	message chat.MessageID
	// setting changes when it is turned off and on again, which asks for a new post.
	setting uint64
}

func (w *world) setDaily(r *room) bool {
	w.say(r, r.people[0], "/settings daily "+pick(w, []string{"0:05 UTC", "9 UTC", "23:30 UTC", "off", "", ""}), aim{})
	return true
}

// noteDaily requires that a new message is not the day's second post of the puzzle.
func (w *world) noteDaily(r *room, id chat.MessageID, m chat.Message, setting uint64, confirmed bool) {
	post, last := dailyPost{dailyHeading.FindString(m.Text.String()), w.now, id, setting}, r.daily
	if post.heading == "" {
		return
	}
	// The list of puzzles comes round again, but not in two days.
	if post.heading == last.heading && post.setting == last.setting && w.now.Sub(last.at) < 2*day && w.shows(r, last.message) {
		w.fail(errDaily, "%s has %s as %s and as %s", r.id(), post.heading, last.message, id)
	}
	if confirmed {
		r.daily = post
		w.tally["daily posts"]++
	}
}

// shows reports whether a message is still in a room, under any of its ids.
func (w *world) shows(r *room, message chat.MessageID) bool {
	return slices.ContainsFunc(r.ids, func(in chat.ID) bool {
		return slices.ContainsFunc(w.hall.Showing(in), func(m fakechat.Message) bool { return m.ID == message })
	})
}

func (w *world) dailySetting(in chat.ID) (id uint64) {
	if !w.dead {
		w.view(func(tx *store.Tx) { d, _ := tx.DailyIn(in); id = d.ID })
	}
	return id
}

// postDailyAgain is a plant: it has the bot forget, at each start, that it has posted.
func postDailyAgain(w *world) {
	w.must(w.store.Update(func(tx *store.Tx) error {
		for id := range w.rooms {
			if d, on := tx.DailyIn(id); on {
				d.Post = store.DailyPost{}
				tx.Schedule(tx.SaveDaily(d).Job(), w.now)
			}
		}
		return nil
	}))
}
