package telegram

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

// Doctor examines a bot's settings and tries its messages. It never polls and changes
// no setting, so it is safe beside a running bot. It is not for concurrent use.
type Doctor struct {
	chat.Sender
	adapter *Adapter
	watcher *refusalWatcher
}

// NewDoctor returns a doctor without touching the network. It can send once
// [Doctor.Examine] has found the token good.
func NewDoctor(cfg Config) *Doctor {
	a := New(cfg)
	watcher := &refusalWatcher{next: a.api.http.Transport}
	a.api.http.Transport = watcher
	return &Doctor{Sender: a, adapter: a, watcher: watcher}
}

// botSettings is the reply to getMe.
type botSettings struct {
	user
	JoinsGroups bool `json:"can_join_groups"`
	Inline      bool `json:"supports_inline_queries"`
}

// Examine checks the token and the settings. It returns the bot's own id, which is
// empty if the token's check failed.
func (d *Doctor) Examine(ctx context.Context) (chat.UserID, []chat.Check) {
	var me botSettings
	err := errTokenShape
	if tokenShape.MatchString(d.adapter.api.bot.Token) {
		err = d.adapter.api.call(ctx, "getMe", nil, &me)
	}
	token := chat.Check{Name: "token", Verdict: chat.Failed}
	switch {
	case errors.Is(err, errTokenShape):
		token.Found = err.Error()
	case errorCode(err) == http.StatusUnauthorized, errorCode(err) == http.StatusNotFound:
		token.Found = errToken.Error()
	case err != nil:
		token = d.unanswered(token.Name, err)
	case me.Username == "":
		token = d.unanswered(token.Name, errors.New("the reply names no bot"))
	default:
		d.adapter.setIdentity(&me.user)
		token.Verdict, token.Found = chat.Passed, "accepted for @"+me.Username
		return chat.Telegram.User(decimal(me.ID)), []chat.Check{token, d.webhook(ctx), me.inlineMode(), me.privacyMode(), me.groups()}
	}
	return "", []chat.Check{token}
}

func (d *Doctor) unanswered(name string, err error) chat.Check {
	return chat.Check{Name: name, Verdict: chat.Failed, Found: fmt.Sprintf("not checked (%v)", err), Remedy: d.reachAdvice()}
}

func (d *Doctor) reachAdvice() string {
	return "Check that " + d.adapter.api.base + " is a Telegram server that this machine can reach, and try again"
}

func (d *Doctor) webhook(ctx context.Context) chat.Check {
	c := chat.Check{Name: "webhook", Found: "none is set"}
	var info struct{ URL string }
	if err := d.adapter.api.call(ctx, "getWebhookInfo", nil, &info); err != nil {
		return d.unanswered(c.Name, err)
	}
	if info.URL != "" {
		// The rest of a webhook's address is often a secret.
		host := "another address"
		if u, err := url.Parse(info.URL); err == nil {
			host = cmp.Or(u.Host, host)
		}
		c.Verdict, c.Found = chat.Failed, "updates go to "+host+", so none reach this bot"
		c.Remedy = `Stop the program that set it, then run: curl "` + d.adapter.api.base + `/bot$TELEGRAM_TOKEN/deleteWebhook"`
	}
	return c
}

func (s botSettings) inlineMode() chat.Check {
	c := chat.Check{Name: "inline mode", Found: "on"}
	if !s.Inline {
		c.Verdict, c.Found = chat.Noted, "off, so games are played only in chats that the bot is in"
		c.Remedy = "To turn it on, send /setinline to @BotFather"
	}
	return c
}

func (s botSettings) privacyMode() chat.Check {
	c := chat.Check{Name: "privacy mode", Found: "on, so in groups the bot gets only what is meant for it"}
	if s.ReadsAll {
		c.Verdict, c.Found = chat.Noted, "off, so the bot gets every message in its groups, which it does not need"
		c.Remedy = "To turn it on, send /setprivacy to @BotFather, then add the bot to each group again"
	}
	return c
}

func (s botSettings) groups() chat.Check {
	c := chat.Check{Name: "groups", Found: "the bot can be added to them"}
	if !s.JoinsGroups {
		c.Verdict, c.Found = chat.Noted, "the bot cannot be added to them"
		c.Remedy = "To allow it, send /setjoingroups to @BotFather"
	}
	return c
}

// Refusals returns what Telegram has refused since the last call, even if a send then
// got through as text. It leaves out the features that [Doctor.Fallbacks] reports.
func (d *Doctor) Refusals() []*chat.SendError {
	var refusals []*chat.SendError
	for _, r := range d.watcher.refused {
		err := d.adapter.api.decodeResponse(r.method, &r.reply, &tgbotapi.Error{Message: r.reply.Description}, nil)
		if suspectIn(err, features(d.adapter.refused.Load())) == 0 {
			refusals = append(refusals, classify(err))
		}
	}
	d.watcher.refused = nil
	return refusals
}

// Fallbacks returns a note for each newer feature that the messages use and the server has refused.
func (d *Doctor) Fallbacks(messages []chat.Message) (notes []chat.Check) {
	var used features
	for _, m := range messages {
		used |= featuresOf(m)
	}
	for _, f := range d.adapter.fallenBack() {
		if used.has(f.feature) {
			notes = append(notes, chat.Check{
				Name: f.name, Verdict: chat.Noted, Found: "the server refuses them, so " + f.instead,
				Remedy: "Play is not affected; if the Bot API server is your own, upgrade it",
			})
		}
	}
	return notes
}

// Remedy says what to do about a failed call, or nothing if the failure is not Telegram's own kind.
func (d *Doctor) Remedy(e *chat.SendError) string {
	switch {
	case errorContains(e, "send photos", "chat_send_photos", "chat_send_media"):
		return "In the group's permissions, allow the bot to send photos"
	case errorContains(e, "send animations", "chat_send_gifs"):
		return "In the group's permissions, allow the bot to send stickers and GIFs"
	case e.Permission != "":
		return "In the group's permissions, give the bot " + e.Permission
	case e.Fault == chat.Relocated:
		return "The group has a new id: give --chat " + e.MovedTo.Local()
	case errorContains(e, "topic_", "thread not found"):
		return "Name an open topic, as in --chat GROUP/TOPIC"
	case e.Fault == chat.Unreachable:
		return "Check the id. The bot must be in the group, or the person must have pressed Start and not blocked it"
	case e.Fault == chat.Transient:
		return d.reachAdvice()
	}
	return ""
}

// refusalWatcher keeps the refusals that pass through it. It sits below the adapter,
// which hides those that it has a fall-back for.
type refusalWatcher struct {
	next    http.RoundTripper
	refused []refusedCall
}

type refusedCall struct {
	method string
	reply  tgbotapi.APIResponse
}

func (w *refusalWatcher) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := w.next.RoundTrip(req)
	if err != nil || resp.StatusCode/100 != 4 || resp.StatusCode == http.StatusTooManyRequests {
		return resp, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxReply))
	if err != nil {
		return nil, err
	}
	call := refusedCall{method: path.Base(req.URL.Path)}
	if json.Unmarshal(body, &call.reply) == nil {
		w.refused = append(w.refused, call)
	}
	passed := *resp
	passed.Body = io.NopCloser(bytes.NewReader(body))
	return &passed, nil
}
