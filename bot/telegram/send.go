package telegram

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

var _ chat.Sender = (*Adapter)(nil)

var errNotConnected = errors.New("not yet connected to Telegram")

// isGroup relies on groups having negative ids, and people positive ones.
func isGroup(id chat.ID) bool { return strings.HasPrefix(id.Local(), "-") }

// Send posts m. A file goes as a document, with the text cut to fit its caption.
func (a *Adapter) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	if err := a.admit(ctx, to, writing); err != nil {
		return "", err
	}
	params := a.content(to, m)
	params.AddNonEmpty("message_thread_id", string(to.Thread))
	if id, err := strconv.ParseInt(string(m.ReplyTo), 10, 64); err == nil {
		params["reply_parameters"] = fmt.Sprintf(`{"message_id":%d,"allow_sending_without_reply":true}`, id)
	}
	if len(m.Buttons) > 0 {
		params["reply_markup"] = keyboard(m.Buttons)
	}
	var (
		sent struct {
			ID int64 `json:"message_id"`
		}
		err error
	)
	if m.File != nil {
		err = a.api.upload(ctx, params, m.File, &sent)
	} else {
		err = a.api.call(ctx, "sendMessage", params, &sent)
	}
	if err != nil {
		return "", a.failed(to, err)
	}
	return chat.MessageID(decimal(sent.ID)), nil
}

// Edit replaces a message's text and buttons. It cannot attach a file.
func (a *Adapter) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	if m.File != nil {
		return &chat.SendError{Fault: chat.Rejected, Err: errors.New("an edit cannot attach a file")}
	}
	if err := a.admit(ctx, at, writing); err != nil {
		return err
	}
	params := a.content(at, m)
	params["message_id"] = string(id)
	params["reply_markup"] = keyboard(m.Buttons)
	err := a.api.call(ctx, "editMessageText", params, nil)
	if err == nil || says(err, "message is not modified") {
		return nil
	}
	return a.failed(at, err)
}

// Delete removes a message. One older than 48 hours is [chat.Frozen].
func (a *Adapter) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	if err := a.admit(ctx, at, deleting); err != nil {
		return err
	}
	err := a.api.call(ctx, "deleteMessage", tgbotapi.Params{"chat_id": at.Chat.Local(), "message_id": string(id)}, nil)
	if err == nil || says(err, "message to delete not found") {
		return nil
	}
	return a.failed(at, err)
}

func (a *Adapter) admit(ctx context.Context, at chat.Place, kind callKind) error {
	if a.me.Load() == nil {
		return &chat.SendError{Fault: chat.Transient, Err: errNotConnected}
	}
	return a.pacer.admit(ctx, at.Chat, kind)
}

// content returns the parameters that sending and editing share.
func (a *Adapter) content(at chat.Place, m chat.Message) tgbotapi.Params {
	suffix := ""
	if isGroup(at.Chat) {
		suffix = "@" + a.me.Load().Username
	}
	params := tgbotapi.Params{"chat_id": at.Chat.Local(), "parse_mode": tgbotapi.ModeHTML}
	if m.File != nil {
		params.AddNonEmpty("caption", toHTML(m.Text, suffix, maxCaption))
		return params
	}
	params["text"] = toHTML(m.Text, suffix, maxText)
	params["link_preview_options"] = `{"is_disabled":true}`
	return params
}

func (a *Adapter) failed(at chat.Place, err error) error {
	e := classify(err)
	switch {
	case e.Fault == chat.Throttled:
		a.pacer.hold(at.Chat, e.RetryAfter)
	case e.Fault == chat.NoThread && at.Thread == "":
		// A forum's General topic is closed, and there is nowhere to fall back to.
		e.Fault = chat.Unreachable
	}
	return e
}
