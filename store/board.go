package store

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// Board is the message that shows a subject in one chat.
type Board struct {
	Chat   chat.ID       `json:"chat"`
	Thread chat.ThreadID `json:"thread,omitempty"`
	// Player is set if the board is for that player alone, because the opponent has one in another chat.
	Player match.PlayerID `json:"player,omitempty"`
	// Away are the players who have moved from this board to one in their private chat, or in a thread.
	Away []match.PlayerID `json:"away,omitempty"`
	// Parent is the channel of a thread that the bot has started for the subject. The
	// channel's own board has the players in Away.
	Parent chat.ID `json:"parent,omitempty"`
	// ThreadForRound is not zero while the bot has yet to start such a thread here. It is the round in the thread's name.
	ThreadForRound int `json:"thread_for_round,omitempty"`
	// Guest is set in a chat that the bot is not a member of.
	Guest bool `json:"guest,omitempty"`
	// HidesReplies is set in a chat where the bot may not be told whom a message answers.
	HidesReplies bool `json:"hides_replies,omitempty"`
	// Style, if set, is the one that the players have chosen in place of the chat's.
	Style string `json:"style,omitempty"`
	// Message is the live board. It is empty until one has been posted.
	Message chat.MessageID `json:"message,omitempty"`
	// Replaced are messages that were the live board, and have yet to be cleared away.
	Replaced []chat.MessageID `json:"spent,omitempty"`
}

// maxReplaced bounds Replaced in a chat where clearing away keeps failing.
const maxReplaced = 8

// Place returns where the board is posted.
func (b *Board) Place() chat.Place { return chat.Place{Chat: b.Chat, Thread: b.Thread} }

// Reaches reports whether who follows the subject in this chat.
func (b *Board) Reaches(who match.Player) bool {
	return b.belongsTo(who) && !slices.Contains(b.Away, who.ID)
}

// belongsTo reports whether this is who's chat, even if they are away from it.
func (b *Board) belongsTo(who match.Player) bool { return b.Player == "" || b.Player == who.ID }

// SetLive makes id the live board, in place of the one before.
func (b *Board) SetLive(id chat.MessageID) {
	old := b.Message
	b.Message = id
	b.MarkCleared(id)
	b.MarkReplaced(old)
}

// MarkReplaced has a message cleared away, unless it is the live board.
func (b *Board) MarkReplaced(id chat.MessageID) {
	if id != "" && id != b.Message && !slices.Contains(b.Replaced, id) {
		b.Replaced = append(b.Replaced[max(0, len(b.Replaced)-maxReplaced+1):], id)
	}
}

// MarkCleared forgets a replaced board.
func (b *Board) MarkCleared(id chat.MessageID) {
	b.Replaced = slices.DeleteFunc(b.Replaced, func(old chat.MessageID) bool { return old == id })
}

// boardIn returns the one of some boards that is in a chat, or nil.
func boardIn(all []Board, id chat.ID) *Board {
	for i := range all {
		if all[i].Chat == id {
			return &all[i]
		}
	}
	return nil
}

// movedBoards gives the board in one chat to another, without its messages.
func movedBoards(all []Board, from, to chat.ID) []Board {
	if shared := boardIn(all, to); shared != nil {
		// Those who followed it from the old chat and the new now share a board.
		*shared = Board{Chat: to, Away: awayFrom(all, from, to)}
		return slices.DeleteFunc(all, func(b Board) bool { return b.Chat == from })
	}
	for i, b := range all {
		if b.Chat == from {
			all[i] = Board{Chat: to, Player: b.Player, Away: b.Away, Guest: b.Guest, Style: b.Style}
		}
	}
	return all
}

func awayFrom(all []Board, chats ...chat.ID) (away []match.PlayerID) {
	for _, b := range all {
		if slices.Contains(chats, b.Chat) {
			away = append(away, b.Away...)
		}
	}
	return away
}

// departed takes the place of a forgotten player's id. An empty one would make their board a shared one.
const departed match.PlayerID = "departed"

// boardsWithout drops the board in a player's private chat, and their id from the others.
func boardsWithout(all []Board, who match.Player) []Board {
	all = slices.DeleteFunc(all, func(b Board) bool { return b.Chat == PrivateChat(who) })
	for i, b := range all {
		if b.Player == who.ID {
			all[i].Player = departed
		}
		if at := slices.Index(b.Away, who.ID); at >= 0 {
			all[i].Away = slices.Replace(slices.Clone(b.Away), at, at+1, departed)
		}
	}
	return all
}

// PrivateChat returns a player's private chat with the bot.
func PrivateChat(who match.Player) chat.ID { return chat.UserID(who.ID).Direct() }
