package discord

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
)

var secret = chat.Message{Text: say("psst").Text, Private: true}

func calling(u *fake.User) chat.Message {
	return chat.Message{Text: chat.Text{{Kind: chat.Mention, Text: u.Name, User: chat.Discord.User(u.ID)}, {Text: " to move"}}}
}

func TestCommandsBecomeEvents(t *testing.T) {
	r := manual(t)
	r.aylin.Nick, r.aylin.GlobalName, r.aylin.Locale = "Ay", "Aylin K", "tr"
	thread, other := r.general.Thread(), r.User("other")
	other.Bot = true

	i := r.aylin.Run(thread, "challenge", fake.Options{"game": " mangala ", "number": 12, "rated": true, "opponent": r.Bot()})
	ev := (<-r.pending).Event
	ev.Responder, ev.IsAdmin, ev.Stored = nil, nil, nil
	equal(t, ev, chat.Event{
		ID: chat.EventID("discord:" + i.ID), Kind: chat.MessageEvent, Place: place(thread), Parent: place(r.general).Chat, Server: server(r.general), Language: "tr",
		From: chat.User{ID: chat.Discord.User(r.aylin.ID), Name: "Ay"}, Text: "/challenge rated #12 mangala", NoThreads: true,
		Options:  map[string]string{"rated": "rated", "number": "#12", "game": "mangala"},
		Mentions: []chat.User{{ID: chat.Discord.User(fake.BotID), Name: "mancalabot", Kind: chat.ThisBot}},
	})

	r.aylin.Run(r.aylin.DM(), "challenge", fake.Options{"rated": false, "opponent": other})
	ev = (<-r.pending).Event
	equal(t, []any{ev.Private, ev.From.Name, ev.Text, ev.Mentions[0].Kind}, []any{true, "Aylin K", "/challenge", chat.OtherBot})
}

func TestAnswerThenFollowUps(t *testing.T) {
	r := manual(t)
	r.general.Deny(fake.ViewChannel)
	i, ev := r.run()
	id := r.send(ev.Responder, calling(r.aylin))
	r.send(ev.Responder, secret)
	r.send(ev.Responder, chat.Message{File: &chat.File{Name: "game.txt", Data: []byte("a b")}, Text: say("record").Text})
	equal(t, i.Wait().Response, fake.Replied)
	equal(t, string(id), i.WaitMessage().ID)
	r.shows("@aylin to move\n(pings aylin)\npsst\n(only for aylin)\nrecord\n(file game.txt)\n")
}

func TestAnswerWithoutItsIDIsLookedUp(t *testing.T) {
	for name, f := range map[string]fake.Failure{"lost": {LoseReply: true}, "bare": {Body: "{}"}} {
		t.Run(name, func(t *testing.T) {
			r := manual(t)
			f.Route = fake.Callback
			r.Fail(f)
			i := r.aylin.Run(r.general, "board", nil)
			equal(t, string(r.send((<-r.pending).Responder, say("once"))), i.WaitMessage().ID)
			r.shows("once\n")
		})
	}
}

func TestPressUpdatesAnOldBoard(t *testing.T) {
	r := manual(t)
	r.send(r.adapter, board)
	r.Advance(30 * 24 * time.Hour)
	r.general.Deny(fake.ViewChannel)
	i := r.aylin.Press(r.general.WaitText("board"), "A")
	ev := <-r.pending
	equal(t, []any{ev.Kind, ev.Data}, []any{chat.PressEvent, "a"})
	equal(t, ev.Responder.Edit(t.Context(), ev.Place, ev.Message, say("first")), nil)
	equal(t, ev.Responder.Edit(t.Context(), ev.Place, ev.Message, say("second")), nil)
	ev.answer <- chat.Answer{Notice: say("done").Text}
	r.general.WaitText("done")
	equal(t, i.Wait().Response, fake.Updated)
	r.shows("second\n(edited)\ndone\n(only for aylin)\n")
}

