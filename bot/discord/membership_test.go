package discord

import (
	"net/http"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
)

func TestMembershipFollowsTheServer(t *testing.T) {
	paced(t, func(r *rig) {
		r.start(r.handleManually)
		expect := func(guest bool, asked int) {
			r.t.Helper()
			_, ev := r.run()
			ev.answer <- chat.Answer{}
			time.Sleep(time.Second)
			equal(r.t, []any{ev.Guest, len(r.Requests(fake.GetGuild))}, []any{guest, asked})
		}
		r.Fail(fake.Failure{Route: fake.GetGuild, Status: http.StatusBadGateway})
		expect(false, 1)
		expect(false, 2)
		expect(false, 2)

		r.general.SetMember(false)
		_ = failure(r.t, r.try(r.general, say("news")), chat.Unreachable)
		expect(true, 3)
		expect(true, 3)

		r.general.SetMember(true)
		time.Sleep(recheckAbsence)
		expect(false, 4)
		r.send(r.adapter, say("news"))
	})
}
