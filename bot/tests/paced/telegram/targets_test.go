package telegram

import (
	"context"
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat/backoff"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// These are tests even at full size, since testing/synctest cannot run a Benchmark function.
var full = flag.Bool("full", false, "run the targets at the sizes of docs/performance.md")

func size[T any](small, large T) T {
	if *full {
		return large
	}
	return small
}

const (
	quickThink = 2 * time.Second
	// calmThink keeps one game within its group's limit.
	calmThink = 7 * time.Second
	// allowance is the calls that Telegram takes from a bot in a second.
	allowance = 30
)

// rest lets every chat's limits recover from the setting up.
func rest() { time.Sleep(2 * time.Minute) }

// wantLive holds live presses to their target.
func (w *world) wantLive(live moves) {
	w.t.Helper()
	w.t.Logf("%d presses, median %v", len(live.boards), live.boards.percentile(50))
	w.within(time.Second, "press to board, p99", live.boards.percentile(99))
	w.within(2*time.Second, "press to board, the slowest", slices.Max(live.boards))
}

func TestTargetRemindersDelayNoLivePress(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		games := w.gamesApart(20)
		rest()
		groups := w.storeSilentGames(size(600, 10_000), games[0].match().Game.Ruleset())
		began, stop := time.Now(), play(games, calmThink)
		ctx, cancel := context.WithTimeout(context.Background(), time.Duration(len(groups))*time.Second/10)
		defer cancel()
		for _, group := range groups {
			if _, ok := group.Watch(ctx, func(m fake.Message) bool { return strings.Contains(m.Text, "Reminder") }); !ok {
				w.t.Errorf("a reminder has not come after %v", time.Since(began))
				break
			}
		}
		w.t.Logf("%d reminders: %v", len(groups), time.Since(began))
		w.wantLive(sum(stop()))
	})
}

// storeSilentGames adds a game to each of n new groups, with its reminder due now.
func (w *world) storeSilentGames(n int, rules engine.Ruleset) []*fake.Chat {
	groups, games := make([]*fake.Chat, n), make([]store.Game, n)
	yesterday := time.Now().Add(-24 * time.Hour)
	for i := range groups {
		groups[i] = w.tg.Group("Club")
		m, err := match.Challenge(playerOf(w.tg.User("Cem", "")), match.Player{}, rules, match.Terms{}, yesterday)
		w.check(err)
		m, err = m.Accept(playerOf(w.tg.User("Deniz", "")), yesterday)
		w.check(err)
		games[i] = store.Game{Match: m, Boards: []store.Board{{Chat: chatOf(groups[i])}}}
	}
	w.check(w.store.Update(func(tx *store.Tx) error {
		for _, g := range games {
			tx.AddGame(g)
		}
		return nil
	}))
	return groups
}

func TestTargetOldUpdatesDelayNoLivePress(t *testing.T) {
	const updatesEach = 10
	for name, oldUpdate := range map[string]func(*game){
		"commands": func(g *game) { g.people[0].Say(g.group, "/board") },
		"presses":  func(g *game) { g.press() },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, fake.Options{}, func(w *world) {
				live, old := w.gamesApart(20), w.gamesApart(size(60, 200))
				rest()
				w.stop()
				for range updatesEach {
					for _, g := range old {
						oldUpdate(g)
					}
				}
				seen := old[len(old)-1].group.Last()
				time.Sleep(time.Minute)
				w.start()
				first := live[0].move()
				w.within(2*time.Second, "a press made as the bot starts", first.boards[0])
				first.add(sum(playFor(size(20*time.Second, 90*time.Second), live[1:], calmThink)))
				w.wantLive(first)
				for _, g := range old {
					w.await(g.group, "answer to an old update", func(m fake.Message) bool { return m.Seq > seen.Seq })
				}
			})
		})
	}
}

func TestTargetAFullGroupIsFair(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		group, spammer := w.tg.Group("Club"), w.tg.User("Cem", "")
		games := w.gamesIn(group, 5)
		rest()
		stopGames := play(games, quickThink)
		defer background(func(ctx context.Context) {
			for backoff.Sleep(ctx, time.Second) {
				spammer.Say(group, "/help")
			}
		})()
		var replies waits
		for range size(5, 30) {
			time.Sleep(20*time.Second + w.upTo(10*time.Second))
			replies = append(replies, together(2, func(int) time.Duration { return w.ask(w.tg.User("Deniz", ""), group, "/help") })...)
		}
		w.within(10*time.Second, "the slowest reply to two who ask at once", slices.Max(replies))
		var means waits
		for _, made := range stopGames() {
			means = append(means, made.boards.mean())
		}
		w.t.Logf("each game's mean wait: %v", means)
		w.within(2*slices.Min(means)-1, "the slowest game's mean wait", slices.Max(means))
	})
}

func TestTargetManyChatsUseTheAllowance(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		stop := play(w.gamesApart(size(150, 1000)), quickThink)
		time.Sleep(quickThink)
		span, before := size(20*time.Second, 5*time.Minute), w.tg.Usage().Accepted
		time.Sleep(span)
		used := float64(w.tg.Usage().Accepted-before) / span.Seconds() / allowance
		made := sum(stop())
		w.t.Logf("%.1f%% of the allowance; press to board, p99: %v", 100*used, made.boards.percentile(99))
		if used < 0.95 {
			w.t.Errorf("%.1f%% of the allowance went on sends and edits, want 95%%", 100*used)
		}
		w.within(time.Second, "press to toast, the slowest", slices.Max(made.toasts))
	})
}

func TestStartingGamesWithoutEndStarvesNoOther(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		group, spammer := w.tg.Group("Club"), w.tg.User("Cem", "")
		games := w.gamesIn(group, 1)
		rest()
		defer background(func(ctx context.Context) {
			for backoff.Sleep(ctx, time.Second) {
				spammer.Say(group, "/play")
				spammer.Say(group, "/abort")
			}
		})()
		boards := sum(playFor(2*time.Minute, games, quickThink)).boards
		w.within(10*time.Second, "the slowest board", slices.Max(boards))
	})
}

func TestTargetTenPairsPlayFromOneGroup(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		group := w.tg.Group("Club")
		games := w.gamesIn(group, 10)
		playFor(time.Minute, games, quickThink)
		offer := w.await(group, "offer", isOffer)
		together(len(games), func(i int) error {
			g := games[i]
			for side, who := range g.people {
				who.Say(who.Private(), "/start")
				who.Press(offer, privateButton).Answer()
				g.rooms[side] = who.Private()
				g.board(who.Private(), g.match().Rev)
			}
			return nil
		})
		time.Sleep(quickThink)
		w.wantLive(sum(playFor(size(30*time.Second, 2*time.Minute), games, quickThink)))
	})
}

const privateButton = "Play in private"

func isOffer(m fake.Message) bool {
	_, ok := m.Button(privateButton)
	return ok
}
