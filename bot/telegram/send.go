package telegram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	id, err := a.post(ctx, to, m)
	if a.pictureRefused(m, err) {
		id, err = a.post(ctx, to, m.WithoutImage())
	}
	if err != nil {
		return "", a.sendError(to, err)
	}
	if len(m.Buttons) > 0 && to.Thread != "" {
		a.threads.Add(messageKey{to.Chat, id}, to.Thread)
	}
	return id, nil
}

func (a *Adapter) post(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	var sent struct {
		ID int64 `json:"message_id"`
	}
	err := a.withFallbacks(to.Chat, m, func(f formatter) error {
		params := sendParams(to, m, f.keyboard(m))
		if file := attachmentOf(m); file != nil {
			return a.api.upload(ctx, file.method, f.withCaption(params, m.Text), file, &sent)
		}
		return a.api.call(ctx, "sendMessage", f.withText(params, m.Text), &sent)
	})
	return chat.MessageID(decimal(sent.ID)), err
}

// Edit replaces a message's text, picture and buttons. It cannot attach a file.
// A picture that is to become text is deleted, and is [chat.Uneditable].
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
		text := m.WithoutImage()
		err = a.withFallbacks(at.Chat, text, func(f formatter) error {
			return a.api.call(ctx, "editMessageText", f.withText(editParams(at, id, f.keyboard(text)), text.Text), nil)
		})
	}
	switch {
	case written(err):
		return nil
	case errorContains(err, "no text in the message"):
		return a.removePicture(ctx, at, id, m)
	}
	return a.sendError(at, err)
}

// Delete removes a message. An inline one, or one older than 48 hours, is [chat.Uneditable].
func (a *Adapter) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	if isGuest(at.Chat) {
		return &chat.SendError{Fault: chat.Uneditable, Err: errGuest}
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

// admit waits for the bot's name, which messages need. At a start, queued boards are ready before it is.
func (a *Adapter) admit(ctx context.Context, at chat.Place, writes int) error {
	if a.me.Load() == nil {
		select {
		case <-a.identified:
		case <-ctx.Done():
			return &chat.SendError{Fault: chat.Transient, Err: errNotConnected}
		}
	}
	return a.pacer.admit(ctx, at.Chat, writes)
}

// sendParams returns the parameters that all new messages share.
func sendParams(to chat.Place, m chat.Message, buttons keyboard) tgbotapi.Params {
	topic, post := splitThread(to.Thread)
	params := tgbotapi.Params{"chat_id": wireID(to.Chat)}
	params.AddNonEmpty("message_thread_id", topic)
	params.AddBool("disable_notification", !m.Calls())
	if id, err := strconv.ParseInt(string(cmp.Or(m.ReplyTo, post)), 10, 64); err == nil {
		params["reply_parameters"] = fmt.Sprintf(`{"message_id":%d,"allow_sending_without_reply":true}`, id)
	}
	if len(buttons.Rows) > 0 {
		params["reply_markup"] = encode(buttons)
	}
	return params
}

// editParams returns the parameters that all edits share.
func editParams(at chat.Place, id chat.MessageID, buttons keyboard) tgbotapi.Params {
	params := tgbotapi.Params{"reply_markup": encode(buttons)}
	if isGuest(at.Chat) {
		params["inline_message_id"] = string(id)
	} else {
		params["chat_id"], params["message_id"] = wireID(at.Chat), string(id)
	}
	return params
}

// withCaption adds a caption to params.
func (f formatter) withCaption(params tgbotapi.Params, text chat.Text) tgbotapi.Params {
	params["caption"], params["parse_mode"] = f.caption(text), tgbotapi.ModeHTML
	return params
}

// withText adds the body of a text message to params.
func (f formatter) withText(params tgbotapi.Params, text chat.Text) tgbotapi.Params {
	params["text"], params["parse_mode"] = f.html(text, maxText), tgbotapi.ModeHTML
	params["link_preview_options"] = noPreview
	return params
}

func (a *Adapter) sendError(at chat.Place, err error) error {
	e := classify(err)
	if e.Fault == chat.Throttled {
		a.pacer.block(at.Chat, e.RetryAfter)
	}
	return e
}
