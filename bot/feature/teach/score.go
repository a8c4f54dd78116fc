package teach

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/phrase"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// maxStandings is how many games one answer tells of.
const maxStandings = 5

// tellStanding says whose turn it is, or the score, in the game indicated or in each of the asker's.
func tellStanding(r *action.Request, args typed.Args, asked phrase.Intent) error {
	games := action.Keep(r.GamesHere(), r.Playing)
	if g, ok, err := r.Indicated(args); err != nil {
		return err
	} else if ok {
		games = action.Keep([]store.Game{g}, r.Playing)
	} else if latest, ok := r.Latest(); ok && len(games) == 0 && asked == phrase.Score {
		games = []store.Game{latest}
	}
	if len(games) == 0 {
		return r.RefuseWithoutGame("refuse.no_game")
	}
	var lines []chat.Text
	var row []chat.Button
	for _, g := range games[:min(len(games), maxStandings)] {
		if asked == phrase.Score || g.Stage == match.Ended {
			lines = append(lines, scoreLine(r, g))
		} else {
			lines = append(lines, r.Voice.Listing(g.Match, r.Who))
		}
		row = append(row, press.GameButton(r.Voice.Label("phrase.board", action.GameID(g.ID)), press.Board, g.Match, ""))
	}
	if more := len(games) - maxStandings; more > 0 {
		lines = append(lines, r.Voice.Say("games.more", render.Count(more)))
	}
	r.ReplyEphemeral(render.Join("\n", lines...), row)
	return nil
}

// scoreLine counts what has been won, which the board shows too. It gives no opinion of the position.
func scoreLine(r *action.Request, g store.Game) chat.Text {
	side, _ := g.SideOf(r.Who)
	p := g.Game.Position()
	own, other := p.Won(side), p.Won(side.Other())
	key := render.Key("phrase.level")
	switch {
	case g.Stage == match.Ended:
		key = "phrase.over"
	case own > other:
		key = "phrase.ahead"
	case own < other:
		key = "phrase.behind"
	}
	return r.Voice.Say(key, action.GameID(g.ID), render.Number("Own", own), render.Number("Theirs", other),
		render.With("Opponent", r.Voice.Name(g.Player(side.Other()))))
}
