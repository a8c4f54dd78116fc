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
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// plant is a fault put into the bot from outside, to show that a check can fail.
type plant struct {
	// alter changes an event on its way to the bot, and drop reports whether to confirm it unhandled.
	alter func(*world, *chat.Event)
	drop  func(*world) bool
	// notice replaces that of every answer.
	notice chat.Text
	// sender and listener stand between the bot and a platform.
	sender   func(chat.Sender) chat.Sender
	listener func(listener) chat.Sender
	// atStart and afterEvent change the store.
	atStart    func(*world, *store.Tx)
	afterEvent func(*world, *store.Tx, chat.Event)
	// often takes one everyday step in five, if the fault needs a rare deed.
	often doing
}

func TestPlantedFaultsAreCaught(t *testing.T) {
	for _, c := range []struct {
		name     string
		scenario scenario
		want     error
		plant    plant
	}{
		{"acknowledging before storing", everyday, errLost, plant{drop: func(w *world) bool { return w.injects("crash after acknowledging", 0.015) }}},
		{"forgetting event ids", everyday, errCause, plant{alter: renameEvent}},
		{"obeying old boards", everyday, errCause, plant{alter: inHolePresses(updateRevision), often: (*world).pressAgain}},
		{"obeying strangers", everyday, errCause, plant{alter: inHolePresses(pressAsAwaited)}},
		{"sowing another hole", everyday, errRecord, plant{alter: inHolePresses(sowFirstHole)}},
		{"losing a planned reply", everyday, errLost, plant{alter: skipSavingPlan, often: (*world).planReply}},
		{"refusing what was done", everyday, errAnswer, plant{notice: chat.Text{{Text: "No."}}}},
		{"showing settings to a group", everyday, errPrivate, plant{alter: treatAsPrivate, often: saying("/settings my", aim{})}},
		{"dropping a send", everyday, errShown, plant{sender: func(s chat.Sender) chat.Sender { return hidingFailures{s} }}},
		{"calling nobody", everyday, errCall, plant{sender: func(s chat.Sender) chat.Sender { return withoutMentions{s} }}},
		{"calling at every start", everyday, errCall, plant{atStart: callAgain}},
		{"keeping the outbox in memory", everyday, errShown, plant{atStart: emptyOutbox}},
		{"charging for downtime", everyday, errClock, plant{atStart: func(w *world, tx *store.Tx) { tx.Beat(w.now, false) }}},
		{"charging for a platform's outage", everyday, errClock, plant{listener: func(l listener) chat.Sender { return hidingOutages{l} }, often: (*world).cutOff}},
		{"passing over the events that wait", everyday, errClock, plant{listener: func(l listener) chat.Sender { return neverCatchingUp{l} }, often: moveAndWait}},
		{"starting a clock before its board", everyday, errClock, plant{afterEvent: startClocks, often: (*world).cutOff}},
		{"charging for time away", everyday, errClock, plant{afterEvent: resumeClocks, often: leaveForTwoDays}},
		{"posting the puzzle at every start", everyday, errDaily, plant{atStart: postDailyAgain, often: (*world).setDaily}},
		{"lifting blocks for the forgotten", everyday, errBlock, plant{afterEvent: dropBlocksOfForgotten, often: blockAndEvade}},
		{"playing a stranger in a group", everyday, errStranger, plant{atStart: showInGroups, often: (*world).seek}},
		{"pairing whom the bot has not reached", everyday, errStranger, plant{afterEvent: assumeReached, often: (*world).seek}},
		{"losing ratings", everyday, errPerson, plant{atStart: clearRatings}},

		{"counting a game twice", wholeTournament, errCount, plant{atStart: inFirstPairing(func(p *contest.Pairing) { p.Games = append(p.Games, p.Games[0]) })}},
		{"giving the point to the loser", wholeTournament, errCount, plant{atStart: inFirstPairing(func(p *contest.Pairing) { p.Halves = [2]int{0, 2} })}},
		{"losing the job that pairs", wholeTournament, errStalled, plant{afterEvent: dropPairingJob}},
		{"losing a tournament's ratings", wholeTournament, errPerson, plant{atStart: clearRatings}},
		{"keeping the organiser's name", wholeTournament, errFile, plant{afterEvent: keepOrganisersName}},
	} {
		t.Run(c.name, func(t *testing.T) {
			const maxSeeds = 100
			path := fakechat.StorePath(t)
			for seed := range uint64(maxSeeds) {
				if err := simulate(t, path, seed+1, c.scenario, c.plant).err; errors.Is(err, c.want) {
					t.Logf("seed %d: %v", seed+1, err)
					return
				}
			}
			t.Errorf("in %d seeds, never found that %v", maxSeeds, c.want)
		})
	}
}

