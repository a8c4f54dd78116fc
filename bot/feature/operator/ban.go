package operator

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/play"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store/kv"
)

func (d desk) bans(tx *play.Tx, who match.Player) bool {
	_, banned := banOn(tx.Tx, who.ID)
	return banned && !d.isOperator(who.ID)
}

func (d desk) bansEither(tx *play.Tx, a, b match.Player) bool {
	// The second may have been named by a handle alone.
	return d.bans(tx, a) || d.bans(tx, tx.Identify(b, chat.UserID(a.ID).Platform()))
}

// admit keeps out somebody who is banned. It answers them only where nobody else sees, so that they cannot make the bot post in a group.
func (d desk) admit(r *action.Request, always bool) (bool, error) {
	if !d.bans(r.Tx, r.Who) || always && r.Can.ReplyPrivately {
		return true, nil
	}
	// A ban on a former player could not find the games that they have begun since.
	if len(r.Tx.UnfinishedIDsOf(r.Who)) > 0 {
		if err := r.NeedWrite(); err != nil {
			return false, err
		}
		if err := expel(r, r.Who); err != nil {
			return false, err
		}
	}
	if r.Pressed() || r.Can.ReplyPrivately {
		r.Answer(render.Join("\n", r.Voice.Say("ban.refusal"), r.Voice.Operator(chat.Operator{Contact: d.Contact})))
	}
	return false, nil
}

func ban(r *action.Request, whom Person) error {
	name := render.With("Person", describe(r.Voice, whom))
	if _, banned := banWith(r.Tx.Tx, whom.Hash); banned {
		return r.Refuse("operator.banned_already", name)
	}
	b := Ban{ID: bans.NextNumber(r.Tx), Whom: whom, Made: r.Now}
	bans.Save(r.Tx, kv.Numbered(b.ID), b)
	r.Replace(chat.Message{Text: r.Voice.Say("operator.banned", name), Private: true})
	if whom.Forgotten {
		return nil
	}
	return expel(r, whom.Player)
}

// expel ends a person's games as /forget would, so that no opponent is left waiting.
func expel(r *action.Request, who match.Player) error {
	r.Registry.OnBan(r.Tx, who)
	for _, g := range r.Tx.UnfinishedOf(who) {
		if _, err := r.Tx.Apply(g, func(m match.Match) (match.Match, error) { return m.Leave(who, r.Now), nil }); err != nil {
			return err
		}
	}
	return nil
}

func unban(r *action.Request, whom Person) error {
	name := render.With("Person", describe(r.Voice, whom))
	b, banned := banWith(r.Tx.Tx, whom.Hash)
	if !banned {
		return r.Refuse("operator.not_banned", name)
	}
	bans.Remove(r.Tx, kv.Numbered(b.ID))
	r.ReplyEphemeral(r.Voice.Say("operator.unbanned", name))
	return nil
}
