package telegram

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/engine/match"
)

// undelayed is enough for a poll's reply, the next poll and an edit, on the slowest network.
const undelayed = 4*(leastDelay+delaySpread) + 50*time.Millisecond

// awaitResignQuestion returns how long it takes for g's player to be asked.
func (g *game) awaitResignQuestion() time.Duration {
	began := time.Now()
	g.await(g.group, "question", func(m fake.Message) bool {
		_, ok := m.Button("Yes, resign")
		return ok
	})
	return time.Since(began)
}

func TestTwoQuickGamesSilenceNobody(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		group := w.tg.Group("Club")
		games := w.gamesIn(group, 3)
		defer play(games[:2], quickThink)()
		time.Sleep(90 * time.Second)
		third := games[2]
		pressed := third.people[0].Press(third.board(group, third.match().Rev), "Resign")
		defer background(func(context.Context) {
			w.within(10*time.Second, "/help", w.ask(w.tg.User("Cem", ""), group, "/help"))
		})()
		w.within(10*time.Second, "the question", third.awaitResignQuestion())
		pressed.Answer()
	})
}

func TestAPlayerGoesBeforeASpammer(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		g, spammer := w.newGame(w.tg.Group("Club")), w.tg.User("Cem", "")
		rest()
		for range 40 {
			spammer.Say(g.group, "/help")
		}
		time.Sleep(5500 * time.Millisecond)
		said := g.people[0].Say(g.group, "/resign")
		next := w.await(g.group, "message", func(m fake.Message) bool { return m.Seq > said.Seq })
		if _, ok := next.Button("Yes, resign"); !ok {
			w.t.Errorf("before the question came:\n%s", next)
		}
	})
}

func TestACrowdedGroupGetsToastsAndOneOffer(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		group := w.tg.Group("Club")
		games := w.gamesIn(group, 5)
		rest()
		made := sum(playFor(3*time.Minute, games, quickThink))
		w.within(undelayed, "press to toast, the slowest", slices.Max(made.toasts))
		if made.silent > 0 {
			w.t.Errorf("%d of %d boards were slow after an empty toast", made.silent, len(made.boards))
		}
		if offers := slices.DeleteFunc(group.Messages(), func(m fake.Message) bool { return !isOffer(m) }); len(offers) != 1 {
			w.t.Errorf("%d offers to play in private", len(offers))
		}
	})
}

func TestAHangingAdminCheckDelaysNoMove(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		games, member := w.gamesApart(2), w.tg.User("Cem", "")
		rest()
		w.tg.Fail("getChatMember", slices.Repeat([]fake.Failure{fake.Hang(nil)}, 5)...)
		group := games[0].group
		for range 5 {
			member.Say(group, "/settings emoji")
		}
		time.Sleep(time.Second / 2)
		w.within(undelayed, "a move in the same group", games[0].move().boards[0])
		w.within(undelayed, "a move in another group", games[1].move().boards[0])
		w.await(group, "refusal", func(m fake.Message) bool { return strings.Contains(m.Text, "could not check") })
		if calls := w.tg.Calls("getChatMember"); calls != 1 {
			w.t.Errorf("%d admin checks, want one", calls)
		}
	})
}

func TestAReviewDelaysNoMove(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		games := w.gamesIn(w.tg.Group("Club"), 2)
		over, running := games[0], games[1]
		for range 6 {
			over.move()
		}
		over.people[0].Say(over.group, "/resign confirm")
		rest()
		if stage := over.match().Stage; stage != match.Ended {
			w.t.Fatalf("the game to review is at stage %v", stage)
		}
		stopSlowing := background(w.slowSearches)
		defer stopSlowing()
		said := over.people[0].Say(over.group, "/review")
		time.Sleep(undelayed)
		w.within(undelayed, "a move beside the review", running.move().boards[0])
		isReview := func(m fake.Message) bool { return m.ReplyTo == said.ID }
		if slices.ContainsFunc(over.group.Showing(), isReview) {
			w.t.Error("the review came before the board, so it was too quick to delay anything")
		}
		stopSlowing()
		w.await(over.group, "review", isReview)
	})
}

// slowSearches makes searches take simulated time, which computing alone does not.
// They pause for a moment after any event, even a press that is refused.
func (w *world) slowSearches(ctx context.Context) {
	for n := 0; backoff.Sleep(ctx, 20*time.Millisecond); n++ {
		who := chat.Telegram.User(strconv.Itoa(n))
		_, _ = w.core.Handle(ctx, chat.Event{
			ID: chat.EventID(who), Kind: chat.PressEvent, Place: chat.Place{Chat: who.Direct()}, From: chat.User{ID: who}, Data: "m:999:1:a",
		})
	}
}

func TestAServerWithoutLongPollsGetsAFewASecond(t *testing.T) {
	simulate(t, fake.Options{NoLongPolls: true}, func(w *world) {
		time.Sleep(10 * time.Second)
		if polls := w.tg.Calls("getUpdates"); polls > 50 {
			w.t.Errorf("%d polls in 10 s", polls)
		}
		who := w.tg.User("Cem", "")
		who.Say(who.Private(), "/help")
		began := time.Now()
		w.await(who.Private(), "help", fake.Message.FromBot)
		w.within(time.Second/2, "/help", time.Since(began))
	})
}
