package faketelegram

import (
	"encoding/json"
	"net/url"
	"strconv"
	"time"
)

const (
	maxResults  = 50
	maxResultID = 64
)

// Card is a result of an inline query.
type Card struct {
	Title, Description string

	message Message
}

// query is an inline query that somebody is waiting on.
type query struct {
	at       time.Time
	answered bool
	cards    []Card
}

// Elsewhere returns a chat that the bot is not in, and cannot name.
func (s *Server) Elsewhere(title string) *Chat {
	c := s.newGroup(group, title, false)
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.rooms, c.ID())
	c.room.kicked = true
	return c
}

// Query types text after the bot's name, and waits for the cards that it offers.
func (u *User) Query(text string) []Card {
	s := u.s
	s.t.Helper()
	s.mu.Lock()
	id, q := strconv.FormatInt(s.newID(), 10), &query{at: s.opts.Now()}
	s.queries[id] = q
	s.push("inline_query", object{"id": id, "from": u.wire(), "query": text, "offset": ""})
	s.mu.Unlock()
	s.Wait("the answer to an inline query", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return q.answered
	})
	return q.cards
}

// Share sends a card to a chat in u's name. The bot receives it if it is there, even
// in privacy mode. The message counts among those of the bot's that are showing.
func (u *User) Share(in *Chat, card Card) Message {
	s := u.s
	s.mu.Lock()
	defer s.mu.Unlock()
	m := card.message
	m.From, m.inline = u, "BAAAA-"+strconv.FormatInt(s.newID(), 36)+"_x"
	sent := in.post(m)
	s.inline[m.inline] = sent
	if !in.room.kicked {
		in.room.started = true
		s.push("message", sent.wire())
	}
	return *sent
}

func (s *Server) answerInlineQuery(req request) (any, *Failure) {
	var results []struct {
		Type, ID, Title, Description string
		Keyboard                     json.RawMessage `json:"reply_markup"`
		Content                      struct {
			Text      string          `json:"message_text"`
			ParseMode string          `json:"parse_mode"`
			Preview   json.RawMessage `json:"link_preview_options"`
		} `json:"input_message_content"`
	}
	q := s.queries[req.Get("inline_query_id")]
	switch {
	case json.Unmarshal([]byte(req.Get("results")), &results) != nil || results == nil:
		return nil, badRequest("can't parse JSON encoded inline query results")
	case len(results) > maxResults:
		return nil, badRequest("RESULTS_TOO_MUCH")
	case q == nil || s.opts.Now().Sub(q.at) > answerWindow:
		return nil, badRequest("query is too old and response timeout expired or query ID is invalid")
	}
	cards, seen := make([]Card, len(results)), map[string]bool{}
	for i, r := range results {
		switch {
		case r.Type != "article":
			return nil, badRequest("RESULT_TYPE_INVALID")
		case r.ID == "" || len(r.ID) > maxResultID:
			return nil, badRequest("RESULT_ID_INVALID")
		case seen[r.ID]:
			return nil, badRequest("RESULT_ID_DUPLICATE")
		case r.Title == "":
			return nil, badRequest("ARTICLE_TITLE_EMPTY")
		}
		m, refusal := s.compose(request{Values: url.Values{
			"text": {r.Content.Text}, "parse_mode": {r.Content.ParseMode},
			"link_preview_options": {string(r.Content.Preview)}, "reply_markup": {string(r.Keyboard)},
		}}, "text")
		if refusal != nil {
			return nil, refusal
		}
		cards[i], seen[r.ID] = Card{r.Title, r.Description, m}, true
	}
	delete(s.queries, req.Get("inline_query_id"))
	q.cards, q.answered = cards, true
	return true, nil
}
