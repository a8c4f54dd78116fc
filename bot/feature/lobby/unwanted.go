package lobby

import (
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// These keep challenges from being used to pester. docs/operating.md states the first two.
const (
	// challengePause is how long nobody may challenge a person who has declined them.
	challengePause = 10 * time.Minute
	// maxWithdrawn is how many withdrawn challenges to one person bring the pause too: each has notified them.
	maxWithdrawn = 3
	// maxRecent bounds the ended games that are read to find either.
	maxRecent = 100
)

// challenging passes the challenges, ended or not, that one person made to another by name.
func challenging(from, to match.Player) action.Filter {
	return func(g store.Game) bool {
		return g.Started.IsZero() && samePerson(g.Player(g.Challenger), from) && samePerson(g.Player(g.Invitee()), to)
	}
}

// checkUnwanted refuses a challenge across a block, or during the pause.
// The two read alike, so that nobody learns of a block.
func checkUnwanted(r *action.Request, opponent match.Player) error {
	if err := checkBlocks(r, opponent); err != nil || opponent.IsZero() {
		return err
	}
	withdrawn := 0
	for _, g := range action.Keep(r.Tx.EndedSince(r.Who.ID, r.Now.Add(-challengePause), maxRecent), challenging(r.Who, opponent)) {
		if g.Ending == match.Cancelled {
			withdrawn++
		}
		if g.Ending == match.Declined || withdrawn == maxWithdrawn {
			return refuseForNow(r, opponent)
		}
	}
	return nil
}

// checkBlocks refuses a game with somebody who is banned, or has blocked the asker, or whom they have blocked.
func checkBlocks(r *action.Request, opponent match.Player) error {
	if opponent.IsZero() || r.Tx.MayPair(r.Who, opponent) {
		return nil
	}
	if hasBlocked(r.Tx.Tx, r.Who, opponent) && (r.Can.ReplyPrivately || r.Pressed()) {
		return r.Refuse("block.yours", render.With("Player", r.Voice.Name(opponent)))
	}
	return refuseForNow(r, opponent)
}

func refuseForNow(r *action.Request, opponent match.Player) error {
	return r.Refuse("manners.not_now", render.With("Player", r.Voice.Name(opponent)))
}

// checkNotRepeated refuses a second challenge to one person in a chat.
func checkNotRepeated(r *action.Request, opponent match.Player, games []store.Game) error {
	open := action.Keep(games, challenging(r.Who, opponent), r.Here)
	if len(open) == 0 {
		return nil
	}
	id := open[0].ID
	why := r.Voice.Say("manners.already", render.With("Player", r.Voice.Name(opponent)), action.GameID(id))
	return action.Question(why, []chat.Button{press.Call{Command: command.Cancel, Game: id}.Button(r.Voice.Label("manners.withdraw"))})
}
