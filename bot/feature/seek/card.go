package seek

import (
	"cmp"
	"context"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// readSeek is the [action.Reader] of seeks.
func readSeek(_ *boards.Renderer, tx *store.Tx, show store.Show) (outbox.View, bool) {
	s, ok := load(tx, ID(show.Subject.ID))
	cards := tx.Boards(show.Subject)
	i := slices.IndexFunc(cards, func(b store.Board) bool { return b.Chat == show.Chat })
	g, started := tx.Game(s.Game)
	if !ok || i < 0 || s.State == Paired && !started {
		return outbox.View{}, false
	}
	v := render.VoiceFor(cmp.Or(tx.Chat(show.Chat).Language, s.Player.Language))
	view := outbox.View{
		Board: &cards[i],
		Draw:  func(context.Context) chat.Message { return seekCard(v, s, g.Match, show.Delivery == store.Call) },
		Stub:  func() chat.Message { return chat.Message{Text: v.Say("seek.moved_down")} },
	}
	switch {
	case i > 0: // the card that it has left in a group
		view.Draw = func(context.Context) chat.Message { return chat.Message{Text: groupNotice(v, s.Player)} }
	case s.AwaitsCard && s.State == Waiting:
		view.After = func(tx *store.Tx, shown bool) { joinPool(tx, s.ID, shown) }
	}
	return view, true
}

// joinPool has a seek look for an opponent, if its card has been shown in private.
func joinPool(tx *store.Tx, id ID, shown bool) {
	if s, ok := load(tx, id); ok && shown && s.State == Waiting {
		s.AwaitsCard = false
		Save(tx, s)
		tx.Schedule(s.Timer(), s.Since)
	}
}

// groupNotice is all that a group is told of a seek.
func groupNotice(v render.Voice, who match.Player) chat.Text {
	player := render.With("Player", v.Name(who))
	if chat.UserID(who.ID).Platform().HasStartLinks() {
		return v.Say("seek.private_link", player, render.StartLink(startlink.Link{Kind: startlink.Seek}.String()))
	}
	return v.Say("seek.private", player)
}

// seekCard is a seek as its chat sees it. The match is zero unless it is paired.
func seekCard(v render.Voice, s Seek, m match.Match, call bool) chat.Message {
	player, game := render.With("Player", v.Name(s.Player)), render.Word("Game", v.Title(s.Rules))
	terms, life := match.Terms{Clock: s.Clock}, render.With("Time", v.Duration(seekLifetime(s.Pool)))
	computer := press.Button(v.Label("button.computer"), press.Play, press.ComputerGame{Rules: s.Rules}.String())
	again := press.Button(v.Label("seek.again"), verbSeek, s.proposal().String())
	switch s.State {
	case Waiting:
		if s.Takes != 0 {
			return chat.Message{Text: v.Say("seek.starting", player, game)}
		}
		return chat.Message{
			Text:    render.Join("\n", v.Say("seek.waiting", player, game), v.Terms(terms), v.Say("seek.meanwhile", life)),
			Buttons: [][]chat.Button{{computer, newStopButton(v.Label("button.cancel"), s)}, {openSeeksButton(v)}},
		}
	case Paired:
		if call {
			player = render.With("Player", v.Mention(s.Player))
		}
		return chat.Message{Text: v.Say("seek.paired", player, render.With("Opponent", v.Name(m.Opponent(s.Player))), action.GameID(m.ID))}
	case Unreachable:
		return chat.Message{Text: v.Say("seek.unreachable", player), Buttons: [][]chat.Button{{again, computer}}}
	case Lapsed:
		return chat.Message{Text: v.Say("seek.lapsed", player, game), Buttons: [][]chat.Button{{again, computer}}}
	default:
		return chat.Message{Text: v.Say("seek.cancelled", player, game), Buttons: [][]chat.Button{{again, computer}}}
	}
}