func TestSilentPressIsAcknowledged(t *testing.T) {
	r := manual(t)
	r.Fail(fake.Failure{Route: fake.Callback, Status: http.StatusBadGateway})
	i, ev := r.press()
	ev.answer <- chat.Answer{}
	equal(t, i.Wait().Response, fake.DeferredUpdate)
}

func TestEphemeralMessageIsDeletedByItsToken(t *testing.T) {
	r := manual(t)
	i, ev := r.run()
	r.send(ev.Responder, chat.Message{Text: board.Text, Buttons: board.Buttons, Private: true})
	ev.answer <- chat.Answer{}
	r.aylin.Press(i.WaitMessage(), "A")
	ev = <-r.pending
	equal(t, ev.Responder.Delete(t.Context(), ev.Place, ev.Message), nil)
	equal(t, len(r.general.Messages()), 0)
}

func TestSlowCommandIsDeferred(t *testing.T) {
	for name, want := range map[string]string{
		"board plain":      "hello\n",
		"board private":    "…\n(deleted)\npsst\n(only for aylin)\n",
		"board mention":    "…\n(deleted)\n@aylin to move\n(pings aylin)\n",
		"settings plain":   "…\n(only for aylin, deleted)\nhello\n",
		"settings private": "psst\n(only for aylin)\n",
		"settings mention": "…\n(only for aylin, deleted)\n@aylin to move\n(pings aylin)\n",
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.adapter.timing.deferAfter = 0
			r.start(r.handleManually)
			command, answer, _ := strings.Cut(name, " ")
			equal(t, r.aylin.Run(r.general, command, nil).Wait().Response, fake.Deferred)
			m := map[string]chat.Message{"plain": say("hello"), "private": secret, "mention": calling(r.aylin)}[answer]
			equal(t, string(r.send((<-r.pending).Responder, m)), r.general.Messages()[0].ID)
			r.shows(want)
		})
	}
}

func TestLostDeferralKeepsAMessagePrivate(t *testing.T) {
	r := manual(t)
	_, ev := r.run()
	r.Fail(fake.Failure{Status: http.StatusBadGateway, Times: 2})
	r.Fail(fake.Failure{LoseReply: true})
	_ = failure(t, r.reply(ev, secret), chat.Transient)
	equal(t, codeOf(ev.Responder.(*reply).acknowledge(t.Context())), codeAcknowledged)
	r.send(ev.Responder, secret)
	equal(t, r.general.WaitText("psst").OnlyFor, "aylin")
}

func TestQueuedPressIsDeferred(t *testing.T) {
	r := newRig(t)
	r.adapter.timing.deferAfter = 0
	r.start(r.handleManually)
	_, first := r.press()
	equal(t, r.aylin.Press(r.general.WaitText("board"), "A").Wait().Response, fake.DeferredUpdate)
	first.answer <- chat.Answer{}
	ev := <-r.pending
	equal(t, ev.Responder.Edit(t.Context(), ev.Place, ev.Message, say("moved")), nil)
	equal(t, len(r.Requests(fake.EditOriginal)), 1)
	r.shows("moved\n(edited)\n")
}

func TestUnusableTokenFallsBackOnlyForPublicMessages(t *testing.T) {
	for name, kill := range map[string]func(*rig, pendingEvent){
		"10062": func(r *rig, _ pendingEvent) { r.Advance(4 * time.Second) },
		"50027": func(r *rig, ev pendingEvent) {
			_ = ev.Responder.(*reply).acknowledge(r.t.Context())
			r.Advance(16 * time.Minute)
		},
		"10015": func(r *rig, ev pendingEvent) {
			_ = ev.Responder.(*reply).acknowledge(r.t.Context())
			r.Fail(fake.Failure{Route: fake.FollowUp, Status: http.StatusNotFound, Code: 10015})
		},
		"40094": func(r *rig, ev pendingEvent) {
			_ = ev.Responder.(*reply).acknowledge(r.t.Context())
			r.Fail(fake.Failure{Route: fake.FollowUp, Status: http.StatusBadRequest, Code: 40094})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := manual(t)
			_, ev := r.press()
			kill(r, ev)
			_ = failure(t, r.reply(ev, secret), chat.Rejected)
			equal(t, ev.Responder.Edit(t.Context(), ev.Place, ev.Message, say("moved")), nil)
			r.send(ev.Responder, say("hello"))
			r.shows("moved\n(edited)\nhello\n")
		})
	}
}

