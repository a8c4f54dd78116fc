package telegram

import (
	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

const maxRow = 8

// keyboard returns the reply_markup for rows. No rows remove the buttons.
func keyboard(rows [][]chat.Button) tgbotapi.InlineKeyboardMarkup {
	// Telegram refuses null, so the slice is never nil.
	markup := tgbotapi.InlineKeyboardMarkup{InlineKeyboard: [][]tgbotapi.InlineKeyboardButton{}}
	for _, row := range chat.SplitRows(rows, maxRow) {
		keys := make([]tgbotapi.InlineKeyboardButton, len(row))
		for i, b := range row {
			keys[i] = tgbotapi.NewInlineKeyboardButtonData(b.Label, b.Data)
		}
		markup.InlineKeyboard = append(markup.InlineKeyboard, keys)
	}
	return markup
}
