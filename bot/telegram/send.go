package telegram

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

var _ chat.Sender = (*Adapter)(nil)

var (
	errNotConnected = errors.New("not yet connected to Telegram")
	errGuest        = errors.New("an inline message can only be edited")
	errUpload       = errors.New("an edit cannot attach a file")
)

// Send posts m. With a file or a picture, the text is cut to fit a caption.
func (a *Adapter) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	if isGuest(to.Chat) {
		return "", &chat.SendError{Fault: chat.Unreachable, Err: errGuest}
	}
	if err := a.admit(ctx, to, writing); err != nil {
		return "", err
	}
	params := tgbotapi.Params{"chat_id": wireID(to.Chat)}
	params.AddNonEmpty("message_thread_id", string(to.Thread))
	if id, err := strconv.ParseInt(string(m.ReplyTo), 10, 64); err == nil {
		params["reply_parameters"] = fmt.Sprintf(`{"message_id":%d,"allow_sending_without_reply":true}`, id)
	}
	if len(m.Buttons) > 0 {
		params["reply_markup"] = encode(keyboard(m.Buttons))
	}
	var (
		sent struct {
			ID int64 `json:"message_id"`
		}
		err error
	)
	file := attachmentOf(m)
	if file != nil {
		err = a.api.upload(ctx, file.method, a.withCaption(params, to, m.Text), file, &sent)
	}
	if file == nil || a.pictureRefused(m, err) {
		err = a.api.call(ctx, "sendMessage", a.withText(params, to, m.Text), &sent)
	}
	if err != nil {
		return "", a.sendError(to, err)
	}
	return chat.MessageID(decimal(sent.ID)), nil
}

// Edit replaces a message's text, picture and buttons. It cannot attach a file.
// A picture that is to become text is deleted, and is [chat.Frozen].
func (a *Adapter) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	if m.File != nil {
		return &chat.SendError{Fault: chat.Rejected, Err: errUpload}
	}
	err := a.admit(ctx, at, writing)
	if err != nil {
		return err
	}
	upload := m.Image != nil && !isGuest(at.Chat)
	if upload {
		err = a.editPicture(ctx, at, id, m)
	}
	if !upload || a.pictureRefused(m, err) {
		err = a.api.call(ctx, "editMessageText", a.withText(editParams(at, id, m.Buttons), at, m.Text), nil)
	}
	switch {
	case err == nil, errorContains(err, "message is not modified"):
		return nil
	case errorContains(err, "no text in the message"):
		return a.removePicture(ctx, at, id, m)
	}
	return a.sendError(at, err)
}

// Delete removes a message. An inline one, or one older than 48 hours, is [chat.Frozen].
func (a *Adapter) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	if isGuest(at.Chat) {
		return &chat.SendError{Fault: chat.Frozen, Err: errGuest}
	}
	if err := a.admit(ctx, at, deleting); err != nil {
		return err
	}
	if err := a.remove(ctx, at, id); err != nil {
		return a.sendError(at, err)
	}
	return nil
}

func (a *Adapter) remove(ctx context.Context, at chat.Place, id chat.MessageID) error {
	err := a.api.call(ctx, "deleteMessage", tgbotapi.Params{"chat_id": wireID(at.Chat), "message_id": string(id)}, nil)
	if errorContains(err, "message to delete not found") {
		return nil
	}
	return err
}

func (a *Adapter) admit(ctx context.Context, at chat.Place, kind callKind) error {
	if a.me.Load() == nil {
		return &chat.SendError{Fault: chat.Transient, Err: errNotConnected}
	}
	return a.pacer.admit(ctx, at.Chat, kind)
}

// editParams returns the parameters that all edits share.
func editParams(at chat.Place, id chat.MessageID, buttons [][]chat.Button) tgbotapi.Params {
	params := tgbotapi.Params{"reply_markup": encode(keyboard(buttons))}
	if isGuest(at.Chat) {
		params["inline_message_id"] = string(id)
	} else {
		params["chat_id"], params["message_id"] = wireID(at.Chat), string(id)
	}
	return params
}

// withCaption returns a copy of params with a caption.
func (a *Adapter) withCaption(params tgbotapi.Params, at chat.Place, text chat.Text) tgbotapi.Params {
	params = maps.Clone(params)
	params["caption"], params["parse_mode"] = a.formatter(at.Chat).caption(text), tgbotapi.ModeHTML
	return params
}

// withText returns a copy of params with the body of a text message.
func (a *Adapter) withText(params tgbotapi.Params, at chat.Place, text chat.Text) tgbotapi.Params {
	params = maps.Clone(params)
	params["text"], params["parse_mode"] = a.formatter(at.Chat).html(text, maxText), tgbotapi.ModeHTML
	params["link_preview_options"] = encode(noPreview)
	return params
}

func (a *Adapter) sendError(at chat.Place, err error) error {
	e := classify(err)
	switch {
	case e.Fault == chat.Throttled:
		a.pacer.block(at.Chat, e.RetryAfter)
	case e.Fault == chat.NoThread && at.Thread == "":
		// A forum's General topic is closed, and there is nowhere to fall back to.
		e.Fault = chat.Unreachable
	}
	return e
}
