package faketelegram

import "slices"

// Hidden says what a group keeps from a bot that is not one of its admins.
type Hidden int

// What can be hidden. Telegram does not document whether the admins are hidden with the members.
const (
	Members Hidden = iota + 1
	MembersAndAdmins
)

// Hide hides a group's member list.
func (c *Chat) Hide(what Hidden) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	c.room.hidden = what
}

func (s *Server) getChatMember(req request) (any, *Failure) {
	r, refusal := s.findRoom(req)
	u := s.users[req.integer("user_id")]
	switch {
	case refusal != nil:
		return nil, refusal
	case r.hidden >= Members:
		return nil, badRequest("CHAT_ADMIN_REQUIRED")
	case u == nil:
		return nil, badRequest("user not found")
	}
	return r.member(u), nil
}

func (s *Server) getChatAdministrators(req request) (any, *Failure) {
	r, refusal := s.findRoom(req)
	switch {
	case refusal != nil:
		return nil, refusal
	case r.hidden == MembersAndAdmins:
		return nil, badRequest("member list is inaccessible")
	}
	admins := make([]object, len(r.admins))
	for i, u := range r.admins {
		admins[i] = r.member(u)
	}
	return admins, nil
}

func (r *room) member(u *User) object {
	status := "member"
	if i := slices.Index(r.admins, u); i == 0 {
		status = "creator"
	} else if i > 0 {
		status = "administrator"
	}
	return object{"user": u.wire(), "status": status}
}
