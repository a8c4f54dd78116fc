package telegram

import (
	"encoding/json"
	"strconv"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

const maxCards = 50

// article is the Bot API's InlineQueryResultArticle.
type article struct {
	Type        string `json:"type"`
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	Content     struct {
		Text      string          `json:"message_text"`
		ParseMode string          `json:"parse_mode"`
		Preview   json.RawMessage `json:"link_preview_options"`
	} `json:"input_message_content"`
	Keyboard keyboard `json:"reply_markup"`
}

// results returns the parameters that answer q with cards.
func (q *query) results(cards []chat.InlineResult, f formatter) tgbotapi.Params {
	// One refused card would lose them all, and the asker does not wait for a second try.
	f.without = allFeatures
	articles := make([]article, min(len(cards), maxCards))
	for i, card := range cards[:len(articles)] {
		a := article{
			Type: "article", ID: strconv.Itoa(i), Title: card.Title, Description: card.Description,
			Keyboard: f.keyboard(card.Message),
		}
		a.Content.Text, a.Content.ParseMode, a.Content.Preview = f.html(card.Message.Text, maxText), tgbotapi.ModeHTML, json.RawMessage(noPreview)
		articles[i] = a
	}
	// Cards may be in the asker's language, so Telegram must not cache them for others.
	return tgbotapi.Params{"inline_query_id": q.ID, "results": encode(articles), "is_personal": "true"}
}
