package fakediscord

import (
	"net/http"
	"slices"
	"time"
)

// GatewayFault is something that the gateway does to a connection: one of those
// below, or a close code such as 4009.
type GatewayFault int

// The faults that are not close codes.
const (
	Reconnect      GatewayFault = opReconnect
	InvalidSession GatewayFault = opInvalid
	// StrayAck and AskHeartbeat send op 11 and op 1, and the connection goes on.
	StrayAck     GatewayFault = opAck
	AskHeartbeat GatewayFault = opHeartbeat
	// Cut closes the connection without a close frame.
	Cut GatewayFault = -1
	// Silence leaves the connection open for ever, and nothing passes either way.
	Silence GatewayFault = -2
)

// Step is a moment in the life of a connection.
type Step string

// The steps. A break before a frame comes in place of that frame.
const (
	AtDial         Step = "at the dial"
	BeforeHello    Step = "before hello"
	AfterHello     Step = "after hello"
	AtIdentify     Step = "at the identify"
	BeforeReady    Step = "before READY"
	AfterReady     Step = "after READY"
	BeforeAck      Step = "before a heartbeat's ack"
	AfterAck       Step = "after a heartbeat's ack"
	BeforeDispatch Step = "before an event"
	AfterDispatch  Step = "after an event"
	AtResume       Step = "at the resume"
	BeforeResumed  Step = "before RESUMED"
	AfterResumed   Step = "after RESUMED"
	BeforeClose    Step = "before a close frame"
	AfterClose     Step = "after a close frame"
)

// Break is a fault that waits for a connection to reach a step.
type Break struct {
	At    Step
	Fault GatewayFault
}

// Break queues breaks. Each happens once, and in this order.
func (s *Server) Break(breaks ...Break) {
	defer s.lock()()
	s.gateway.breaks = append(s.gateway.breaks, breaks...)
}

// PendingBreaks returns the breaks that have yet to happen.
func (s *Server) PendingBreaks() []Break {
	return read(s, func() []Break { return slices.Clone(s.gateway.breaks) })
}

// FailConnections applies the fault to every connection now.
func (s *Server) FailConnections(fault GatewayFault) {
	defer s.lock()()
	for c := range s.gateway.conns {
		s.gateway.fail(c, fault)
	}
}

// FailIdentify answers the next identifies with these in place of READY.
func (s *Server) FailIdentify(faults ...GatewayFault) {
	for _, fault := range faults {
		s.Break(Break{AtIdentify, fault})
	}
}

// takeBreak returns the next break's fault if it waits for step, or else 0.
func (g *gateway) takeBreak(step Step) GatewayFault {
	if len(g.breaks) == 0 || g.breaks[0].At != step {
		return 0
	}
	fault := g.breaks[0].Fault
	g.breaks = g.breaks[1:]
	return fault
}

// passes applies the break that waits for step, if any, and reports whether c goes on.
func (c *conn) passes(step Step) bool {
	fault := c.gateway.takeBreak(step)
	if fault == 0 {
		return true
	}
	c.gateway.fail(c, fault)
	return fault == StrayAck || fault == AskHeartbeat
}

// breakDial reports whether a break took the place of the upgrade. With no
// WebSocket yet, a fault that needs one is a 503.
func (s *Server) breakDial(w http.ResponseWriter, r *http.Request) bool {
	unlock := s.lock()
	fault := s.gateway.takeBreak(AtDial)
	unlock()
	switch fault {
	case 0:
		return false
	case Cut:
		panic(http.ErrAbortHandler)
	case Silence:
		<-r.Context().Done()
	default:
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	return true
}

func (g *gateway) fail(c *conn, fault GatewayFault) {
	switch fault {
	case Reconnect:
		c.detach()
		c.send(frame{Op: opReconnect})
	case InvalidSession:
		g.end(c)
		c.send(frame{Op: opInvalid, Data: false})
	case StrayAck, AskHeartbeat:
		c.send(frame{Op: int(fault)})
	case Cut:
		c.detach()
		c.closing = true
		c.ws.Close()
	case Silence:
		c.detach()
		c.closing = true
		_ = c.ws.SetReadDeadline(time.Time{})
	default:
		g.close(c, int(fault))
	}
}

// Drop closes every connection without a close frame. Their sessions can be resumed.
// Called after killing a bot, it makes WaitReady wait for the next one.
func (s *Server) Drop() { s.FailConnections(Cut) }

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
