package simulation

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// moderation is the scenario in which a player is reported, banned, forgotten and unbanned.
func moderation(sim *simulator) {
	on := pick(sim, platforms)
	operator, reporter, banned := sim.addPerson(pick(sim, platforms)), sim.addPerson(on), sim.addPerson(on)
	c := &club{simulator: sim, host: sim.addGroup(on, reporter, banned), out: map[*person]bool{}}
	sim.Options.Operator = chat.Operator{Accounts: []chat.UserID{operator.ID}}
	defer func() { sim.Options.Operator = chat.Operator{} }()
	sim.stop()
	sim.restartIfDead()
	sim.action = "moderate"

	c.await(c.say(c.host, reporter, "/challenge kalah", challenge))
	c.await(c.sayAbout(sim.game(1), c.host, banned, "/accept", accept))
	c.await(c.say(c.host, reporter, "/report rude", noChange))
	c.withoutFaults(c.drain)
	reports := slices.DeleteFunc(slices.Clone(operator.room.posts), func(m chat.Message) bool { return !strings.Contains(m.Text.String(), "Report") })
	if len(reports) != 1 && c.counts["crashes"]+c.counts["lost reply"] == 0 || len(c.showing(operator.room)) == 0 {
		c.fail(errLost, "the operator has %d reports", len(reports))
	}

	// Anybody else's attempt must change nothing.
	command := fmt.Sprint("/report ban ", banned.ID, " confirm")
	c.await(c.say(reporter.room, reporter, command, noChange))
	c.await(c.say(operator.room, operator, command, expectation{
		competes: true, anywhere: true, outsider: always, games: func(s situation) bool { return s.Has(banned.player()) },
		mustHold: func(s situation) bool { return s.after.Ending == match.Resigned },
	}))
	if c.chance(0.5) {
		c.await(c.say(banned.room, banned, "/forget confirm", forget))
	}
	c.await(c.say(banned.room, banned, "/play kalah", noChange))
	c.await(c.say(operator.room, operator, fmt.Sprint("/report unban ", banned.ID), noChange))
	c.await(c.say(banned.room, banned, "/play kalah", open))
	if c.err == nil && (len(c.games) != 2 || c.game(1).Stage != match.Ended) {
		c.fail(errLost, "there are %d games, and the first is %s", len(c.games), describe(c.game(1).Match))
	}
}

func TestAReportArrivesAndABanHolds(t *testing.T) {
	wantAtLeast(t, 1, simulateSeeds(t, moderation), "crashes", "/report", "/forget")
}
