package discord

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"mancalabot/bot/chat"
)

// Doctor examines an application's settings and tries its messages. It never opens the
// gateway and changes no setting, so it is safe beside a running bot. It is not for
// concurrent use.
type Doctor struct {
	chat.Sender
	adapter *Adapter
	watcher *refusalWatcher
}

// NewDoctor returns a doctor without touching the network.
func NewDoctor(c Config) *Doctor {
	a := New(c)
	watcher := &refusalWatcher{next: a.rest.transport}
	a.rest.transport = watcher
	return &Doctor{Sender: a, adapter: a, watcher: watcher}
}

// Examine checks the token, the settings and the commands. It returns the bot's own id,
// which is empty if the token's check failed.
func (d *Doctor) Examine(ctx context.Context) (chat.UserID, []chat.Check) {
	var app application
	err := d.adapter.rest.do(ctx, request{method: http.MethodGet, path: "applications/@me", bucket: "application"}, &app)
	token := chat.Check{Name: "token", Verdict: chat.Failed}
	switch {
	case d.adapter.rest.invalid != nil:
		token.Found = d.adapter.rest.invalid.Error()
	case errors.Is(err, errToken):
		token.Found = errToken.Error()
	case err != nil:
		token = d.unanswered(token.Name, err)
	case app.ID == "":
		token = d.unanswered(token.Name, errors.New("the reply names no application"))
	default:
		token.Verdict, token.Found = chat.Passed, fmt.Sprintf("accepted for %s (application %s)", app.Name, app.ID)
		checks := []chat.Check{token, app.interactionsURL(), app.serverInstall(), app.userInstall(), d.commands(ctx, app)}
		return chat.Discord.User(cmp.Or(app.Bot.ID, app.ID)), checks
	}
	return "", []chat.Check{token}
}

func (d *Doctor) unanswered(name string, err error) chat.Check {
	if e, ok := errors.AsType[*chat.SendError](err); ok && e.Err != nil {
		err = e.Err
	}
	return chat.Check{Name: name, Verdict: chat.Failed, Found: fmt.Sprintf("not checked (%v)", err), Remedy: d.reachAdvice()}
}

func (d *Doctor) reachAdvice() string {
	api := d.adapter.rest.api
	return "Check that " + api.Scheme + "://" + api.Host + " is a Discord server that this machine can reach, and try again"
}

// Refusals returns what Discord has refused since the last call, including
// whatever a send then got through in a plainer form.
func (d *Doctor) Refusals() []*chat.SendError {
	refusals := d.watcher.refused
	d.watcher.refused = nil
	return refusals
}

// Remedy says what to do about a failed call, or nothing if the failure is not Discord's own kind.
func (d *Doctor) Remedy(e *chat.SendError) string {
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
	case errors.Is(e, errToken):
		return ""
	case e.Fault == chat.Transient:
		return d.reachAdvice()
	}
	return ""
}

// refusalWatcher keeps the refusals that pass through it. It sits below the adapter,
// which hides those that it has a fall-back for.
type refusalWatcher struct {
	next    http.RoundTripper
	refused []*chat.SendError
}

func (w *refusalWatcher) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := w.next.RoundTrip(req)
	if err != nil || resp.StatusCode/100 != 4 {
		return resp, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, 1<<16))
	if err != nil {
		return nil, err
	}
	e := readRefusal(resp.StatusCode, resp.Header, bytes.NewReader(body)).sendError(req.Method)
	if codeOf(e) == codeMissingPermission && strings.HasPrefix(req.Header.Get("Content-Type"), "multipart/") {
		e.Permission = permissionNames[attachFiles]
	}
	if e.Fault != chat.Throttled {
		w.refused = append(w.refused, e)
	}
	passed := *resp
	passed.Body = io.NopCloser(bytes.NewReader(body))
	return &passed, nil
}
