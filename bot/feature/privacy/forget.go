package privacy

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// leaveBatch is how many unfinished games one transaction ends. With more, it would hold the writer for over 5 ms.
const leaveBatch = 25

// backupRetention is how long the bot's backups are kept, or zero if it takes none.
type backupRetention time.Duration

func (backups backupRetention) forgetCommand(r *action.Request, args typed.Args) error {
	if _, confirmed := args.TakeAny("input.confirm"); confirmed {
		return backups.forget(r)
	}
	return askToForget(r)
}

func askToForget(r *action.Request) error {
	var resigns chat.Text
	if running := len(action.Keep(r.Tx.RunningOf(r.Who.ID), r.Playing)); running > 0 && r.Can.ReplyPrivately {
		resigns = r.Voice.Say("forget.resigns", render.Count(running))
	}
	yes := press.Button(r.Voice.Label("button.forget"), verbForget, ownerTag(r.Who)).In(chat.Negative)
	r.ExpectYesOrNo(yes, chat.Button{})
	r.ReplyEphemeral(render.Join("\n", r.Voice.Say("forget.ask", render.With("Player", r.Voice.Name(r.Who))), resigns), []chat.Button{yes})
	return nil
}

// ownerTag ties a public button to one person, so that nobody else presses it by mistake.
func ownerTag(who match.Player) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(who.ID))) }

func (backups backupRetention) forgetButton(r *action.Request, d press.Data) error {
	if d.Arg != ownerTag(r.Who) {
		return r.Refuse("refuse.not_your_question")
	}
	return backups.forget(r)
}

func (backups backupRetention) forget(r *action.Request) error {
	edits, err := leave(r.Tx, r.Who)
	if err != nil {
		return err
	}
	for _, edit := range edits {
		r.Rewrite(edit.To, edit.Replaces, edit.Message)
	}
	text := r.Voice.Say("forget.done")
	if backups > 0 {
		kept := r.Voice.Duration(max(time.Duration(backups), time.Minute))
		text = render.Join(" ", text, r.Voice.Say("forget.backups", render.With("Time", kept)))
	}
	r.Replace(chat.Message{Text: text, Private: true})
	return nil
}

// leave ends a batch of a player's games and, if those were all, has the store forget them. It returns
// the edits that close their boards in their private chat, of which the outbox is about to lose track.
func leave(tx *play.Tx, who match.Player) (edits []outbox.Reply, err error) {
	user, ended := chat.UserID(who.ID), 0
	for _, id := range tx.UnfinishedIDsOf(who) {
		g, _ := tx.Game(id)
		side, plays := g.SideOf(who)
		if !plays || g.Stage == match.Ended {
			continue
		}
		if ended++; ended > leaveBatch {
			tx.PostponeForgetting(who)
			return edits, nil
		}
		if own := g.In(user.Direct()); own != nil && own.Message != "" {
			voice := render.VoiceFor(cmp.Or(tx.Chat(own.Chat).Language, who.Language, g.Player(side).Language))
			over := chat.Message{Text: voice.Say("refusal.ended", action.GameID(id))}
			edits = append(edits, outbox.Reply{To: own.Place(), Replaces: own.Message, Message: over, For: user, Class: outbox.Background})
		}
		if _, err := tx.Apply(g, func(m match.Match) (match.Match, error) { return m.Leave(who, tx.Now), nil }); err != nil {
			return nil, err
		}
		// Its last board may go out before the last batch.
		tx.EraseFrom(id, who)
	}
	tx.BeginForgetting(who)
	return edits, nil
}