func renameEvent(w *world, ev *chat.Event) { ev.ID += chat.EventID(fmt.Sprint("/", w.tally["events"])) }

// inHolePresses alters only the events that press a hole.
func inHolePresses(alter func(*chat.Event, button, *game)) func(*world, *chat.Event) {
	return func(w *world, ev *chat.Event) {
		if strings.HasPrefix(ev.Data, "m:") {
			b := parseButton(ev.Data)
			alter(ev, b, w.game(b.game))
		}
	}
}

func updateRevision(ev *chat.Event, b button, g *game) {
	ev.Data = fmt.Sprintf("m:%d:%d:%s", b.game, g.Rev, b.arg)
}

func sowFirstHole(ev *chat.Event, b button, _ *game) {
	ev.Data = fmt.Sprintf("m:%d:%d:a", b.game, b.rev)
}

func pressAsAwaited(ev *chat.Event, _ button, g *game) {
	if !g.Has(match.Player{ID: match.PlayerID(ev.From.ID)}) && !g.AwaitsComputer() {
		ev.From = chat.User{ID: g.mover(), Name: g.Player(g.Awaited()).Name}
	}
}

// skipSavingPlan turns Save plan into a step on the study board.
func skipSavingPlan(_ *world, ev *chat.Event) {
	if rest, ok := strings.CutPrefix(ev.Data, "use:"); ok && strings.HasSuffix(rest, ".s") {
		ev.Data = "s:" + rest
	}
}

func treatAsPrivate(_ *world, ev *chat.Event) { ev.Private = ev.Private || ev.Text == "/settings my" }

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

type hidingOutages struct{ listener }

func (l hidingOutages) Outage() (time.Duration, bool) {
	_, ongoing := l.listener.Outage()
	return 0, ongoing
}

type neverCatchingUp struct{ listener }

func (neverCatchingUp) CatchUp(context.Context) bool { return true }

func callAgain(w *world, tx *store.Tx) {
	for _, g := range w.games {
		if g.Stage == match.Playing {
			tx.Queue(g.Boards[0].Chat, g.ID, store.Call)
		}
	}
}

func emptyOutbox(_ *world, tx *store.Tx) {
	for _, id := range tx.Waiting() {
		for show, ok := tx.NextShow(id); ok; show, ok = tx.NextShow(id) {
			tx.Shown(show)
		}
	}
}

func clearRatings(w *world, tx *store.Tx) {
	for _, p := range w.everybody {
		tx.SavePerson(p.player().ID, store.Person{})
	}
}

// showInGroups posts each game between strangers in the first group.
func showInGroups(w *world, tx *store.Tx) {
	for _, g := range w.games {
		if in := w.groups[0].id(); g.Strangers {
			tx.SaveBoards(store.GameSubject(g.ID), append(slices.Clone(g.Boards), store.Board{Chat: in}))
			tx.Queue(in, g.ID, store.Post)
		}
	}
}

// startClocks has clocks run whether or not their boards have gone out.
func startClocks(_ *world, tx *store.Tx, ev chat.Event) {
	for _, g := range tx.RunningOf(match.PlayerID(ev.From.ID)) {
		g.Stopped = time.Time{}
		tx.Save(g)
	}
}

// resumeClocks lets the clock of somebody who is away run on.
func resumeClocks(_ *world, tx *store.Tx, ev chat.Event) {
	if !strings.Contains(ev.Text+ev.Data, "away") {
		return
	}
	for _, g := range tx.RunningOf(match.PlayerID(ev.From.ID)) {
		g.Paused = 0
		tx.Save(g)
	}
}

// moveAndWait has the timers run days after a move that the bot has yet to be handed.
func moveAndWait(w *world, r *room) bool {
	if !pressing("m")(w, r) {
		return false
	}
	w.pass(8 * day)
	w.settle()
	return true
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
