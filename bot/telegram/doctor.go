package telegram

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"path"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/doctor"
)

// examiner is the adapter as a [doctor.Platform].
type examiner struct {
	*Adapter
	server *doctor.Server
}

// NewDoctor returns Telegram's checks, without touching the network.
func NewDoctor(cfg Config) doctor.Platform {
	a := New(cfg)
	server := &doctor.Server{Platform: "Telegram", Address: a.api.base, Transport: a.api.http.Transport}
	a.api.http.Transport = server
	return &examiner{a, server}
}

// botSettings is the reply to getMe.
type botSettings struct {
	user
	JoinsGroups bool `json:"can_join_groups"`
	Inline      bool `json:"supports_inline_queries"`
}

func (d *examiner) Examine(ctx context.Context) (chat.UserID, doctor.Finding, []doctor.Check) {
	if !tokenShape.MatchString(d.api.bot.Token) {
		return "", doctor.Fail(errTokenShape.Error(), ""), nil
	}
	var me botSettings
	switch err := d.api.call(ctx, "getMe", nil, &me); {
	case tokenRefused(err):
		return "", doctor.Fail(errToken.Error(), ""), nil
	case err != nil:
		return "", d.server.Unanswered(err), nil
	case me.Username == "":
		return "", d.server.Unanswered(errors.New("the reply names no bot")), nil
	}
	d.setIdentity(&me.user)
	return chat.Telegram.User(decimal(me.ID)), doctor.Pass("accepted for @" + me.Username), []doctor.Check{
		{Name: "webhook", Finding: d.webhook(ctx)},
		{Name: "inline mode", Finding: me.inlineMode()},
		{Name: "privacy mode", Finding: me.privacyMode()},
		{Name: "groups", Finding: me.groups()},
	}
}

func (d *examiner) webhook(ctx context.Context) doctor.Finding {
	var info struct{ URL string }
	if err := d.api.call(ctx, "getWebhookInfo", nil, &info); err != nil {
		return d.server.Unanswered(err)
	}
	if info.URL != "" {
		return doctor.Diverted("updates", info.URL, `Stop the program that set it, then run: curl "`+d.api.base+`/bot$TELEGRAM_TOKEN/deleteWebhook"`)
	}
	return doctor.Pass("none is set")
}

func (s botSettings) inlineMode() doctor.Finding {
	if !s.Inline {
		return doctor.Note("off, so games are played only in chats that the bot is in", "To turn it on, send /setinline to @BotFather")
	}
	return doctor.Pass("on")
}

func (s botSettings) privacyMode() doctor.Finding {
	if s.ReadsAll {
		return doctor.Note("off, so the bot gets every message in its groups, which it does not need",
			"To turn it on, send /setprivacy to @BotFather, then add the bot to each group again")
	}
	return doctor.Pass("on, so in groups the bot gets only what is meant for it")
}

func (s botSettings) groups() doctor.Finding {
	if !s.JoinsGroups {
		return doctor.Note("the bot cannot be added to them", "To allow it, send /setjoingroups to @BotFather")
	}
	return doctor.Pass("the bot can be added to them")
}

// Refusals leaves out the features that Fallbacks reports.
func (d *examiner) Refusals() (refusals []*chat.SendError) {
	for _, r := range d.server.TakeRefused() { //nolint:bodyclose // the bodies are in memory
		var reply tgbotapi.APIResponse
		if r.StatusCode == http.StatusTooManyRequests || json.NewDecoder(r.Body).Decode(&reply) != nil {
			continue
		}
		err := d.api.decodeResponse(path.Base(r.Request.URL.Path), &reply, &tgbotapi.Error{Message: reply.Description}, nil)
		if suspectIn(err, features(d.refused.Load())) == 0 {
			refusals = append(refusals, classify(err))
		}
	}
	return refusals
}

func (d *examiner) Fallbacks(samples ...chat.Sample) (notes []doctor.Check) {
	var used features
	for _, s := range samples {
		used |= featuresOf(s.Message)
		if s.Edit != nil {
			used |= featuresOf(*s.Edit)
		}
	}
	for _, f := range fallbacks {
		if used.has(f.feature) && features(d.refused.Load()).has(f.feature) {
			note := doctor.Note("the server refuses them, so "+f.instead, "Play is not affected; if the Bot API server is your own, upgrade it")
			notes = append(notes, doctor.Check{Name: f.name, Finding: note})
		}
	}
	return notes
}

func (d *examiner) Remedy(e *chat.SendError) string {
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
		return d.server.Remedy()
	}
	return ""
}
