package lobby

import (
	"cmp"
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// How many of a person's latest friends get a button, and how many are found by name. docs/playing.md states both.
const maxOffered, maxNamed = 8, 50

// friend is somebody whom the asker has played. The zero value is somebody new.
type friend struct {
	match.Player
	// game is their latest together. Buttons name the friend by its number, and so hold no id.
	game store.Game
}

func latestFriends(r *action.Request, limit int) (all []friend) {
	for _, id := range r.Tx.Friends(r.Who.ID) {
		if g, ok := r.Tx.Game(id); ok && !hasBlocked(r.Tx.Tx, r.Who, g.Opponent(r.Who)) {
			if all = append(all, friend{g.Opponent(r.Who), g}); len(all) == limit {
				break
			}
		}
	}
	return all
}

// friendFrom returns the asker's opponent in a game, and refuses one who is no friend.
func friendFrom(r *action.Request, id match.ID) (friend, error) {
	g, err := r.Numbered(id)
	switch {
	case err != nil:
		return friend{}, err
	case !g.BetweenPeople() || !r.Mine(g):
		return friend{}, r.Refuse("friend.nobody_in", action.GameID(id))
	}
	if f, ok := asFriend(r, g); ok {
		return f, nil
	}
	return friend{}, refuseStranger(r, g)
}

// asFriend returns the asker's opponent in a game, and reports whether any game has made them friends.
func asFriend(r *action.Request, g store.Game) (friend, bool) {
	for who, id := range r.Tx.Friends(r.Who.ID) {
		if who != g.Opponent(r.Who).ID {
			continue
		}
		if latest, ok := r.Tx.Game(id); ok {
			return friend{latest.Opponent(r.Who), latest}, true
		}
	}
	return friend{g.Opponent(r.Who), g}, g.BetweenFriends()
}

func refuseStranger(r *action.Request, g store.Game) error {
	why := r.Voice.Say("friend.stranger", render.With("Player", r.Voice.Name(g.Opponent(r.Who))))
	if side, _ := g.SideOf(r.Who); g.Stage != match.Ended || g.Seats[side].Befriends {
		return action.Refusal(why)
	}
	return action.Question(why, []chat.Button{press.GameButton(r.Voice.Label("friend.add"), press.Befriend, g.Match, "")})
}

// befriend shows the asker's wish on both boards, and notifies nobody.
func befriend(r *action.Request, g store.Game) error {
	next, err := g.Befriend(r.Who)
	if err != nil || !g.FromSeek {
		return cmp.Or(r.RefuseFor(g, err), r.RefuseButton())
	}
	stranger := g.Opponent(r.Who)
	if hasBlocked(r.Tx.Tx, r.Who, stranger) {
		return checkBlocks(r, stranger)
	}
	g, err = r.Tx.ApplyQuietly(g, func(match.Match) (match.Match, error) { return next, nil })
	if hasBlocked(r.Tx.Tx, stranger, r.Who) {
		// It looks the same to the asker, who is not to learn of the block.
		r.Tx.ShowGame(r.Event.Chat, g.ID, store.Edit)
	} else {
		r.Tx.Redraw(g)
	}
	key := render.Key("friend.waiting")
	if g.BetweenFriends() {
		key = "friend.added"
	}
	r.Answer(r.Voice.Say(key, render.With("Player", r.Voice.Name(stranger))))
	return err
}

// challengeFriend sends a challenge or, if it names no game, offers the games.
func challengeFriend(r *action.Request, f friend, p press.Proposal) error {
	m, err := newChallenge(r, f.Player, p, r.Tx.RunningOf(r.Who.ID))
	if err := cmp.Or(err, r.CheckTerms(p.Rules, p.Terms)); err != nil {
		return err
	}
	if p.Rules.IsZero() {
		r.Replace(invitePicker(r.Voice, f, p))
		return nil
	}
	own := newBoard(r)
	own.Player = r.Who.ID
	r.Tx.Start(store.Game{Match: m.Following(f.game.Match), Boards: []store.Board{own, f.board(r.Tx.Tx)}})
	return nil
}

// board returns a new one for the friend: where they last played the asker or, if they cannot be called there, in private.
func (f friend) board(tx *store.Tx) store.Board {
	// A tournament's games are not played where its players would choose.
	if !f.game.FromSeek && !f.game.Conditions().AssignedOpponent && !tx.Preferences(f.ID).Alerts {
		for _, b := range f.game.Boards {
			if b.Reaches(f.Player) && !b.Guest && !tx.Chat(b.Chat).Parked {
				return store.Board{Chat: b.Chat, Thread: b.Thread, Player: f.ID, Style: b.Style}
			}
		}
	}
	return store.Board{Chat: store.PrivateChat(f.Player), Player: f.ID}
}

func suggestFriends(r *action.Request, _ typed.Args) (all []chat.Suggestion) {
	if !r.InOwnChat() {
		return nil
	}
	friends := latestFriends(r, maxNamed)
	for i, label := range friendLabels(r.Voice, friends) {
		all = append(all, action.Suggestion(label, fmt.Sprint("#", friends[i].game.ID)))
	}
	return all
}
