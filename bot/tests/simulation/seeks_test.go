package simulation

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Here a seek is one more cause of games. Package lobby's tests check who is nearest.

var (
	seek        = aim{seeks: true}
	stopSeeking = aim{stopsSeeking: true}
)

// seek keeps to two pools, so that people meet. Some have not let the bot write to them.
func (w *world) seek(r *room) bool {
	if _, ok := w.terms(r); !ok || r.guest {
		return false
	}
	who := pick(w, r.people)
	if !r.private() && w.chance(0.15) {
		w.block(w.rooms[who.ID.Direct()])
	}
	w.say(r, who, "/seek kalah confirm"+pick(w, []string{"", "", "", " 1m"}), seek)
	return true
}

// provesReach reports whether an event shows that the bot may write to its sender.
func (in *intent) provesReach() bool { return in.Private && in.room.redelivers() }

// observeSeeks reads everybody's seek again, and requires a cause for each difference.
func (w *world) observeSeeks(tx *store.Tx, c *cause) {
	for id, p := range w.people {
		var own aim
		if c.event != nil && c.event.From.ID == id {
			own = c.event.aim
		}
		s, _ := tx.SeekOf(match.PlayerID(id))
		lapsed := c.timers && w.now.Sub(p.seek.Since) >= min(p.seek.PerMove, day)
		shutOut := w.rooms[id.Direct()].wasBlocked && !w.rooms[id.Direct()].redelivers()
		switch {
		case s.ID == p.seek.ID:
		case s.ID != 0 && !own.seeks:
			w.fail(errCause, "%s did not seek", id)
		case s.ID != 0:
			p.reached = false
		case !own.seeks && !own.stopsSeeking && !lapsed && !shutOut:
			w.fail(errLost, "the seek of %s is gone", id)
		}
		p.seek, p.reached = s, p.reached || own.seeks && c.event.provesReach()
	}
}

// pairedSeeks lets a game start between two people who seek it, once, in their private chats.
func (w *world) pairedSeeks(added store.Game, c *cause) (rooms []*room, applies bool) {
	asked := c.event != nil && c.event.seeks
	if added.Stage != match.Playing || added.HasComputer() || added.Tournament != 0 || !asked && !c.timers {
		return nil, false
	}
	for _, seat := range added.Seats {
		id := chat.UserID(seat.Player.ID)
		p := w.people[id]
		if asked && c.event.From.ID == id {
			p.reached = c.event.provesReach()
		} else if p.seek.Pool != (store.Pool{Rules: added.Game.Ruleset(), PerMove: added.PerMove}) {
			return nil, false
		}
		if !p.reached {
			w.fail(errStranger, "%s is paired in game %d, and the bot has not reached them", id, added.ID)
		}
		p.seek, rooms = store.Seek{}, append(rooms, w.rooms[id.Direct()])
	}
	w.checkNotBlocked(added)
	w.tally["seeks paired"]++
	return rooms, true
}

// checkNoStranger requires that a group is shown only its members, and those who were invited to its games.
func (w *world) checkNoStranger(r *room, text string) {
	for _, own := range w.privates {
		who := own.people[0]
		member := slices.ContainsFunc(r.people, func(u chat.User) bool { return u.ID == who.ID })
		if !member && !r.invited[who.ID] && strings.Contains(text, who.Name) {
			w.fail(errStranger, "%s is shown %s: %q", r.id(), who.ID, text)
		}
	}
}
