package telegram

import (
	"context"
	"slices"
	"testing"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

func TestAnInlineMessageIsAChatThatCanOnlyBeEdited(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{}).start(func(_ context.Context, ev chat.Event) (chat.Answer, error) {
		return chat.Answer{Cards: slices.Repeat([]chat.InlineResult{{Title: "Mangala", Message: board}}, 60*len(ev.Text))}, nil
	})
	r.aylin.Language = "tr"
	cards, none := r.aylin.Query("m"), r.aylin.Query("")
	if len(cards) != 50 || len(none) != 0 {
		t.Fatalf("got %d and %d cards", len(cards), len(none))
	}
	asked := chat.Event{Kind: chat.Inline, From: userOf(r.aylin), Language: "tr"}
	typed := asked
	typed.Text = "m"
	r.want(typed, asked)
	r.aylin.Share(r.aylin.Private(), cards[0])
	r.want() // a shared card is not something said

	friends := r.tg.Elsewhere("Friends")
	r.bora.Press(r.aylin.Share(friends, cards[0]), "C").Answer()
	r.bora.Press(r.aylin.Share(friends, cards[0]), "C").Answer()
	events := r.take()
	ev, ctx := events[1], t.Context()
	if !ev.Guest || ev.Private || !isAdmin(t, ev) || ev.Data != "c" || ev.Chat == events[0].Chat {
		t.Errorf("got %+v", events)
	}
	if err := r.Edit(ctx, ev.Place, ev.Message, pictured(t, "a.png", 8)); err != nil || friends.Last().Text != "<a.png>" {
		t.Errorf("%v:\n%s", err, friends.Transcript())
	}
	_, err := r.Send(ctx, ev.Place, board)
	_ = wantFault(t, err, chat.Unreachable)
	_ = wantFault(t, r.Delete(ctx, ev.Place, ev.Message), chat.Uneditable)
	friends.Delete(friends.Last())
	_ = wantFault(t, r.Edit(ctx, ev.Place, ev.Message, board), chat.Uneditable)
}
