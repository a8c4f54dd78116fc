package simulation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// plantedFault is a fault put into the bot from outside, to show that a check can fail.
type plantedFault struct {
	// alter changes an event on its way to the bot, and drop reports whether to confirm it unhandled.
	alter func(*simulator, *chat.Event)
	drop  func(*simulator) bool
	// notice replaces that of every answer.
	notice chat.Text
	// sender and listener stand between the bot and a platform.
	sender   func(chat.Sender) chat.Sender
	listener func(listener) chat.Sender
	// atStart and afterEvent change the store.
	atStart    func(*simulator, *store.Tx)
	afterEvent func(*simulator, *store.Tx, chat.Event)
	// provoke takes one everyday step in five, if the fault needs a rare action.
	provoke attempt
}

func TestPlantedFaultsAreCaught(t *testing.T) {
	for _, c := range []struct {
		name     string
		scenario scenario
		want     error
		planted  plantedFault
	}{
		{"acknowledging before storing", everyday, errLost, plantedFault{drop: func(sim *simulator) bool { return sim.injects("crash after acknowledging", 0.015) }}},
		{"forgetting event ids", everyday, errCause, plantedFault{alter: renameEvent}},
		{"obeying old boards", everyday, errCause, plantedFault{alter: inHolePresses(updateRevision), provoke: (*simulator).pressAgain}},
		{"obeying strangers", everyday, errCause, plantedFault{alter: inHolePresses(pressAsAwaited)}},
		{"sowing another hole", everyday, errRecord, plantedFault{alter: inHolePresses(sowFirstHole)}},
		{"losing a planned reply", everyday, errLost, plantedFault{alter: skipSavingPlan, provoke: (*simulator).planReply}},
		{"refusing what was done", everyday, errAnswer, plantedFault{notice: chat.Text{{Text: "No."}}}},
		{"showing settings to a group", everyday, errPrivate, plantedFault{alter: treatAsPrivate, provoke: saying("/settings my", noChange)}},
		{"dropping a send", everyday, errShown, plantedFault{sender: func(s chat.Sender) chat.Sender { return hidingFailures{s} }}},
		{"calling nobody", everyday, errCall, plantedFault{sender: func(s chat.Sender) chat.Sender { return withoutMentions{s} }}},
		{"calling at every start", everyday, errCall, plantedFault{atStart: callAgain}},
		{"keeping the outbox in memory", everyday, errShown, plantedFault{atStart: emptyOutbox}},
		{"charging for downtime", everyday, errClock, plantedFault{atStart: func(sim *simulator, tx *store.Tx) { tx.RecordHeartbeat(sim.now(), false) }}},
		{"charging for a platform's outage", everyday, errClock, plantedFault{listener: func(l listener) chat.Sender { return hidingOutages{l} }, provoke: (*simulator).startOutage}},
		{"passing over the events that wait", everyday, errClock, plantedFault{listener: func(l listener) chat.Sender { return neverCatchingUp{l} }, provoke: moveAndWait}},
		{"starting a clock before its board", everyday, errClock, plantedFault{afterEvent: startClocks, provoke: (*simulator).startOutage}},
		{"charging for time away", everyday, errClock, plantedFault{afterEvent: resumeClocks, provoke: leaveForTwoDays}},
		{"taking from a bank", everyday, errClock, plantedFault{afterEvent: drainBanks}},
		{"befriending for both", everyday, errStranger, plantedFault{afterEvent: befriendAll, provoke: meetAndChallenge}},
		{"posting the puzzle at every start", everyday, errDaily, plantedFault{atStart: postDailyAgain, provoke: (*simulator).setDaily}},
		{"lifting blocks for the forgotten", everyday, errBlock, plantedFault{afterEvent: dropBlocksOfForgotten, provoke: blockAndEvade}},
		{"playing a stranger in a group", everyday, errStranger, plantedFault{atStart: showInGroups, provoke: (*simulator).seek}},
		{"pairing whom the bot has not reached", everyday, errStranger, plantedFault{afterEvent: assumeReached, provoke: (*simulator).seek}},
		{"losing ratings", everyday, errPerson, plantedFault{atStart: clearRatings}},

		{"counting a game twice", wholeTournament, errCount, plantedFault{atStart: inFirstPairing(func(p *contest.Pairing) { p.Games = append(p.Games, p.Games[0]) })}},
		{"giving the point to the loser", wholeTournament, errCount, plantedFault{atStart: inFirstPairing(func(p *contest.Pairing) { p.Halves = [2]int{0, 2} })}},
		{"losing the job that pairs", wholeTournament, errStalled, plantedFault{afterEvent: dropPairingJob}},
		{"losing a tournament's ratings", wholeTournament, errPerson, plantedFault{atStart: clearRatings}},
		{"keeping the organiser's name", wholeTournament, errFile, plantedFault{afterEvent: keepOrganisersName}},
	} {
		t.Run(c.name, func(t *testing.T) {
			const maxSeeds = 100
			rig := newRig(t)
			for seed := range uint64(maxSeeds) {
				if err := simulate(rig, seed+1, c.scenario, c.planted).err; errors.Is(err, c.want) {
					t.Logf("seed %d: %v", seed+1, err)
					return
				}
			}
			t.Errorf("in %d seeds, never found that %v", maxSeeds, c.want)
		})
	}
}

