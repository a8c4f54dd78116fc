package discord

import (
	"encoding/binary"
	"net"
	"sync/atomic"

	"github.com/gorilla/websocket"
)

// The first byte of a whole WebSocket frame.
const (
	textFrame  = 0x80 | websocket.TextMessage
	closeFrame = 0x80 | websocket.CloseMessage
)

// socket sits between discordgo and TLS, to mend what has no setting. It notes
// the gateway's close code, which discordgo discards. And it withholds two
// frames, ending the connection instead: discordgo's close, whose code 1000
// would end the session about to be resumed, and its instant identify after
// op 9, which nothing would limit.
type socket struct {
	net.Conn
	session *session
	link    *link
	tail    []byte // the last bytes read
	closed  atomic.Pointer[websocket.CloseError]
}

// Read looks for a close frame at the end of what has come, since nothing follows one.
func (c *socket) Read(p []byte) (int, error) {
	const longestClose = 127
	n, err := c.Conn.Read(p)
	c.tail = append(c.tail, p[max(0, n-longestClose):n]...)
	c.tail = c.tail[max(0, len(c.tail)-longestClose):]
	for rest := c.tail; len(rest) >= 4; rest = rest[1:] {
		code := int(binary.BigEndian.Uint16(rest[2:]))
		if rest[0] == closeFrame && int(rest[1]) == len(rest)-2 && code/1000 == 4 {
			c.closed.Store(&websocket.CloseError{Code: code})
		}
	}
	return n, err
}

// Write relies on gorilla/websocket writing each small frame in one call.
func (c *socket) Write(frame []byte) (int, error) {
	var cause error
	switch closed := c.closed.Load(); {
	case closed != nil:
		cause = closed
	case len(frame) > 0 && frame[0] == closeFrame:
		cause = errDropped
	case opensWith(frame, `{"op":2,`) && c.session.introduced.Swap(true):
		c.session.spoilt.Store(true)
		cause = errInvalid
	default:
		return c.Conn.Write(frame)
	}
	c.link.end(cause)
	return 0, cause
}

// opensWith reports whether a client's frame, of under 64 KiB, is text that
// begins with prefix.
func opensWith(frame []byte, prefix string) bool {
	const maskLen, longLength = 4, 126
	header := 2
	if len(frame) > 1 && frame[1]&0x7f == longLength {
		header += 2
	}
	if len(frame) < header+maskLen+len(prefix) || frame[0] != textFrame {
		return false
	}
	mask, payload := frame[header:], frame[header+maskLen:]
	for i := range len(prefix) {
		if payload[i]^mask[i%maskLen] != prefix[i] {
			return false
		}
	}
	return true
}
