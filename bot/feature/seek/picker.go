package seek

import (
	"cmp"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/render"
)

// askToSeek says what a stranger will see, above the games or the one button that begins.
func askToSeek(r *action.Request, p press.Proposal) {
	if p.Rules.IsZero() {
		r.Reply(seekPicker(r, p))
		return
	}
	v := r.Voice
	yes := press.Button(v.Label("seek.agree"), verbAgreeToSeek, p.String()).In(chat.Positive)
	r.ExpectYesOrNo(yes, chat.Button{})
	r.ReplyEphemeral(render.Join("\n\n", render.Join("\n", v.Say("seek.ask", render.Word("Game", v.Title(p.Rules))), v.Terms(p.Terms)), nameNotice(r)), []chat.Button{yes})
}

func nameNotice(r *action.Request) chat.Text {
	return r.Voice.Say("seek.notice", render.With("Player", r.Voice.Name(r.Who)))
}

// seekPicker offers games on the terms of p, whose rules are the draft.
func seekPicker(r *action.Request, p press.Proposal) chat.Message {
	v := r.Voice
	p.Terms.Clock = cmp.Or(p.Terms.Clock, defaultClock)
	rows := boards.ProposalPicker{Voice: v, Proposal: p, ClockOnly: true, Choose: boards.Proposing(verbAgreeToSeek), Redraft: boards.Proposing(verbDraftSeek)}.Buttons()
	var page chat.Text
	switch {
	case p.PickingTerms:
		page = v.Say("terms.clocks")
	case !p.Rules.IsZero():
		page = render.Join(" ", v.PickerPage(p.Rules), v.Say("house.seek"))
	case len(openSeeks(r)) > 0:
		rows = append(rows, []chat.Button{openSeeksButton(v)})
	}
	return chat.Message{
		Text:    render.Join("\n\n", render.Join("\n", v.Say("seek.which"), v.Terms(p.Terms)), page, nameNotice(r)),
		Buttons: rows, Private: true,
	}
}

func draftSeekButton(r *action.Request, p press.Proposal) error {
	if err := checkSeeking(r); err != nil {
		return err
	}
	r.Replace(seekPicker(r, p))
	return nil
}
