package lobby

import (
	"cmp"
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/outbox"
	"mancalabot/bot/internal/press"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// readSeek is the [outbox.Reader] of seeks.
func readSeek(tx *store.Tx, show store.Show) (outbox.View, bool) {
	s, ok := tx.Seek(store.SeekID(show.Subject.ID))
	card, shown := tx.SeekBoard(s)
	g, started := tx.Game(s.Game)
	if !ok || !shown || card.Chat != show.Chat || s.State == store.SeekPaired && !started {
		return outbox.View{}, false
	}
	v := render.In(cmp.Or(tx.Chat(show.Chat).Language, s.Player.Language))
	return outbox.View{
		Board: &card,
		Draw:  func(context.Context) chat.Message { return seekCard(v, s, g.Match, show.How == store.Call) },
		Stub:  func() chat.Message { return chat.Message{Text: v.Say("seek.moved_down")} },
	}, true
}

// seekCard is a seek as its chat sees it. The match is zero unless it is paired.
func seekCard(v render.Voice, s store.Seek, m match.Match, call bool) chat.Message {
	player, game := render.With("Player", v.Name(s.Player)), render.Word("Game", v.Title(s.Rules))
	terms, life := match.Terms{PerMove: s.PerMove}, render.With("Time", v.Duration(seekLife(s.Pool)))
	computer := press.Button(v.Label("button.computer"), press.Play, press.ComputerGame{Rules: s.Rules}.String())
	again := press.Button(v.Label("seek.again"), verbSeek, press.Proposal{Rules: s.Rules, Terms: terms}.String())
	switch s.State {
	case store.SeekWaiting:
		return chat.Message{
			Text:    render.Join("\n", v.Say("seek.waiting", player, game), v.Terms(terms), v.Say("seek.meanwhile", life)),
			Buttons: [][]chat.Button{{computer, newStopButton(v.Label("button.cancel"), s)}},
		}
	case store.SeekPaired:
		if call {
			player = render.With("Player", v.Mention(s.Player))
		}
		side, _ := m.SideOf(s.Player)
		return chat.Message{Text: v.Say("seek.paired", player, render.With("Opponent", v.Name(m.Player(side.Other()))), action.GameID(m.ID))}
	case store.SeekLapsed:
		return chat.Message{Text: v.Say("seek.lapsed", player, game), Buttons: [][]chat.Button{{again, computer}}}
	default:
		return chat.Message{Text: v.Say("seek.cancelled", player, game), Buttons: [][]chat.Button{{again, computer}}}
	}
}
