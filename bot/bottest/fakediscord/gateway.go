package fakediscord

import (
	"cmp"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// HeartbeatInterval is what the gateway's hello asks for.
const HeartbeatInterval = 41250 * time.Millisecond

const (
	opDispatch, opHeartbeat, opIdentify, opResume = 0, 1, 2, 6
	opReconnect, opInvalid, opHello, opAck        = 7, 9, 10, 11

	identifyPath, resumePath = "/gateway", "/resume"

	dailyIdentifies   = 1000
	sendsPerMinute    = 120
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
	knownIntents      = 1<<26 - 1
)

type gateway struct {
	shards, remaining int
	conns             map[*conn]bool
	sessions          map[string]*session
	breaks            []Break
	stats             Stats
	stopped           bool
}

// Stats counts what the gateway has seen.
type Stats struct {
	// Identifies counts attempts, and Resumes those that worked.
	Identifies, Resumes int
	// Live is the number of shards that are connected now.
	Live int
	// Intents are the latest identify's.
	Intents int
}

type session struct {
	id     string
	shard  int
	events []frame // the nth has sequence number n+1
	conn   *conn   // nil while it waits to be resumed
}

type conn struct {
	gateway  *gateway
	ws       *websocket.Conn
	resuming bool        // it came by the resume address
	closing  bool        // nothing more is heard or sent
	received []time.Time // in the last minute
	session  *session
}

type frame struct {
	Op   int    `json:"op"`
	Data any    `json:"d"`
	Seq  int    `json:"s,omitempty"`
	Type string `json:"t,omitempty"`
}

// send leaves a broken connection for its read loop to find.
func (c *conn) send(f frame) {
	if c.closing {
		return
	}
	_ = c.ws.SetWriteDeadline(time.Now().Add(waitTimeout))
	_ = c.ws.WriteJSON(f)
}

// sendBetween sends f unless a break comes first.
func (c *conn) sendBetween(before Step, f frame, after Step) {
	if c.passes(before) {
		c.send(f)
		c.passes(after)
	}
}

// expectHeartbeat gives the bot an interval, and as long again for grace.
func (c *conn) expectHeartbeat() {
	_ = c.ws.SetReadDeadline(time.Now().Add(2 * HeartbeatInterval))
}

// overLimit counts a payload from the bot.
func (c *conn) overLimit() bool {
	c.received = slices.DeleteFunc(append(c.received, time.Now()), func(at time.Time) bool { return time.Since(at) >= time.Minute })
	return len(c.received) > sendsPerMinute
}

func (c *conn) detach() {
	if c.session != nil {
		c.session.conn, c.session = nil, nil
	}
}

func (s *session) dispatch(kind string, data any) {
	s.events = append(s.events, frame{opDispatch, data, len(s.events) + 1, kind})
	s.send(s.events[len(s.events)-1])
}

func (s *session) send(event frame) {
	switch {
	case s.conn == nil:
	case event.Type == "READY":
		s.conn.sendBetween(BeforeReady, event, AfterReady)
	case event.Type == "RESUMED":
		s.conn.sendBetween(BeforeResumed, event, AfterResumed)
	default:
		s.conn.sendBetween(BeforeDispatch, event, AfterDispatch)
	}
}

// deliver gives i to its shard's sessions. With none, it is lost.
func (g *gateway) deliver(i *Interaction) {
	for _, s := range g.sessions {
		if s.shard == int(i.channel.guild>>22)%g.shards {
			s.dispatch("INTERACTION_CREATE", i.event)
		}
	}
}

func (g *gateway) live() int {
	shards := map[int]bool{}
	for c := range g.conns {
		if c.session != nil {
			shards[c.session.shard] = true
		}
	}
	return len(shards)
}

// socketOrigin is the gateway's scheme and host, for somebody who reached the server by r.
func socketOrigin(r *http.Request) string {
	if r.TLS != nil {
		return "wss://" + r.Host
	}
	return "ws://" + r.Host
}

func (s *Server) getGateway(c *call) (any, *refusal) {
	return object{"url": socketOrigin(c.Request) + identifyPath}, nil
}

func (s *Server) getGatewayBot(c *call) (any, *refusal) {
	limit := object{"total": dailyIdentifies, "remaining": s.gateway.remaining, "reset_after": time.Hour.Milliseconds(), "max_concurrency": 1}
	return object{"url": socketOrigin(c.Request) + identifyPath, "shards": s.gateway.shards, "session_start_limit": limit}, nil
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.sockets.Add(1)
	defer s.sockets.Done()
	if s.breakDial(w, r) {
		return
	}
	ws, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer ws.Close()
	g, c := &s.gateway, &conn{gateway: &s.gateway, ws: ws, resuming: strings.HasPrefix(r.URL.Path, resumePath)}
	unlock := s.lock()
	g.conns[c] = true
	switch v := r.URL.Query().Get("v"); {
	case g.stopped:
		ws.Close()
	case v != "9" && v != "10":
		g.close(c, 4012)
	default:
		c.expectHeartbeat()
		c.sendBetween(BeforeHello, frame{Op: opHello, Data: object{"heartbeat_interval": HeartbeatInterval.Milliseconds()}}, AfterHello)
	}
	unlock()

	for err == nil {
		var data []byte
		if _, data, err = ws.ReadMessage(); err == nil {
			s.receive(c, socketOrigin(r), data)
		}
	}
	defer s.lock()()
	closed, ok := errors.AsType[*websocket.CloseError](err)
	if ok && (closed.Code == websocket.CloseNormalClosure || closed.Code == websocket.CloseGoingAway) {
		g.end(c)
	}
	if failed, ok := errors.AsType[net.Error](err); ok && failed.Timeout() {
		g.close(c, 4009)
	}
	c.detach()
	delete(g.conns, c)
}

// handshake is an identify or a resume.
type handshake struct {
	Token     string
	Intents   *int
	Shard     [2]int
	SessionID string `json:"session_id"`
	Seq       int
}

func (s *Server) receive(c *conn, origin string, data []byte) {
	defer s.lock()()
	g := &s.gateway
	var f struct {
		Op int
		D  json.RawMessage
	}
	var h handshake
	switch err := json.Unmarshal(data, &f); {
	case c.closing:
	case c.overLimit():
		g.close(c, 4008)
	case err != nil:
		g.close(c, 4002)
	case f.Op == opHeartbeat:
		c.expectHeartbeat()
		c.sendBetween(BeforeAck, frame{Op: opAck}, AfterAck)
	case f.Op != opIdentify && f.Op != opResume:
		g.close(c, 4001)
	case c.session != nil:
		g.close(c, 4005)
	case json.Unmarshal(f.D, &h) != nil:
		g.close(c, 4002)
	case strings.TrimPrefix(h.Token, "Bot ") != Token:
		g.close(c, 4004)
	case f.Op == opIdentify:
		s.identify(c, origin, h)
	default:
		g.resume(c, h)
	}
}

func (s *Server) identify(c *conn, origin string, h handshake) {
	g := &s.gateway
	g.stats.Identifies++
	g.remaining--
	shard, count := h.Shard[0], cmp.Or(h.Shard[1], 1)
	switch {
	case g.remaining < 0:
		g.close(c, 4004)
	case h.Intents == nil || *h.Intents&^knownIntents != 0:
		g.close(c, 4013)
	case *h.Intents&privilegedIntents != 0:
		g.close(c, 4014)
	case count < g.shards:
		g.close(c, 4011)
	case shard < 0 || shard >= count:
		g.close(c, 4010)
	case !c.passes(AtIdentify):
	default:
		// Sessions of bots that died would otherwise gather events for ever.
		for id, old := range g.sessions {
			if old.shard == shard && old.conn == nil {
				delete(g.sessions, id)
			}
		}
		g.stats.Intents = *h.Intents
		c.session = &session{id: s.newID(), shard: shard, conn: c}
		g.sessions[c.session.id] = c.session
		c.session.dispatch("READY", object{
			"v": 9, "session_id": c.session.id, "resume_gateway_url": origin + resumePath, "shard": []int{shard, count},
			"user": s.users[BotID].json(), "application": object{"id": AppID, "flags": 0}, "guilds": []object{},
		})
	}
}

func (g *gateway) resume(c *conn, h handshake) {
	switch s := g.sessions[h.SessionID]; {
	case !c.passes(AtResume):
	case s == nil || !c.resuming:
		c.send(frame{Op: opInvalid, Data: false})
	case h.Seq < 0 || h.Seq > len(s.events):
		g.close(c, 4007)
	default:
		if s.conn != nil {
			g.close(s.conn, 4000)
		}
		c.session, s.conn = s, c
		for _, f := range s.events[h.Seq:] {
			if f.Type != "RESUMED" {
				s.send(f)
			}
		}
		if s.conn != nil {
			s.dispatch("RESUMED", object{})
			g.stats.Resumes++
		}
	}
}

// end makes the connection's session impossible to resume.
func (g *gateway) end(c *conn) {
	if c.session != nil {
		delete(g.sessions, c.session.id)
	}
	c.detach()
}

func (g *gateway) close(c *conn, code int) {
	if code == 4004 || code == 4007 || code >= 4009 {
		g.end(c)
	}
	c.detach()
	if c.closing || !c.passes(BeforeClose) {
		return
	}
	c.closing = true
	_ = c.ws.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(waitTimeout))
	c.passes(AfterClose)
}
