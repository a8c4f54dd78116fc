package telegram

import (
	"net/url"
	"strings"

	"mancalabot/bot/chat"
)

const maxRow = 8

// The Bot API's inline keyboard. tgbotapi's own predates styles and copy buttons.
type (
	keyboard struct {
		Rows [][]button `json:"inline_keyboard"`
	}
	button struct {
		Label string   `json:"text"`
		Style string   `json:"style,omitempty"`
		Data  string   `json:"callback_data,omitempty"`
		URL   string   `json:"url,omitempty"`
		Copy  copyText `json:"copy_text,omitzero"`
	}
	copyText struct {
		Text string `json:"text"`
	}
)

var buttonStyles = map[chat.Tone]string{chat.Positive: "success", chat.Negative: "danger"}

// keyboard returns the reply_markup for m. One with no rows removes the buttons.
func (f formatter) keyboard(m chat.Message) keyboard {
	// Telegram refuses null, so the slice is never nil.
	k := keyboard{Rows: [][]button{}}
	if m.Share != nil {
		k.Rows = append(k.Rows, f.shareRow(m.Share))
	}
	for _, row := range chat.SplitRows(m.Buttons, maxRow) {
		buttons := make([]button, len(row))
		for i, b := range row {
			buttons[i] = button{Label: b.Label, Data: b.Data}
			if !f.without.has(buttonColours) {
				buttons[i].Style = buttonStyles[b.Tone]
			}
		}
		k.Rows = append(k.Rows, buttons)
	}
	return k
}

// shareRow uses a share link, which works whether or not the bot has inline mode.
func (f formatter) shareRow(s *chat.Share) []button {
	query := url.Values{"url": {f.startLink(s.Start)}, "text": {s.Words}}.Encode()
	// Not every client reads a plus as a space.
	row := []button{{Label: s.SendLabel, URL: "https://t.me/share/url?" + strings.ReplaceAll(query, "+", "%20")}}
	if !f.without.has(copyButtons) {
		row = append(row, button{Label: s.CopyLabel, Copy: copyText{s.Command}})
	}
	return row
}
