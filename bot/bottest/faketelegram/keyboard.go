package faketelegram

import (
	"encoding/json"
	"net/url"
	"slices"
)

// Button is one of a message's buttons. It has one of Data, URL and Copy.
type Button struct {
	Label string   `json:"text"`
	Style string   `json:"style,omitempty"`
	Data  string   `json:"callback_data,omitempty"`
	URL   string   `json:"url,omitempty"`
	Copy  CopyText `json:"copy_text,omitzero"`
}

// CopyText is what a button puts on the clipboard.
type CopyText struct {
	Text string `json:"text"`
}

const maxCopyText = 256

func (s *Server) parseKeyboard(markup string) ([][]Button, *Failure) {
	if markup == "" {
		return nil, nil
	}
	var keyboard struct {
		Rows [][]Button `json:"inline_keyboard"`
	}
	if json.Unmarshal([]byte(markup), &keyboard) != nil || keyboard.Rows == nil {
		return nil, badRequest(`field "inline_keyboard" must be of type Array`)
	}
	total := 0
	for _, row := range keyboard.Rows {
		// Telegram may drop what does not fit a row. A test is better served by a refusal.
		if total += len(row); len(row) > 8 || total > 100 {
			return nil, badRequest("reply markup is too long")
		}
		for _, b := range row {
			if refusal := s.checkButton(b); refusal != nil {
				return nil, refusal
			}
		}
	}
	return keyboard.Rows, nil
}

func (s *Server) checkButton(b Button) *Failure {
	const unreadable = "can't parse inline keyboard button: "
	if s.opts.NoCopyButtons {
		b.Copy = CopyText{} // a server skips the fields that it does not know
	}
	actions := slices.DeleteFunc([]string{b.Data, b.URL, b.Copy.Text}, func(a string) bool { return a == "" })
	switch {
	case b.Label == "":
		return badRequest(unreadable + "text must be non-empty")
	case b.Style != "" && (s.opts.NoButtonStyles || !slices.Contains([]string{"primary", "success", "danger"}, b.Style)):
		return badRequest(unreadable + "invalid button style specified")
	case len(actions) == 0:
		return badRequest(unreadable + "Text buttons are unallowed in the inline keyboard")
	case len(actions) > 1:
		return badRequest("BUTTON_TYPE_INVALID")
	case len(b.Data) > 64:
		return badRequest("BUTTON_DATA_INVALID")
	case units(b.Copy.Text) > maxCopyText:
		return badRequest("BUTTON_COPY_TEXT_INVALID")
	case b.URL != "" && !isButtonURL(b.URL):
		return badRequest("BUTTON_URL_INVALID")
	}
	return nil
}

func isButtonURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Host != "" && slices.Contains([]string{"http", "https", "tg"}, u.Scheme)
}
