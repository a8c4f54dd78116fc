package action

import (
	"context"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/throttle"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// maxDialogWait is less than a platform waits for the answer to a press.
const maxDialogWait = 8 * time.Second

// Answer is [Request.Tell] for words that must be read. A press gets them in a dialog.
func (r *Request) Answer(text chat.Text) {
	r.Tell(text)
	r.dialog = r.Pressed()
}

// AnswerAfterwards replaces the answer to a press with one that is worked out after the transaction.
// If the asker has too much slow work in hand, the answer stays as it is.
func (r *Request) AnswerAfterwards(answer func(context.Context) chat.Text) {
	r.slowNotice = func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, maxDialogWait)
		defer cancel()
		r.dispatcher.slowReplies.Do(ctx, throttle.Sender(r.Event), func() { r.notice = answer(ctx) })
	}
}

// CanOpenDialog reports whether the event is a press that is recent enough to be answered.
func (r *Request) CanOpenDialog() bool { return r.Pressed() && !r.Event.Late }

// LeadBack gives the answer a button that brings a game's board down again, if it is
// posted over that board. It does nothing unless just one of the games is running.
func (r *Request) LeadBack(games ...store.Game) {
	running := Keep(games, r.isVisible, func(g store.Game) bool { return g.Stage == match.Playing })
	if len(running) == 1 {
		r.backTo = &running[0]
	}
}

// placeAnswer keeps the handler's last reply from burying a board. A short answer to
// a press becomes a dialog, and any other leads back if the handler has asked for that.
func (r *Request) placeAnswer() {
	if len(r.replies) == 0 {
		return
	}
	reply := &r.replies[len(r.replies)-1]
	m := &reply.Message
	switch ephemeral := m.Private && r.Can.HideReply; {
	case r.CanOpenDialog() && len(r.replies) == 1 && len(r.notice) == 0 && reply.Replaces == "" && reply.Finish == nil && fitsDialog(*m):
		r.Answer(m.Text)
		r.replies = nil
	case r.Pressed() && reply.To != r.Event.Place && len(r.notice) == 0:
		r.Tell(r.Voice.Say("confide.sent"))
	case r.backTo != nil && reply.To == r.Event.Place && !ephemeral:
		m.Buttons = r.withWayBack(m.Buttons)
	}
}

// withWayBack gives the button a row of its own or, with a shorter label, a place in the last.
func (r *Request) withWayBack(rows [][]chat.Button) [][]chat.Button {
	back := press.GameButton(r.Voice.Label("button.back", GameID(r.backTo.ID)), press.Board, r.backTo.Match, "")
	rows = slices.Clone(rows)
	if len(rows) < boards.MaxRows {
		return append(rows, []chat.Button{back})
	}
	if last := &rows[len(rows)-1]; len(*last) < boards.MaxPerRow {
		back.Label = r.Voice.Label("house.back")
		*last = append(slices.Clip(*last), back)
	}
	return rows
}

// buriedForAsker returns the asker's own board, if an answer that only they see has pushed it up their screen.
func (r *Request) buriedForAsker() (chat.MessageID, bool) {
	if g := r.backTo; g != nil && r.Here(*g) && r.Mine(*g) {
		return g.In(r.Event.Chat).Message, true
	}
	return "", false
}

// fitsDialog reports whether a message is for the asker alone, is short, and has nothing to press, open or copy.
func fitsDialog(m chat.Message) bool {
	needsMessage := func(s chat.Span) bool {
		return slices.Contains([]chat.SpanKind{chat.Code, chat.Block, chat.Mention, chat.StartLink, chat.ChatLink, chat.Link}, s.Kind)
	}
	return m.Private && len(m.Buttons) == 0 && m.File == nil && m.Image == nil &&
		render.Length(m.Text) <= chat.MaxNotice && !slices.ContainsFunc(m.Text, needsMessage)
}
