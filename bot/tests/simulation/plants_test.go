package simulation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// plant is a fault put into the bot from outside.
type plant struct {
	// handle stands between the platform and the bot.
	handle func(*world, chat.Event) chat.Answer
	sender func(*world) chat.Sender
	// listener stands between a platform's connection and the bot.
	listener func(listener) chat.Sender
	// start runs on the store before each start.
	start func(*world)
	// often takes one step in five, if the fault needs a rare deed.
	often doing
}

func TestPlantedFaultsAreCaught(t *testing.T) {
	for _, c := range []struct {
		name  string
		plant plant
		want  error
	}{
		{"acknowledging before storing", plant{handle: acknowledgeOnly}, errLost},
		{"forgetting event ids", plant{handle: renameEvent}, errCause},
		{"obeying old boards", plant{handle: updateRevision, often: (*world).pressAgain}, errCause},
		{"obeying strangers", plant{handle: pressAsAwaited}, errCause},
		{"sowing another hole", plant{handle: sowFirstHole}, errRecord},
		{"losing a planned reply", plant{handle: skipSavingPlan, often: (*world).planReply}, errLost},
		{"refusing what was done", plant{handle: alwaysRefuse}, errAnswer},
		{"showing settings to a group", plant{handle: treatAsPrivate, often: saying("/settings my", aim{})}, errPrivate},
		{"dropping a send", plant{sender: func(w *world) chat.Sender { return hidingFailures{faultySender{w}} }}, errShown},
		{"calling nobody", plant{sender: func(w *world) chat.Sender { return withoutMentions{faultySender{w}} }}, errCall},
		{"calling at every start", plant{start: callAgain}, errCall},
		{"keeping the outbox in memory", plant{start: emptyOutbox}, errShown},
		{"charging for downtime", plant{start: hideDowntime}, errClock},
		{"charging for a platform's outage", plant{listener: func(l listener) chat.Sender { return hidingOutages{l} }, often: (*world).cutOff}, errClock},
		{"passing over the events that wait", plant{listener: func(l listener) chat.Sender { return neverCatchingUp{l} }, often: moveAndWait}, errClock},
		{"starting a clock before its board", plant{handle: startClocks, often: (*world).cutOff}, errClock},
		{"charging for time away", plant{handle: resumeClocks, often: leaveForTwoDays}, errClock},
		{"posting the puzzle at every start", plant{start: postDailyAgain, often: (*world).setDaily}, errDaily},
		{"lifting blocks for the forgotten", plant{handle: dropHashedBlocks, often: blockAndEvade}, errBlock},
		{"playing a stranger in a group", plant{start: showInGroups, often: (*world).seek}, errStranger},
		{"pairing whom the bot has not reached", plant{handle: assumeReached, often: (*world).seek}, errStranger},
		{"losing ratings", plant{start: clearRatings}, errPerson},
	} {
		t.Run(c.name, func(t *testing.T) {
			const maxSeeds = 100
			path := fakechat.StorePath(t)
			for seed := range uint64(maxSeeds) {
				if err := simulate(t, path, seed+1, c.plant).err; errors.Is(err, c.want) {
					t.Logf("seed %d: %v", seed+1, err)
					return
				}
			}
			t.Errorf("in %d seeds, never found that %v", maxSeeds, c.want)
		})
	}
}

// acknowledgeOnly now and then confirms an event that a crash keeps from the store.
func acknowledgeOnly(w *world, ev chat.Event) chat.Answer {
	if w.injects("crash after acknowledging", 0.015) {
		return chat.Answer{}
	}
	return w.handleUnchanged(ev)
}

func renameEvent(w *world, ev chat.Event) chat.Answer {
	ev.ID += chat.EventID(fmt.Sprint("/", w.tally["events"]))
	return w.handleUnchanged(ev)
}

// pressedHole returns the button of an event that presses a hole.
func pressedHole(ev chat.Event) (button, bool) {
	if ev.Kind != chat.PressEvent {
		return button{}, false
	}
	b := parseButton(ev.Data)
	return b, b.verb == "m"
}

func updateRevision(w *world, ev chat.Event) chat.Answer {
	if b, ok := pressedHole(ev); ok {
		ev.Data = fmt.Sprintf("m:%d:%d:%s", b.game, w.game(b.game).Rev, b.arg)
	}
	return w.handleUnchanged(ev)
}

func sowFirstHole(w *world, ev chat.Event) chat.Answer {
	if b, ok := pressedHole(ev); ok {
		ev.Data = fmt.Sprintf("m:%d:%d:a", b.game, b.rev)
	}
	return w.handleUnchanged(ev)
}

func pressAsAwaited(w *world, ev chat.Event) chat.Answer {
	if b, ok := pressedHole(ev); ok {
		if g := w.game(b.game); !g.Has(player(ev.From)) && !g.AwaitsComputer() {
			ev.From = chat.User{ID: userAt(g.Match, g.Awaited()), Name: g.Player(g.Awaited()).Name}
		}
	}
	return w.handleUnchanged(ev)
}

// skipSavingPlan turns Save plan into a step on the study board.
func skipSavingPlan(w *world, ev chat.Event) chat.Answer {
	if rest, ok := strings.CutPrefix(ev.Data, "use:"); ok && strings.HasSuffix(rest, ".s") {
		ev.Data = "s:" + rest
	}
	return w.handleUnchanged(ev)
}

