package faketelegram

import (
	"encoding/json"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

func (s *Server) editMessageText(req request) (any, *Failure) {
	return s.edit(req, func(old *Message) (Message, *Failure) {
		if old.File != nil || old.Picture != nil {
			return Message{}, badRequest("there is no text in the message to edit")
		}
		return s.compose(req, "text")
	})
}

func (s *Server) editMessageCaption(req request) (any, *Failure) {
	return s.edit(req, func(old *Message) (Message, *Failure) {
		if old.File == nil && old.Picture == nil {
			return Message{}, badRequest("there is no caption in the message to edit")
		}
		next, refusal := s.compose(req, "caption")
		next.File, next.Picture, next.Preview = old.File, old.Picture, false
		return next, refusal
	})
}

func (s *Server) editMessageMedia(req request) (any, *Failure) {
	return s.edit(req, func(old *Message) (Message, *Failure) {
		var media struct {
			Type, Media, Caption string
			ParseMode            string `json:"parse_mode"`
		}
		if json.Unmarshal([]byte(req.Get("media")), &media) != nil {
			return Message{}, badRequest("can't parse input media JSON object")
		}
		field, attached := strings.CutPrefix(media.Media, "attach://")
		if !attached || old.inline != "" { // this server gives out no file ids
			return Message{}, badRequest("wrong file identifier/HTTP URL specified")
		}
		values := url.Values{"caption": {media.Caption}, "parse_mode": {media.ParseMode}, "reply_markup": req.Values["reply_markup"]}
		next, refusal := s.composeUpload(request{values, req.files}, media.Type, field)
		if refusal == nil && old.Chat.room.textOnly {
			refusal = badRequest("CHAT_SEND_MEDIA_FORBIDDEN")
		}
		return next, refusal
	})
}

// edit gives the message that a request names the content that revise returns.
func (s *Server) edit(req request, revise func(old *Message) (Message, *Failure)) (any, *Failure) {
	old, refusal := s.editable(req)
	if refusal != nil {
		return nil, refusal
	}
	next, refusal := revise(old)
	if refusal == nil {
		refusal = s.throttle(old.Chat.room)
	}
	if refusal != nil {
		return nil, refusal
	}
	if next.HTML == old.HTML && slices.EqualFunc(next.Buttons, old.Buttons, slices.Equal) &&
		next.File == old.File && reflect.DeepEqual(next.Picture, old.Picture) {
		return nil, badRequest("message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message")
	}
	m := *old
	m.Text, m.HTML, m.Buttons, m.Links, m.Preview = next.Text, next.HTML, next.Buttons, next.Links, next.Preview
	m.File, m.Picture = next.File, next.Picture
	m.Seq, m.Edits = s.newID(), m.Edits+1
	m.Chat.room.replace(&m)
	if m.inline != "" {
		return true, nil
	}
	return m.wire(), nil
}

func (s *Server) editable(req request) (*Message, *Failure) {
	if req.Has("inline_message_id") && !req.Has("chat_id") {
		if sent := s.inline[req.Get("inline_message_id")]; sent != nil {
			if m := sent.Chat.room.find(sent.ID); m != nil {
				return m, nil
			}
		}
		return nil, badRequest("MESSAGE_ID_INVALID")
	}
	r, refusal := s.findRoom(req)
	if refusal != nil {
		return nil, refusal
	}
	switch m := r.find(req.integer("message_id")); {
	case m == nil:
		return nil, badRequest("message to edit not found")
	case !m.FromBot():
		return nil, badRequest("message can't be edited")
	default:
		return m, nil
	}
}