func renameEvent(sim *simulator, ev *chat.Event) {
	ev.ID += chat.EventID(fmt.Sprint("/", sim.counts["events"]))
}

// inHolePresses alters only the events that press a hole.
func inHolePresses(alter func(*chat.Event, button, *game)) func(*simulator, *chat.Event) {
	return func(sim *simulator, ev *chat.Event) {
		if strings.HasPrefix(ev.Data, "m:") {
			b := parseButton(ev.Data)
			alter(ev, b, sim.game(b.game))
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
func skipSavingPlan(_ *simulator, ev *chat.Event) {
	if rest, ok := strings.CutPrefix(ev.Data, "use:"); ok && strings.HasSuffix(rest, ".s") {
		ev.Data = "s:" + rest
	}
}

func treatAsPrivate(_ *simulator, ev *chat.Event) {
	ev.Private = ev.Private || ev.Text == "/settings my"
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

type hidingOutages struct{ listener }

func (l hidingOutages) Outage() (time.Duration, bool) {
	_, ongoing := l.listener.Outage()
	return 0, ongoing
}

type neverCatchingUp struct{ listener }

func (neverCatchingUp) CatchUp(context.Context) bool { return true }

func callAgain(sim *simulator, tx *store.Tx) {
	for _, g := range sim.games {
		if g.Stage == match.Playing {
			tx.Queue(g.Boards[0].Chat, store.GameSubject(g.ID), store.Call)
		}
	}
}

func emptyOutbox(_ *simulator, tx *store.Tx) {
	for _, id := range tx.ChatsWithShows() {
		for _, show := range tx.Shows(id) {
			tx.Shown(show)
		}
	}
}

func clearRatings(sim *simulator, tx *store.Tx) {
	for _, p := range sim.everybody {
		tx.SavePerson(p.player().ID, store.Person{})
	}
}

// showInGroups posts each game between strangers in the first group.
func showInGroups(sim *simulator, tx *store.Tx) {
	for _, g := range sim.games {
		if in := sim.groups[0].id(); g.FromSeek {
			tx.SaveBoards(store.GameSubject(g.ID), append(slices.Clone(g.Boards), store.Board{Chat: in}))
			tx.Queue(in, store.GameSubject(g.ID), store.Post)
		}
	}
}

// startClocks has clocks run whether or not their boards have gone out.
func startClocks(_ *simulator, tx *store.Tx, ev chat.Event) {
	for _, g := range tx.RunningOf(match.PlayerID(ev.From.ID)) {
		g.Stopped = time.Time{}
		tx.SaveGame(g)
	}
}

// resumeClocks lets the clock of somebody who is away run on.
func resumeClocks(_ *simulator, tx *store.Tx, ev chat.Event) {
	if !strings.Contains(ev.Text+ev.Data, "away") {
		return
	}
	for _, g := range tx.RunningOf(match.PlayerID(ev.From.ID)) {
		g.Paused = 0
		tx.SaveGame(g)
	}
}

// moveAndWait has the timers run days after a move that the bot has yet to be handed.
func moveAndWait(sim *simulator, r *room) bool {
	if !pressing("m")(sim, r) {
		return false
	}
	sim.advance(8 * day)
	sim.settle()
	return true
}

// leaveForTwoDays has a player go away for longer than that, and lets those days pass.
func leaveForTwoDays(sim *simulator, r *room) bool {
	s, ok := sim.findButton(r, "m")
	if !ok || sim.say(r, s.who, "/settings away 3d", goAway(3*day)) == nil {
		return false
	}
	sim.runBot()
	sim.advance(2 * day)
	return true
}

func blockAndEvade(sim *simulator, r *room) bool {
	return sim.evadeBlock(r) || aboutSomebody("/block", block)(sim, r)
}

func drainBanks(sim *simulator, tx *store.Tx, _ chat.Event) {
	for _, seen := range sim.games {
		if g, ok := tx.Game(seen.ID); ok && g.Bank > 0 && g.Game.Len() > seen.Match.Game.Len() {
			g.Seats[g.Awaited()].Spent += time.Second + g.Increment
			tx.SaveGame(g)
		}
	}
}

func befriendAll(sim *simulator, tx *store.Tx, _ chat.Event) {
	for _, seen := range sim.games {
		if g, ok := tx.Game(seen.ID); ok && g.FromSeek {
			g.Seats[0].Befriends, g.Seats[1].Befriends = true, true
			tx.SaveGame(g)
		}
	}
}

func meetAndChallenge(sim *simulator, r *room) bool {
	return withOpponent(isFromSeek, challengeAgain)(sim, r) || sim.seek(r)
}
