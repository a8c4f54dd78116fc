package fakediscord

// GatewayFault is something that the gateway does to a connection: one of the two
// below, or a close code such as 4009.
type GatewayFault int

// The faults that are not close codes.
const (
	Reconnect      GatewayFault = opReconnect
	InvalidSession GatewayFault = opInvalid
)

// FailConnections applies the fault to every connection now.
func (s *Server) FailConnections(fault GatewayFault) {
	defer s.lock()()
	for c := range s.gateway.conns {
		s.gateway.fail(c, fault)
	}
}

// FailIdentify answers the next identifies with these in place of READY.
func (s *Server) FailIdentify(faults ...GatewayFault) {
	defer s.lock()()
	s.gateway.faults = append(s.gateway.faults, faults...)
}

func (g *gateway) fail(c *conn, fault GatewayFault) {
	switch fault {
	case Reconnect:
		c.detach()
		c.send(frame{Op: opReconnect})
	case InvalidSession:
		g.end(c)
		c.send(frame{Op: opInvalid, Data: false})
	default:
		g.close(c, int(fault))
	}
}

// Drop closes every connection without a close frame. Their sessions can be resumed.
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

// SetIdentifiesLeft sets how many more identifies are allowed before the token is reset.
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
