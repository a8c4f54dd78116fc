package match

// BetweenPeople reports whether the match has begun, and both its players are people whom it still names.
func (m Match) BetweenPeople() bool {
	return !m.Started.IsZero() && m.Seats[0].Player.ID != "" && m.Seats[1].Player.ID != ""
}

// BetweenFriends reports whether the match lets each player challenge the other from any chat.
// Strangers must both have asked for that.
func (m Match) BetweenFriends() bool {
	return m.BetweenPeople() && (!m.FromSeek || m.Seats[0].Befriends && m.Seats[1].Befriends)
}

// Opponent returns whom who plays, or has challenged.
func (m Match) Opponent(who Player) Player {
	side, _ := m.SideOf(who)
	return m.Player(side.Other())
}

// Befriend records that who would like to be friends with the stranger whom they have played.
func (m Match) Befriend(who Player) (Match, error) {
	side, seated := m.SideOf(who)
	switch {
	case !seated:
		return m, ErrNotPlayer
	case m.Stage != Ended:
		return m, ErrNotOver
	case !m.BetweenPeople():
		return m, ErrOpponentGone
	}
	m.Seats[side].Befriends = true
	return m, nil
}

// Following returns a challenge between the players of an earlier game, who remain what they were to each other.
func (m Match) Following(earlier Match) Match {
	if m.FromSeek = earlier.FromSeek; earlier.FromSeek && earlier.BetweenFriends() {
		m.Seats[0].Befriends, m.Seats[1].Befriends = true, true
	}
	return m
}
