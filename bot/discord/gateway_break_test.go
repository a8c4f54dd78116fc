package discord

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
)

var gatewaySeeds = flag.Uint64("gateway-seeds", 10, "how many seeded sequences of breaks to put the gateway through")

var (
	gatewaySteps = []fake.Step{
		fake.AtDial, fake.BeforeHello, fake.AfterHello, fake.AtIdentify, fake.BeforeReady, fake.AfterReady,
		fake.BeforeAck, fake.AfterAck, fake.BeforeDispatch, fake.AfterDispatch,
		fake.AtResume, fake.BeforeResumed, fake.AfterResumed, fake.BeforeClose, fake.AfterClose,
	}
	gatewayFaults = []fake.GatewayFault{
		fake.Cut, fake.Silence, fake.Reconnect, fake.InvalidSession, fake.StrayAck, fake.AskHeartbeat, 4000, 4009,
	}
)

// provoke leads a healthy connection towards the next break. It returns the count
// of the command that it ran, if it needed one.
func (r *gatewayRig) provoke(step fake.Step) (heard func() int) {
	switch step {
	case fake.BeforeAck, fake.AfterAck:
	case fake.BeforeDispatch, fake.AfterDispatch:
		return r.ask()
	case fake.AtIdentify, fake.BeforeReady, fake.AfterReady:
		r.ExpireSessions()
	case fake.BeforeClose, fake.AfterClose:
		r.FailConnections(4000)
	default:
		r.Drop()
	}
	return nil
}

// survives puts the adapter through the breaks. A command run meanwhile is heard
// once if the session lasts, and otherwise at most once.
func (r *gatewayRig) survives(breaks ...fake.Break) {
	r.t.Helper()
	r.t.Log(breaks)
	identifies := r.Stats().Identifies
	var commands []func() int
	r.Break(breaks...)
	for left := len(breaks); left > 0; left = len(r.PendingBreaks()) {
		r.watchUntil("the next break", func() bool {
			if pending := r.PendingBreaks(); len(pending) == left && r.up() {
				if heard := r.provoke(pending[0].At); heard != nil {
					commands = append(commands, heard)
				}
			}
			return len(r.PendingBreaks()) < left
		})
		commands = append(commands, r.ask())
	}
	r.watchUntil("the last breaks to be noticed", r.up)
	r.recovers()
	for _, heard := range commands {
		if n := heard(); n > 1 || n == 0 && r.Stats().Identifies == identifies {
			r.t.Fatalf("a command run during the breaks was heard %d times", n)
		}
	}
}

func TestEveryBreakAtEveryStep(t *testing.T) {
	t.Parallel()
	for _, step := range gatewaySteps {
		t.Run(string(step), func(t *testing.T) {
			simulateGateway(t, func(_ *testing.T, r *gatewayRig) {
				r.start(r.count)
				r.recovers()
				for _, fault := range gatewayFaults {
					r.survives(fake.Break{At: step, Fault: fault})
				}
				for _, l := range []loss{lossReset, lossOnWrite} {
					r.network.loss.Store(l)
					r.survives(fake.Break{At: step, Fault: fake.Cut})
				}
				r.stops()
			})
		})
	}
}

func TestSeededBreaks(t *testing.T) {
	t.Parallel()
	for seed := range *gatewaySeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			simulateGateway(t, func(_ *testing.T, r *gatewayRig) {
				random := rand.New(rand.NewPCG(seed, 0))
				draw := func() fake.Break {
					b := fake.Break{At: gatewaySteps[random.IntN(len(gatewaySteps))], Fault: gatewayFaults[random.IntN(len(gatewayFaults))]}
					if random.IntN(2) == 0 {
						b.Fault = []fake.GatewayFault{fake.Cut, fake.Silence}[random.IntN(2)]
					}
					return b
				}
				idle := func() { r.watch(time.Duration(random.IntN(90)) * time.Second) }
				r.start(r.count)
				r.recovers()
				for range 6 {
					r.network.loss.Store(random.Int32N(losses))
					r.survives([]fake.Break{draw(), draw(), draw(), draw()}[random.IntN(4):]...)
					idle()
				}
				for channel, n := range r.heard {
					if n != 1 {
						r.t.Errorf("the command in %s was heard %d times", channel, n)
					}
				}
				last := draw()
				r.Break(last)
				r.provoke(last.At)
				idle()
				r.stops()
			})
		})
	}
}

