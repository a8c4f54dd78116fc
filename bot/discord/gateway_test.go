package discord

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	fake "mancalabot/bot/bottest/fakediscord"
)

func (r *rig) answers(in *fake.Channel) {
	r.t.Helper()
	equal(r.t, r.aylin.Run(in, "board", nil).WaitMessage().Text, "/board")
}

func TestStartAndStop(t *testing.T) {
	r := newRig(t)
	r.Fail(fake.Failure{Route: fake.GetGatewayBot, Status: http.StatusBadGateway, Body: "<html>", Times: 3})
	r.Break(fake.Break{At: fake.AtDial, Fault: fake.Cut})
	r.Fail(fake.Failure{Route: fake.PutCommands, Status: http.StatusInternalServerError, Times: 2})
	equal(t, r.adapter.Connected(), false)
	r.start(echo)
	r.answers(r.general)
	r.log.waitFor(t, "connected to Discord")
	equal(t, r.adapter.Connected(), true)
	equal(t, r.Stats(), fake.Stats{Identifies: 1, Live: 1})
	equal(t, r.Commands()[0].Translations["tr"], "Tahtayı göster")
	equal(t, r.Commands()[0].Translations["es-ES"], "Tablero")
	equal(t, r.Commands()[0].Translations["id"], "Papan")
	equal(t, strings.Contains(r.log.String(), "client_id="+fake.AppID+"&scope=bot+applications.commands&permissions=309237681152"), true)
	r.stop()
	equal(t, r.result(), nil)
	equal(t, r.adapter.Connected(), false)
}

func TestResumeDeliversWhatWasMissed(t *testing.T) {
	for name, fault := range map[string]func(*rig){
		"cut":  (*rig).Drop,
		"op 7": func(r *rig) { r.FailConnections(fake.Reconnect) },
		"4000": func(r *rig) { r.FailConnections(4000) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).start(echo)
			for n := 1; n < maxResumes; n++ {
				fault(r)
				r.answers(r.general)
				equal(t, r.Stats(), fake.Stats{Identifies: 1, Resumes: n, Live: 1})
			}
			equal(t, len(r.Requests(fake.GetGatewayBot)), 1)
		})
	}
}

func TestDeadSessionIsReplaced(t *testing.T) {
	for _, fault := range []fake.GatewayFault{fake.InvalidSession, 4007, 4009} {
		t.Run(fmt.Sprint(fault), func(t *testing.T) {
			r := newRig(t).start(echo)
			r.FailConnections(fault)
			r.WaitReady()
			r.answers(r.general)
			equal(t, r.Stats(), fake.Stats{Identifies: 2, Live: 1})
		})
	}
}

func TestRefusedResumeStartsANewSession(t *testing.T) {
	r := newRig(t).start(echo)
	r.ExpireSessions()
	r.WaitReady()
	r.answers(r.general)
	equal(t, r.Stats(), fake.Stats{Identifies: 2, Live: 1})
	equal(t, strings.Count(r.log.String(), errInvalidSession.Error()), 1)
}

func TestEveryIdentifyChecksTheDailyLimit(t *testing.T) {
	r := newRig(t)
	r.FailIdentify(fake.InvalidSession, fake.InvalidSession, 4008)
	r.start(echo)
	equal(t, r.Stats().Identifies, 4)
	equal(t, len(r.Requests(fake.GetGatewayBot)), 4)
}

func TestFatalCloseCodes(t *testing.T) {
	for _, code := range []int{4004, 4010, 4011, 4012, 4013, 4014} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			r := newRig(t)
			r.FailIdentify(fake.GatewayFault(code))
			r.launch(echo)
			equal(t, r.result().Error(), fatalCloses[code].Error())
			equal(t, r.Stats().Identifies, 1)
		})
	}
}

func TestFatalCloseOfALiveSession(t *testing.T) {
	r := newRig(t).start(echo)
	r.FailConnections(4004)
	equal(t, r.result().Error(), errToken.Error())
	equal(t, r.Stats().Identifies, 1)
}

func TestLastIdentifiesAreNotSpent(t *testing.T) {
	r := newRig(t)
	r.SetIdentifiesLeft(identifyReserve)
	r.launch(echo)
	r.log.waitFor(t, "wait=1h")
	r.stop()
	equal(t, r.result(), nil)
	equal(t, r.Stats().Identifies, 0)
}

func TestWrongTokenIsTriedOnce(t *testing.T) {
	r := newRig(t)
	r.adapter = New(Config{Token: "wrong", API: r.URL})
	r.launch(echo)
	equal(t, r.result().Error(), errToken.Error())
	equal(t, transient(r.try(r.general, say("hello"))), true)
	equal(t, len(r.Requests("")), 1)
}

func TestShards(t *testing.T) {
	r := newRig(t)
	r.SetShards(3)
	r.start(echo)
	for _, c := range []*fake.Channel{r.general, r.Channel(), r.Channel(), r.aylin.DM()} {
		r.answers(c)
	}
	equal(t, r.Stats(), fake.Stats{Identifies: 3, Live: 3})
}
