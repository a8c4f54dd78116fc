package boards

import (
	"cmp"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// isFresh reports whether a player has just acted in a game. Any other change is a timer's, or has had to wait.
func isFresh(g store.Game, now time.Time) bool { return now.Sub(g.LastActed()) < time.Minute }

// fellDue returns the place in which a show calls a player, and reports whether it is a call that can share a message.
// One that follows an action keeps its own board, as does a game that has none yet, or whose board has been asked for.
func fellDue(g store.Game, show store.Show, now time.Time) (chat.Place, bool) {
	who, board := g.Player(g.Notify), g.In(show.Chat)
	due := show.Delivery == store.Call && !show.AskedFor && who.ID != "" && play.HasPersonToNotify(g.Match) && !isFresh(g, now) && (g.Stage != match.Ended || !g.Started.IsZero())
	if board == nil {
		return chat.Place{Chat: show.Chat}, due && show.Chat == store.PrivateChat(who)
	}
	return board.Place(), due && board.Message != "" && !board.Guest && board.Reaches(who)
}

// digest returns one message for all the calls to a player that have fallen due in a place, or nil if there is only this one.
func digest(tx *store.Tx, games *play.Games, g store.Game, show store.Show) *outbox.Digest {
	place, ok := fellDue(g, show, games.Now())
	if !ok {
		return nil
	}
	var (
		who   = g.Player(g.Notify)
		due   []store.Game
		shows []store.Show
	)
	for _, s := range tx.Shows(show.Chat) {
		if s.Delivery != store.Call || s.Subject.Game() == 0 {
			continue
		}
		other, found := tx.Game(s.Subject.Game())
		if at, ok := fellDue(other, s, games.Now()); found && ok && at == place && other.Player(other.Notify).Is(who) {
			due, shows = append(due, other), append(shows, s)
		}
	}
	if len(due) < 2 {
		return nil
	}
	v := render.VoiceFor(cmp.Or(tx.Chat(place.Chat).Language, who.Language)).In(zoneOf(tx, place.Chat))
	return &outbox.Digest{To: place, Message: digestMessage(v, due, who, games.Now()), Record: func(tx *store.Tx) {
		for i, s := range shows {
			if tx.Shown(s); due[i].In(s.Chat) != nil {
				tx.Queue(s.Chat, s.Subject, store.Edit)
			} else if play.IsMoversChat(due[i], s.Chat) {
				games.AfterDelivery(tx, due[i].Match, true)
			}
		}
	}}
}

func digestMessage(v render.Voice, games []store.Game, who match.Player, now time.Time) chat.Message {
	games = ByUrgency(games, who)
	for i, g := range games {
		games[i].Match = g.ResumeClock(now)
	}
	return chat.Message{
		Text:    render.Join("\n", v.Say("home.digest", render.With("Player", v.Mention(who))), List(v, games, who)),
		Buttons: ListButtons(games),
	}
}