func TestHealthyConnectionIsKept(t *testing.T) {
	simulateGateway(t, func(t *testing.T, r *gatewayRig) {
		r.start(r.count)
		r.watch(20 * fake.HeartbeatInterval)
		r.recovers()
		equal(t, r.Stats(), fake.Stats{Identifies: 1, Live: 1})
	})
}

func TestDialIsRefusedOrHangs(t *testing.T) {
	simulateGateway(t, func(t *testing.T, r *gatewayRig) {
		r.start(r.count)
		r.recovers()
		r.network.refuse.Store(true)
		r.network.hang.Store(true)
		r.Drop()
		r.recovers()
		equal(t, strings.Count(r.log.String(), errHandshakeTimeout.Error()), 1)
		equal(t, r.Stats(), fake.Stats{Identifies: 1, Resumes: 1, Live: 1})

		r.network.hang.Store(true)
		r.Drop()
		r.watchUntil("the dial", func() bool { return !r.network.hang.Load() })
		r.stops()
	})
}

func TestResetJustAfterReady(t *testing.T) {
	simulateGateway(t, func(t *testing.T, r *gatewayRig) {
		r.network.loss.Store(lossReset)
		r.Break(fake.Break{At: fake.AfterReady, Fault: fake.Cut})
		r.launch(r.count)
		r.watch(0)
		equal(t, r.Stats().Identifies, 1)
		equal(t, r.adapter.Connected(), false)
		r.recovers()
		equal(t, r.Stats(), fake.Stats{Identifies: 1, Resumes: 1, Live: 1})
	})
}

func TestFailedWriteEndsTheConnection(t *testing.T) {
	simulateGateway(t, func(t *testing.T, r *gatewayRig) {
		r.network.loss.Store(lossOnWrite)
		r.start(r.count)
		r.Break(fake.Break{At: fake.AfterAck, Fault: fake.Cut})
		r.watchUntil("the cut", func() bool { return len(r.PendingBreaks()) == 0 })
		time.Sleep(fake.HeartbeatInterval + time.Millisecond)
		equal(t, strings.Contains(r.log.String(), "closed pipe"), true)
		r.recovers()
	})
}

func TestSilenceIsNoticed(t *testing.T) {
	simulateGateway(t, func(t *testing.T, r *gatewayRig) {
		r.start(r.count)
		r.survives(fake.Break{At: fake.AfterAck, Fault: fake.Silence})
		equal(t, r.Stats(), fake.Stats{Identifies: 1, Resumes: 1, Live: 1})
	})
}

func TestHeartbeatIsSentOnRequest(t *testing.T) {
	simulateGateway(t, func(t *testing.T, r *gatewayRig) {
		r.start(r.count)
		r.Break(fake.Break{At: fake.BeforeAck, Fault: fake.StrayAck})
		r.FailConnections(fake.AskHeartbeat)
		r.watch(0)
		equal(t, len(r.PendingBreaks()), 0)
	})
}

func TestOtherPayloadInPlaceOfReady(t *testing.T) {
	for fault, identifies := range map[fake.GatewayFault]int{fake.Reconnect: 2, fake.StrayAck: 1} {
		t.Run(fmt.Sprint(fault), func(t *testing.T) {
			simulateGateway(t, func(t *testing.T, r *gatewayRig) {
				r.FailIdentify(fault)
				r.start(r.count)
				r.recovers()
				equal(t, r.Stats().Identifies, identifies)
				r.stops()
			})
		})
	}
}

func TestADayOfInvalidSessions(t *testing.T) {
	simulateGateway(t, func(t *testing.T, r *gatewayRig) {
		r.adapter.timing.firstRetry = time.Millisecond // so that only the count of identifies holds it back
		for range 1000 {
			r.FailIdentify(fake.InvalidSession)
		}
		r.launch(r.count)
		time.Sleep(24 * time.Hour)
		if n := r.Stats().Identifies; n < 800 || n > 820 {
			t.Errorf("%d identifies in a day, want 800 to 820", n)
		}
	})
}

func TestRefusedGatewayInfoIsAskedForSlowly(t *testing.T) {
	for _, status := range []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			simulateGateway(t, func(t *testing.T, r *gatewayRig) {
				r.Fail(fake.Failure{Route: fake.GetGatewayBot, Status: status})
				r.launch(r.count)
				time.Sleep(5*time.Minute - time.Second)
				equal(t, len(r.Requests(fake.GetGatewayBot)), 1)
				if status == http.StatusUnauthorized {
					equal(t, r.result().Error(), errToken.Error())
				} else {
					r.recovers()
				}
			})
		})
	}
}
