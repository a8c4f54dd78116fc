package fakediscord

// Upset is something that the gateway does to a connection: one of the two
// below, or a close code such as 4009.
type Upset int

// The upsets that are not close codes.
const (
	Reconnect      Upset = opReconnect
	InvalidSession Upset = opInvalid
)

// Upset does u to every connection now.
func (s *Server) Upset(u Upset) {
	defer s.lock()()
	for c := range s.gateway.conns {
		s.gateway.upset(c, u)
	}
}

// UpsetIdentify answers the next identifies with these in place of READY.
func (s *Server) UpsetIdentify(upsets ...Upset) {
	defer s.lock()()
	s.gateway.upsets = append(s.gateway.upsets, upsets...)
}

func (g *gateway) upset(c *conn, u Upset) {
	switch u {
	case Reconnect:
		c.detach()
		c.send(frame{Op: opReconnect})
	case InvalidSession:
		g.end(c)
		c.send(frame{Op: opInvalid, Data: false})
	default:
		g.close(c, int(u))
	}
}

// Drop cuts every connection without a word. Their sessions can be resumed.
// Called after killing a bot, it makes WaitReady wait for the next one.
func (s *Server) Drop() {
	defer s.lock()()
	for c := range s.gateway.conns {
		c.detach()
		c.closing = true
		c.ws.Close()
	}
}

// ExpireSessions is Drop, except that no session can be resumed.
func (s *Server) ExpireSessions() {
	unlock := s.lock()
	clear(s.gateway.sessions)
	unlock()
	s.Drop()
}

// SetShards sets how many shards the gateway recommends, and demands.
func (s *Server) SetShards(n int) {
	defer s.lock()()
	s.gateway.shards = n
}

// SetIdentifiesLeft sets how many more identifies the token survives.
func (s *Server) SetIdentifiesLeft(n int) {
	defer s.lock()()
	s.gateway.remaining = n
}

// Stats returns the gateway's counts.
func (s *Server) Stats() Stats {
	return read(s, func() Stats {
		stats := s.gateway.stats
		stats.Live = s.gateway.live()
		return stats
	})
}