func TestUnconfirmedPostIsNotRepeatedByToken(t *testing.T) {
	r := manual(t)
	m := chat.Message{Text: board.Text, Key: "game 12 move 9"}
	r.Fail(fake.Failure{Route: fake.CreateMessage, LoseReply: true})
	_ = failure(t, r.try(r.general, m), chat.Transient)
	r.aylin.Run(r.general, "board", nil)
	equal(t, string(r.send((<-r.pending).Responder, m)), r.general.WaitText("board").ID)
	r.shows("board\n")
}

func TestRepeatsAreDropped(t *testing.T) {
	r := manual(t)
	i, ev := r.press()
	i.Repeat()
	r.Fail(fake.Failure{Route: fake.Callback, Status: http.StatusBadRequest, Code: 40060})
	ev.answer <- chat.Answer{Notice: say("stale").Text}
	r.aylin.Run(r.general, "board", nil)
	equal(t, (<-r.pending).Kind, chat.MessageEvent)
	r.WaitUntil("the refused answer", func() bool { return len(r.Requests(fake.Callback)) > 0 })
	equal(t, len(r.Requests(fake.Callback))+len(r.Requests(fake.FollowUp)), 1)
}

func TestQueuesAreOrderedSeparateAndBounded(t *testing.T) {
	r := manual(t)
	var last *fake.Interaction
	for n := range maxPerChannel + 1 {
		last = r.aylin.Run(r.general, "challenge", fake.Options{"number": n + 1})
	}
	equal(t, last.WaitMessage().String(), "Busy.\n(only for aylin)")
	held := <-r.pending
	r.aylin.Run(r.Channel(), "board", nil)
	equal(t, (<-r.pending).Text, "/board")
	for n := 2; n <= maxPerChannel; n++ {
		held.answer <- chat.Answer{Notice: say("ok").Text}
		held = <-r.pending
		equal(t, held.Text, "/challenge #"+strconv.Itoa(n))
	}
}

func TestStoredEventHoldsUpNothingAndAStopFinishesAll(t *testing.T) {
	r := manual(t)
	_, stored := r.run()
	r.aylin.Run(r.general, "challenge", nil)
	stored.Stored()
	stored.Stored()
	unstored := <-r.pending
	r.stop()
	r.WaitUntil("the gateway to close", func() bool { return r.Stats().Live == 0 })
	unstored.answer <- chat.Answer{Notice: say("quick").Text}
	r.general.WaitText("quick")
	stored.answer <- chat.Answer{Notice: say("slow").Text}
	equal(t, r.result(), nil)
	r.shows("quick\n(only for aylin)\nslow\n(only for aylin)\n")
}

func TestPanicCostsOneEvent(t *testing.T) {
	r := newRig(t)
	r.start(func(ctx context.Context, ev chat.Event) (chat.Answer, error) {
		if ev.Text == "/challenge" {
			panic(fake.Token)
		}
		return echo(ctx, ev)
	})
	r.aylin.Locale = "tr"
	equal(t, r.aylin.Run(r.general, "challenge", nil).WaitMessage().Text, "Bozuk.")
	r.answers(r.general)
}

func TestPressInArchivedThreadAsksForANewBoard(t *testing.T) {
	for name, m := range map[string]chat.Message{"text": say("moved"), "picture": withPicture(say("moved"), "a.gif")} {
		t.Run(name, func(t *testing.T) {
			r := manual(t)
			r.general = r.general.Thread()
			r.send(r.adapter, board)
			r.general.Archive()
			r.aylin.Press(r.newest(), "A")
			ev := <-r.pending
			_ = failure(t, ev.Responder.Edit(t.Context(), ev.Place, ev.Message, m), chat.Uneditable)
			r.send(ev.Responder, m)
			equal(t, r.newest().Text, "moved")
		})
	}
}
