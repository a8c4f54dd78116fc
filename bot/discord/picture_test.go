package discord

import (
	"net/http"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
)

func withPicture(m chat.Message, name string) chat.Message {
	m.Image = &chat.Image{Name: name, Data: []byte("GIF89a" + name), Alt: "a board"}
	return m
}

func TestPictureIsPostedReplacedAndRemoved(t *testing.T) {
	r := newRig(t)
	m := withPicture(say("board"), "one.gif")
	m.Image.Alt, m.File = strings.Repeat("é", 2000), &chat.File{Name: "game.txt", Data: []byte("a b")}
	id := r.send(r.adapter, m)
	r.shows("board\n(file one.gif, file game.txt)\n")
	f := r.general.Messages()[0].Files[0]
	equal(t, []string{f.Type, string(f.Data), f.Description}, []string{"image/gif", "GIF89aone.gif", strings.Repeat("é", 1023) + "…"})

	equal(t, r.adapter.Edit(t.Context(), place(r.general), id, withPicture(say("moved"), "two.gif")), nil)
	r.shows("moved\n(file two.gif, edited)\n")
	equal(t, r.adapter.Edit(t.Context(), place(r.general), id, say("over")), nil)
	r.shows("over\n(edited)\n")
}

// pictureRoutes are the ways in which an interaction can carry a picture.
var pictureRoutes = map[string]struct {
	write func(*rig) error
	want  string
}{
	"answer":           {func(r *rig) error { return r.command(calling(r.aylin)) }, "@aylin to move\n(file a.gif, pings aylin, edited)"},
	"private answer":   {func(r *rig) error { return r.command(secret) }, "psst\n(file a.gif, only for aylin, edited)"},
	"deferred":         {func(r *rig) error { return r.slowCommand(say("hello")) }, "hello\n(file a.gif)"},
	"deferred mention": {func(r *rig) error { return r.slowCommand(calling(r.aylin)) }, "@aylin to move\n(file a.gif, pings aylin)"},
	"update": {func(r *rig) error {
		_, ev := r.press()
		return ev.Responder.Edit(r.t.Context(), ev.Place, ev.Message, withPicture(say("moved"), "a.gif"))
	}, "moved\n(file a.gif, edited)"},
	"post after a press": {func(r *rig) error {
		_, ev := r.press()
		return r.reply(ev, withPicture(calling(r.aylin), "a.gif"))
	}, "@aylin to move\n(file a.gif, pings aylin)"},
}

func (r *rig) command(m chat.Message) error {
	r.aylin.Run(r.general, "board", nil)
	return r.reply(<-r.pending, withPicture(m, "a.gif"))
}

// slowCommand draws for so long that the command has to be deferred.
func (r *rig) slowCommand(m chat.Message) error {
	i, ev := r.run()
	ev.Responder.(*reply).deferral.Reset(0)
	equal(r.t, i.Wait().Response, fake.Deferred)
	r.Advance(10 * time.Second)
	return r.reply(ev, withPicture(m, "a.gif"))
}

func (r *rig) newest() fake.Message { return r.general.WaitText("") }

func TestSlowUploadKeepsTheToken(t *testing.T) {
	for name, route := range pictureRoutes {
		t.Run(name, func(t *testing.T) {
			r := manual(t)
			r.SlowUploads(5 * time.Second)
			equal(t, route.write(r), nil)
			equal(t, r.newest().String(), route.want)
			equal(t, r.newest().Files[0].Description, "a board")
			equal(t, r.Requests(fake.Callback), []fake.Request{{Route: fake.Callback, Status: r.Requests(fake.Callback)[0].Status}})
		})
	}
}

func TestTextGoesAloneWithoutAttachFiles(t *testing.T) {
	for name, route := range pictureRoutes {
		t.Run(name, func(t *testing.T) {
			r := manual(t)
			r.general.Deny(fake.AttachFiles)
			equal(t, route.write(r), nil)
			text, _, _ := strings.Cut(route.want, "\n")
			equal(t, []any{r.newest().Text, len(r.newest().Files)}, []any{text, 0})
			for _, call := range r.Requests("") {
				equal(t, call.Code, 0)
			}
		})
	}
}

func TestRefusedPictureIsLeftOut(t *testing.T) {
	r := newRig(t)
	r.Fail(fake.Failure{Status: http.StatusRequestEntityTooLarge, Code: 40005})
	id := r.send(r.adapter, withPicture(say("large"), "a.gif"))
	r.general.Deny(fake.AttachFiles)
	r.send(r.adapter, withPicture(say("denied"), "a.gif"))
	equal(t, r.adapter.Edit(t.Context(), place(r.general), id, withPicture(say("moved"), "a.gif")), nil)
	r.shows("moved\n(edited)\ndenied\n")

	r.general.Deny(fake.SendMessages)
	equal(t, failure(t, r.try(r.general, withPicture(say("mute"), "a.gif")), chat.Unreachable).Permission, "Send Messages")
}
