package discord

import (
	"crypto/rand"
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

// The rest of a client's frame header.
const (
	maskedBit  = 0x80
	longLength = 126 // says that the length is in the next two bytes
	maskLen    = 4
)

// socket sits between discordgo and TLS, and changes what discordgo has no setting for:
//
//   - It notes the gateway's close code, which discordgo discards.
//   - It withholds discordgo's close frame, whose code 1000 would end the session.
//   - It turns the identify into a resume, since a Session cannot be given a session id.
//   - It withholds the second identify, which follows op 9 at once and without limit.
//
// A frame that is withheld, or cannot be written, ends the connection.
type socket struct {
	net.Conn
	connection *connection
	tail       []byte // the last bytes read
	closed     atomic.Pointer[websocket.CloseError]
	identified atomic.Bool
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
	outgoing, err := c.filter(frame)
	if err == nil {
		_, err = c.Conn.Write(outgoing)
	}
	if err != nil {
		// After one error gorilla/websocket writes nothing more, not even a close frame.
		c.connection.end(err)
		return 0, err
	}
	return len(frame), nil
}

// filter returns what to send for frame, or why the connection is over.
func (c *socket) filter(frame []byte) ([]byte, error) {
	switch closed := c.closed.Load(); {
	case closed != nil:
		return nil, closed
	case len(frame) > 0 && frame[0] == closeFrame:
		return nil, errDropped
	case !hasTextPrefix(frame, `{"op":2,`):
		return frame, nil
	case c.identified.Swap(true):
		return nil, errInvalidSession
	case c.connection.resume != nil:
		return newTextFrame(c.connection.resume), nil
	}
	return frame, nil
}

// newTextFrame returns a client's frame for a payload of under 64 KiB.
func newTextFrame(payload []byte) []byte {
	frame := []byte{textFrame, maskedBit | byte(min(len(payload), longLength))}
	if len(payload) >= longLength {
		frame = binary.BigEndian.AppendUint16(frame, uint16(len(payload)))
	}
	mask := make([]byte, maskLen)
	rand.Read(mask)
	frame = append(frame, mask...)
	for i, b := range payload {
		frame = append(frame, b^mask[i%maskLen])
	}
	return frame
}

// hasTextPrefix reports whether a client's frame, of under 64 KiB, is text that
// begins with prefix.
func hasTextPrefix(frame []byte, prefix string) bool {
	header := 2
	if len(frame) > 1 && frame[1]&^maskedBit == longLength {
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
