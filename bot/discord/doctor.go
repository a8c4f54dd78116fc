package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/doctor"
)

// examiner is the adapter as a [doctor.Platform].
type examiner struct {
	*Adapter
	server *doctor.Server
}

// NewDoctor returns Discord's checks, without touching the network.
func NewDoctor(c Config) doctor.Platform {
	a := New(c)
	server := &doctor.Server{Platform: "Discord", Address: a.rest.scheme + "://" + a.rest.host, Transport: a.rest.transport}
	a.rest.transport = server
	return &examiner{a, server}
}

func (d *examiner) Examine(ctx context.Context) (chat.UserID, doctor.Finding, []doctor.Check) {
	if d.rest.invalid != nil {
		return "", doctor.Fail(d.rest.invalid.Error(), ""), nil
	}
	var app application
	switch err := d.rest.do(ctx, request{method: http.MethodGet, path: "applications/@me", bucket: "application"}, &app); {
	case errors.Is(err, errToken):
		return "", doctor.Fail(errToken.Error(), ""), nil
	case err != nil:
		return "", d.unanswered(err), nil
	case app.ID == "":
		return "", d.unanswered(errors.New("the reply names no application")), nil
	}
	token := doctor.Pass(fmt.Sprintf("accepted for %s (application %s)", app.Name, app.ID))
	return chat.Discord.User(cmp.Or(app.Bot.ID, app.ID)), token, []doctor.Check{
		{Name: "interactions URL", Finding: app.interactionsURL()},
		{Name: "server install", Finding: app.serverInstall()},
		{Name: "user install", Finding: app.userInstall()},
		{Name: "policy link", Finding: app.policyLink()},
		{Name: "commands", Finding: d.registration(ctx, app)},
	}
}

func (d *examiner) unanswered(err error) doctor.Finding {
	if e, ok := errors.AsType[*chat.SendError](err); ok && e.Err != nil {
		err = e.Err
	}
	return d.server.Unanswered(err)
}

func (d *examiner) Refusals() (refusals []*chat.SendError) {
	for _, r := range d.server.TakeRefused() { //nolint:bodyclose // the bodies are in memory
		e := readRefusal(r).sendError(r.Request.Method)
		if codeOf(e) == codeMissingPermission && strings.HasPrefix(r.Request.Header.Get("Content-Type"), "multipart/") {
			e.Permission = permissionNames[attachFiles]
		}
		if e.Fault != chat.Throttled {
			refusals = append(refusals, e)
		}
	}
	return refusals
}

// Fallbacks returns none, since the adapter never gives up a feature.
func (*examiner) Fallbacks(...chat.Sample) []doctor.Check { return nil }

func (d *examiner) Remedy(e *chat.SendError) string {
	switch code := codeOf(e); {
	case e.Permission == permissionNames[sendMessages]:
		// Without an interaction, a thread cannot be told from a channel.
		return "In the channel's permissions, give the bot Send Messages, or for a thread Send Messages in Threads"
	case e.Permission != "":
		return "In the channel's permissions, give the bot " + e.Permission
	case code == codeMissingAccess:
		return "Add the bot to that server with its invite link, and give it View Channel there"
	case code == codeUnknownChannel:
		return "Give a channel's id (right-click it, Copy Channel ID), not a server's; for a person's DM, put @ before their id"
	case code == codeCannotDM, code == codeNoSharedGuild:
		return "The person must share a server with the bot, and allow DMs from it"
	case code == codeThreadLocked, code == codeThreadArchived:
		return "Unlock the thread, or name another channel"
	case code == codeAutoMod:
		return "Exempt the bot's role from the server's AutoMod rules"
	case e.Fault == chat.Transient && !errors.Is(e, errToken):
		return d.server.Remedy()
	}
	return ""
}
