package game

import (
	"cmp"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// offerPrivateBoards tells a group why its boards are slow, and how to play on without that.
func offerPrivateBoards(r *action.Request) chat.Message {
	v := render.VoiceFor(cmp.Or(r.Chat.Language, r.Voice.Language()))
	return chat.Message{
		Text:    v.Say("private.offer"),
		Buttons: [][]chat.Button{{press.Button(v.Label("private.button"), press.ToPrivate, "")}},
	}
}

// moveAllToPrivate moves the asker's boards from this group or, asked in private, from all their groups.
func moveAllToPrivate(r *action.Request) error {
	return moveToPrivate(r, action.Keep(r.GamesHere(), r.Playing)...)
}

func moveToPrivate(r *action.Request, games ...store.Game) error {
	direct, moved, already := r.Event.From.ID.Direct(), false, false
	for _, g := range games {
		if !r.Playing(g) || g.Stage != match.Playing {
			continue
		}
		if g.In(direct) != nil {
			already = true
			continue
		}
		for _, from := range g.Boards {
			if from.Guest || !from.Reaches(r.Who) {
				continue
			}
			g.Boards, moved = boards.MoveToPrivate(g.Boards, r.Who.ID, from.Chat), true
			r.Tx.SaveBoards(store.GameSubject(g.ID), g.Boards)
			r.Tx.ShowGame(direct, g.ID, store.Post)
			if play.AllPlayersLeft(g.Match, g.In(from.Chat)) {
				r.Tx.ShowGame(from.Chat, g.ID, store.Edit)
			}
			break
		}
	}
	switch {
	case moved:
		// They may have started the bot since it last tried.
		r.Tx.Unpark(direct)
	case already:
		return r.Refuse("private.already")
	default:
		return r.Refuse("private.none")
	}
	if !r.InOwnChat() && (r.Pressed() || r.Can.ReplyPrivately) {
		r.Tell(r.Voice.Say("private.moved"))
	}
	return nil
}

// moveToGroup brings the asker's board back from their private chat.
func moveToGroup(r *action.Request, g store.Game) error {
	own := g.In(r.Event.From.ID.Direct())
	switch {
	case !r.Mine(g):
		return r.RefuseFor(g, match.ErrNotPlayer)
	case g.FromSeek:
		return r.Refuse("stranger.hidden", action.GameID(g.ID))
	case own == nil || boards.GroupBoard(g.Boards, r.Who.ID) == nil:
		return r.Refuse("private.not_moved", action.GameID(g.ID))
	}
	note := chat.Message{Text: r.Voice.Say("private.returned", action.GameID(g.ID)), Private: true}
	onOwnBoard := r.Pressed() && r.InOwnChat() && r.Event.Message == own.Message
	if own.Message != "" && !onOwnBoard {
		r.Rewrite(own.Place(), own.Message, note)
	}
	all, home := boards.MoveToGroup(g.Boards, r.Who.ID)
	r.Tx.SaveBoards(store.GameSubject(g.ID), all)
	r.Tx.ShowGame(home.Chat, g.ID, store.Post)
	if r.InOwnChat() {
		r.Replace(note)
	}
	return nil
}
