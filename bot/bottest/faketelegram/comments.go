package faketelegram

// channel is the one channel, whose posts Telegram forwards to its discussion groups.
var channel = object{"id": int64(-1_000_000_000_777), "type": "channel", "title": "Channel"}

// ChannelPost makes a supergroup a channel's discussion group, and returns a post as it is
// forwarded there. A reply to it, or to a reply, is a comment: see [Message.Root].
func (c *Chat) ChannelPost(text string) Message {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	c.room.linked = true
	return *c.post(Message{From: &User{s: c.s, ID: 777000, Name: "Telegram"}, Text: text, channelPost: true})
}

func (s *Server) getChat(req request) (any, *Failure) {
	r, refusal := s.findRoom(req)
	if refusal != nil {
		return nil, refusal
	}
	o := r.wire()
	if r.linked {
		o["linked_chat_id"] = channel["id"]
	}
	return o, nil
}
