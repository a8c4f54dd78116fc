package telegram

import (
	"context"
	"errors"
	"strings"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

var errPicture = errors.New("a picture cannot be edited into text")

// attachment is a file to upload, and the Bot API's names for its kind.
type attachment struct {
	method, field string
	chat.File
}

// attachmentOf returns what m uploads, or nil.
func attachmentOf(m chat.Message) *attachment {
	switch {
	case m.File != nil:
		return &attachment{"sendDocument", "document", *m.File}
	case m.Image == nil:
		return nil
	}
	file := chat.File{Name: m.Image.Name, Data: m.Image.Data}
	if strings.HasSuffix(file.Name, ".gif") {
		return &attachment{"sendAnimation", "animation", file}
	}
	return &attachment{"sendPhoto", "photo", file}
}

// editPicture gives a message, which may have had none, the picture of m.
func (a *Adapter) editPicture(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	picture := attachmentOf(m)
	return a.withFallbacks(at.Chat, m, func(f formatter) error {
		params := editParams(at, id, f.keyboard(m))
		params["media"] = encode(map[string]string{
			"type": picture.field, "media": "attach://" + picture.field,
			"caption": f.caption(m.Text), "parse_mode": tgbotapi.ModeHTML,
		})
		return a.api.upload(ctx, "editMessageMedia", params, picture, nil)
	})
}

// pictureRefused reports whether m, which failed with err, may yet go as text
// alone: the bot lacks the right to upload, or Telegram rejects the picture.
func (a *Adapter) pictureRefused(m chat.Message, err error) bool {
	switch {
	case m.Image == nil, written(err):
		return false
	case errorContains(err, "rights to send", "chat_send_"):
		return true
	case classify(err).Fault == chat.Rejected:
		a.log.Warn("a picture was refused, so the message goes as text", "err", err)
		return true
	}
	return false
}

// removePicture deletes a picture that m was to replace, since Telegram has
// no edit that takes one off. It reports [chat.Uneditable], so that m is posted anew.
//
// It bypasses the pacer, which has counted the refused edit. Counting this too
// would fail on every try in a chat that has room for only one call.
func (a *Adapter) removePicture(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	err := a.remove(ctx, at, id)
	if err != nil && classify(err).Fault == chat.Uneditable {
		var caption chat.Message
		// A new board's words would be wrong under the old picture.
		if len(m.Buttons) == 0 {
			caption.Text = m.Text
		}
		err = a.withFallbacks(at.Chat, caption, func(f formatter) error {
			return a.api.call(ctx, "editMessageCaption", f.withCaption(editParams(at, id, f.keyboard(caption)), caption.Text), nil)
		})
	}
	if err != nil && retryable(err) {
		return a.sendError(at, err)
	}
	return &chat.SendError{Fault: chat.Uneditable, Err: errPicture}
}
