package faketelegram

import (
	"encoding/json"
	"time"
)

const (
	maxText      = 4096
	maxCaption   = 1024
	maxToast     = 200
	deleteWindow = 48 * time.Hour
	answerWindow = 15 * time.Second
)

// findRoom returns the room that a request names, if the bot is in it.
func (s *Server) findRoom(req request) (*room, *Failure) {
	r := s.rooms[req.integer("chat_id")]
	switch {
	case r == nil:
		return nil, badRequest("chat not found")
	case r.kicked && r.kind == private:
		return nil, forbidden("bot was blocked by the user")
	case r.kicked:
		return nil, forbidden("bot was kicked from the " + r.kind + " chat")
	case r.kind == private && !r.started:
		return nil, forbidden("bot can't initiate conversation with a user")
	}
	return r, nil
}

// destination returns where a new message goes, if the bot may write there.
func (s *Server) destination(req request, what string) (*Chat, *Failure) {
	r, refusal := s.findRoom(req)
	if refusal != nil {
		return nil, refusal
	}
	c := r.topics[req.integer("message_thread_id")]
	switch {
	case r.movedTo != 0:
		refusal = badRequest("group chat was upgraded to a supergroup chat")
		refusal.MigrateTo = r.movedTo
		return nil, refusal
	case r.muted, r.textOnly && what != "text messages":
		return nil, badRequest("not enough rights to send " + what + " to the chat")
	case c == nil:
		return nil, badRequest("message thread not found")
	case c.closed:
		return nil, badRequest("TOPIC_CLOSED")
	}
	return c, nil
}

func (s *Server) sendMessage(req request) (any, *Failure) {
	m, refusal := s.compose(req, "text")
	if refusal != nil {
		return nil, refusal
	}
	return s.send(req, m, "text messages")
}

func (s *Server) send(req request, m Message, what string) (any, *Failure) {
	c, refusal := s.destination(req, what)
	if refusal != nil {
		return nil, refusal
	}
	if req.Has("reply_parameters") {
		var reply struct {
			ID       int64 `json:"message_id"`
			Optional bool  `json:"allow_sending_without_reply"`
		}
		switch err := json.Unmarshal([]byte(req.Get("reply_parameters")), &reply); {
		case err != nil:
			return nil, badRequest("can't parse reply parameters JSON object")
		case c.room.find(reply.ID) != nil:
			m.ReplyTo = reply.ID
		case !reply.Optional:
			return nil, badRequest("message to be replied not found")
		}
	}
	if refusal := s.throttle(c.room); refusal != nil {
		return nil, refusal
	}
	m.Silent = req.Get("disable_notification") == "true"
	return c.post(m).wire(), nil
}

func (s *Server) deleteMessage(req request) (any, *Failure) {
	r, refusal := s.findRoom(req)
	if refusal != nil {
		return nil, refusal
	}
	m := r.find(req.integer("message_id"))
	switch {
	case m == nil:
		return nil, badRequest("message to delete not found")
	case s.opts.Now().Sub(m.date) >= deleteWindow, m.inline != "", !m.FromBot() && r.kind != private:
		return nil, badRequest("message can't be deleted")
	}
	r.remove(*m)
	return true, nil
}

func (s *Server) answerCallbackQuery(req request) (any, *Failure) {
	id, text := req.Get("callback_query_id"), req.Get("text")
	p := s.presses[id]
	switch {
	case p == nil || s.opts.Now().Sub(p.at) > answerWindow:
		return nil, badRequest("query is too old and response timeout expired or query ID is invalid")
	case units(text) > maxToast:
		return nil, badRequest("MESSAGE_TOO_LONG")
	}
	delete(s.presses, id)
	p.toast = Toast{Text: text, Alert: req.Get("show_alert") == "true"}
	if r := p.in.room; text != "" {
		r.toasts = append(r.toasts, toastAt{p, int64(len(r.log))})
	}
	close(p.answered)
	return true, nil
}

func (s *Server) sendChatAction(req request) (any, *Failure) {
	c, refusal := s.destination(req, "text messages")
	switch {
	case refusal != nil:
		return nil, refusal
	case req.Get("action") != "typing":
		return nil, badRequest("wrong parameter action in request")
	}
	c.typed++
	return true, nil
}