func alwaysRefuse(w *world, ev chat.Event) chat.Answer {
	w.handleUnchanged(ev)
	return chat.Answer{Notice: chat.Text{{Text: "No."}}}
}

func treatAsPrivate(w *world, ev chat.Event) chat.Answer {
	ev.Private = ev.Private || ev.Text == "/settings my"
	return w.handleUnchanged(ev)
}

// hidingFailures reports a failed send as done, unless it calls somebody.
type hidingFailures struct{ chat.Sender }

func (s hidingFailures) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	id, err := s.Sender.Send(ctx, to, m)
	if failure, ok := errors.AsType[*chat.SendError](err); ok && failure.Fault == chat.Transient && !slices.ContainsFunc(m.Text, isMention) {
		return "dropped", nil
	}
	return id, err
}

type withoutMentions struct{ chat.Sender }

func (s withoutMentions) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	m.Text = slices.Clone(m.Text)
	for i, span := range m.Text {
		if isMention(span) {
			m.Text[i] = chat.Span{Kind: chat.Verbatim, Text: span.Text}
		}
	}
	return s.Sender.Send(ctx, to, m)
}

func (w *world) tamper(change func(*store.Tx)) {
	w.must(w.store.Update(func(tx *store.Tx) error {
		change(tx)
		return nil
	}))
}

func callAgain(w *world) {
	w.tamper(func(tx *store.Tx) {
		for _, g := range w.games {
			if g.Stage == match.Playing {
				tx.Queue(g.Boards[0].Chat, store.GameSubject(g.ID), store.Call)
			}
		}
	})
}

func emptyOutbox(w *world) {
	w.tamper(func(tx *store.Tx) {
		for _, id := range tx.ChatsWithShows() {
			for _, show := range tx.Shows(id) {
				tx.Shown(show)
			}
		}
	})
}

func hideDowntime(w *world) {
	w.tamper(func(tx *store.Tx) { tx.RecordHeartbeat(w.now, false) })
}

type hidingOutages struct{ listener }

func (l hidingOutages) Outage() (time.Duration, bool) {
	_, ongoing := l.listener.Outage()
	return 0, ongoing
}

type neverCatchingUp struct{ listener }

func (neverCatchingUp) CatchUp(context.Context) bool { return true }

// moveAndWait has the timers run days after a move that the bot has yet to be handed.
func moveAndWait(w *world, r *room) bool {
	if !pressing("m")(w, r) {
		return false
	}
	w.pass(8 * day)
	w.settle()
	return true
}

// startClocks has clocks run whether or not their boards have gone out.
func startClocks(w *world, ev chat.Event) chat.Answer {
	answer := w.handleUnchanged(ev)
	if !w.dead {
		w.tamper(func(tx *store.Tx) {
			for _, g := range tx.RunningOf(player(ev.From).ID) {
				g.Stopped = time.Time{}
				tx.SaveGame(g)
			}
		})
	}
	return answer
}

func clearRatings(w *world) {
	w.tamper(func(tx *store.Tx) {
		for _, r := range w.privates {
			tx.SavePerson(player(r.people[0]).ID, store.Person{})
		}
	})
}

// resumeClocks lets the clock of somebody who is away run on.
func resumeClocks(w *world, ev chat.Event) chat.Answer {
	answer := w.handleUnchanged(ev)
	if w.dead || !strings.Contains(ev.Text+ev.Data, "away") {
		return answer
	}
	w.tamper(func(tx *store.Tx) {
		for _, g := range tx.RunningOf(player(ev.From).ID) {
			g.Paused = 0
			tx.SaveGame(g)
		}
	})
	return answer
}

// leaveForTwoDays has a player go away for longer than that, and lets those days pass.
func leaveForTwoDays(w *world, r *room) bool {
	s, ok := w.look(r, "m")
	if !ok || w.say(r, s.who, "/settings away 3d", goAway(3*day)) == nil {
		return false
	}
	w.runBot()
	w.pass(2 * day)
	return true
}

func blockAndEvade(w *world, r *room) bool {
	return w.evadeBlock(r) || aboutSomebody("/block", block)(w, r)
}

// afterHandling changes each person's records after an event.
func afterHandling(w *world, ev chat.Event, change func(*store.Tx, match.PlayerID)) chat.Answer {
	answer := w.handleUnchanged(ev)
	if !w.dead {
		w.tamper(func(tx *store.Tx) {
			for _, r := range w.privates {
				change(tx, player(r.people[0]).ID)
			}
		})
	}
	return answer
}

func dropHashedBlocks(w *world, ev chat.Event) chat.Answer {
	return afterHandling(w, ev, func(tx *store.Tx, who match.PlayerID) {
		for _, b := range tx.BlocksBy(who) {
			if b.Whom.Forgotten {
				tx.DropBlock(b.ID)
			}
		}
	})
}

func assumeReached(w *world, ev chat.Event) chat.Answer {
	return afterHandling(w, ev, func(tx *store.Tx, who match.PlayerID) {
		if s, ok := tx.SeekOf(who); ok {
			s.Unreached = false
			tx.SaveSeek(s)
		}
	})
}

// showInGroups posts each game between strangers in the first group.
func showInGroups(w *world) {
	w.tamper(func(tx *store.Tx) {
		for _, g := range w.games {
			if in := w.groups[0].id(); g.FromSeek {
				tx.SaveBoards(store.GameSubject(g.ID), append(slices.Clone(g.Boards), store.Board{Chat: in}))
				tx.Queue(in, store.GameSubject(g.ID), store.Post)
			}
		}
	})
}
