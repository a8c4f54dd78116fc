package discord

import (
	"net/http"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
)

func TestEventsSayWhereAndByWhom(t *testing.T) {
	r := manual(t)
	r.aylin.Installed = true
	foreign, friends, group := r.ForeignChannel(), r.FriendsDM(), r.GroupDM()
	type where struct {
		Chat                  chat.ID
		Server                chat.ServerID
		Private, Guest, Admin bool
	}
	for c, want := range map[*fake.Channel]where{
		r.general:    {Chat: place(r.general).Chat, Server: server(r.general)},
		r.aylin.DM(): {Chat: chat.Discord.User(r.aylin.ID).Direct(), Private: true, Admin: true},
		foreign:      {Chat: place(foreign).Chat, Server: server(foreign), Guest: true},
		friends:      {Chat: place(friends).Chat, Guest: true, Admin: true},
		group:        {Chat: place(group).Chat, Guest: true, Admin: true},
	} {
		r.aylin.Run(c, "board", nil)
		ev := <-r.pending
		admin, err := ev.IsAdmin(t.Context())
		equal(t, err, nil)
		equal(t, where{ev.Chat, ev.Server, ev.Private, ev.Guest, admin}, want)
		ev.answer <- chat.Answer{}
	}
	for has, want := range map[fake.Permission]bool{0: false, fake.Administrator: true, fake.ManageGuild: true, fake.ManageChannels: true} {
		r.aylin.Permissions = has
		r.aylin.Run(r.Channel(), "board", nil)
		is, err := (<-r.pending).IsAdmin(t.Context())
		equal(t, []any{is, err}, []any{want, nil})
	}
}

func TestDMIsOpenedOnce(t *testing.T) {
	r := newRig(t)
	direct := chat.Place{Chat: chat.Discord.User(r.aylin.ID).Direct()}
	send := func() error {
		_, err := r.adapter.Send(t.Context(), direct, say("psst"))
		return err
	}
	r.Fail(fake.Failure{Route: fake.CreateDM, Status: http.StatusBadRequest, Code: 40003})
	_ = failure(t, send(), chat.Throttled)
	equal(t, []error{send(), send()}, []error{nil, nil})
	equal(t, r.aylin.DM().Transcript(), "psst\npsst\n")

	r.aylin.DM().Deny(fake.SendMessages)
	equal(t, codeOf(failure(t, send(), chat.Unreachable)), codeCannotDM)
	r.aylin.Stranger = true
	equal(t, codeOf(failure(t, send(), chat.Unreachable)), codeNoSharedGuild)
	equal(t, len(r.Requests(fake.CreateDM)), 2)
}

func TestGuestWritesOnlyThroughTokens(t *testing.T) {
	r := manual(t)
	r.general, r.aylin.Installed = r.FriendsDM(), true
	_, ev := r.run()
	var ids []chat.MessageID
	for range 1 + maxFollowUps {
		ids = append(ids, r.send(ev.Responder, say("a")))
	}
	equal(t, failure(t, r.reply(ev, say("b")), chat.Unreachable).Permission, "")
	equal(t, len(r.Requests(fake.FollowUp)), maxFollowUps)

	equal(t, r.adapter.Edit(t.Context(), ev.Place, ids[0], say("c")), nil)
	equal(t, r.adapter.Edit(t.Context(), ev.Place, ids[1], say("d")), nil)
	equal(t, r.adapter.Delete(t.Context(), ev.Place, ids[2]), nil)
	r.Advance(16 * time.Minute)
	for range 2 {
		_ = failure(t, r.adapter.Delete(t.Context(), ev.Place, ids[3]), chat.Uneditable)
	}
	r.shows("c\n(edited)\nd\n(edited)\na\n(deleted)\na\na\na\n")
	equal(t, len(r.Requests(fake.DeleteFollowUp)), 2)
	equal(t, len(r.Requests(fake.CreateMessage))+len(r.Requests(fake.EditMessage))+len(r.Requests(fake.DeleteMessage)), 0)
}
