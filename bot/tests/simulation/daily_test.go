package simulation

import (
	"regexp"
	"slices"
	"time"

	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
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

func (sim *simulator) setDaily(r *room) bool {
	sim.say(r, r.people[0], "/settings daily "+pick(sim, []string{"0:05 UTC", "9 UTC", "23:30 UTC", "off", "", ""}), noChange)
	return true
}

// noteDaily requires that a new message is not the day's second post of the puzzle.
func (sim *simulator) noteDaily(r *room, id chat.MessageID, m chat.Message, setting uint64, confirmed bool) {
	post, last := dailyPost{dailyHeading.FindString(m.Text.String()), sim.now(), id, setting}, r.daily
	if post.heading == "" {
		return
	}
	// The list of puzzles comes round again, but not in two days.
	again := post.heading == last.heading && post.setting == last.setting && sim.now().Sub(last.at) < 2*day
	if again && slices.ContainsFunc(sim.showing(r), func(m fakechat.Message) bool { return m.ID == last.message }) {
		sim.fail(errDaily, "%s has %s as %s and as %s", r.id(), post.heading, last.message, id)
	}
	if confirmed {
		r.daily = post
		sim.counts["daily posts"]++
	}
}
