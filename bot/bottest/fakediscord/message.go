package fakediscord

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Message is one of the bot's messages at some moment.
type Message struct {
	ID string
	// Content is as sent. Text is as read: markdown undone, mentions as "@name".
	Content, Text string
	// FirstText is the Text that it was posted with.
	FirstText string
	Buttons   [][]Button
	Files     []File
	// Pinged names who was notified, or "everyone". Edits add nobody.
	Pinged []string
	// OnlyFor names the one reader of an ephemeral message.
	OnlyFor string
	// Silent marks a message that sent no push notification.
	Silent bool
	// Thinking marks a deferred answer that has not been filled.
	Thinking bool
	Edits    int
	Deleted  bool
	// Written is when it was posted or last edited.
	Written time.Time

	channel *Channel
	via     *Interaction // that posted it, if one did
	created time.Time
	nonce   string
	system  bool // Discord wrote it, in the bot's name
}

// Button is a button in a message.
type Button struct {
	Label, CustomID string
	Colour          Colour
}

// Colour is a button's style.
type Colour int

// The styles of a button that can be pressed.
const (
	Blue Colour = iota + 1
	Grey
	Green
	Red
)

// String gives the text, the rows of buttons, and a line of remarks in brackets.
func (m Message) String() string {
	lines := []string{m.Text}
	for _, row := range m.Buttons {
		var line strings.Builder
		for _, b := range row {
			line.WriteString("[" + b.Label + "]")
		}
		lines = append(lines, line.String())
	}
	var remarks []string
	remark := func(applies bool, text string) {
		if applies {
			remarks = append(remarks, text)
		}
	}
	for _, f := range m.Files {
		remark(true, "file "+f.Name)
	}
	remark(m.Thinking, "thinking")
	remark(len(m.Pinged) > 0, "pings "+strings.Join(m.Pinged, " and "))
	remark(m.OnlyFor != "", "only for "+m.OnlyFor)
	remark(m.Edits > 0, "edited")
	remark(m.Deleted, "deleted")
	if len(remarks) > 0 {
		lines = append(lines, fmt.Sprintf("(%s)", strings.Join(remarks, ", ")))
	}
	return strings.Join(lines, "\n")
}

// snapshot can share slices with the originals, which are replaced but never changed.
func snapshot(messages []*Message) []Message {
	copies := make([]Message, len(messages))
	for i, m := range messages {
		copies[i] = *m
	}
	return copies
}

const ephemeral, silent = 64, 4096

func (m *Message) json() object {
	flags := 0
	if m.OnlyFor != "" {
		flags = ephemeral
	}
	rows := []object{}
	for _, row := range m.Buttons {
		var buttons []object
		for _, b := range row {
			buttons = append(buttons, object{"type": 2, "style": b.Colour, "label": b.Label, "custom_id": b.CustomID})
		}
		rows = append(rows, object{"type": 1, "components": buttons})
	}
	return object{
		"id": m.ID, "channel_id": m.channel.ID, "content": m.Content, "flags": flags, "components": rows,
		"author": m.channel.s.users[BotID].json(), "timestamp": m.created.Format(time.RFC3339),
	}
}

// messageBody is a message in a request. An edit keeps what it leaves nil.
type messageBody struct {
	Content         *string
	Components      *[]component
	AllowedMentions *struct{ Parse, Users []string } `json:"allowed_mentions"`
	Attachments     *[]attachment
	Flags           int
	Nonce           string
	EnforceNonce    bool `json:"enforce_nonce"`

	files []File
}

type component struct {
	Type, Style int
	Label       string
	CustomID    string `json:"custom_id"`
	Components  []component
}

// post adds a message: an interaction's, or with none, the bot's own.
func (c *Channel) post(d messageBody, via *Interaction) (*Message, *refusal) {
	m := &Message{ID: c.s.newID(), channel: c, via: via, created: c.s.time(), nonce: d.Nonce, Silent: d.Flags&silent != 0}
	if via != nil && d.Flags&ephemeral != 0 {
		m.OnlyFor = via.user.Name
	}
	if r := m.apply(d); r != nil {
		return nil, r
	}
	m.FirstText, m.Pinged = m.Text, c.s.pinged(m.Content, d, via != nil)
	c.messages, c.archived = append(c.messages, m), false
	return m, nil
}

func (m *Message) patch(c *call) (any, *refusal) {
	d := messageBody{files: c.files}
	if r := c.decode(&d); r != nil {
		return nil, r
	}
	if r := m.edit(d); r != nil {
		return nil, r
	}
	return m.json(), nil
}

func (m *Message) edit(d messageBody) *refusal {
	if m.Deleted {
		return unknownMessage
	}
	if m.system {
		return &refusal{http.StatusForbidden, 50021, "Cannot execute action on a system message"}
	}
	if m.channel.archived {
		return &refusal{http.StatusBadRequest, 50083, "Thread is archived"}
	}
	if r := m.apply(d); r != nil {
		return r
	}
	if !m.Thinking {
		m.Edits++
	}
	m.Thinking = false
	return nil
}

// apply changes nothing if it refuses.
func (m *Message) apply(d messageBody) (r *refusal) {
	next := *m
	if d.Content != nil {
		next.Content = strings.TrimSpace(*d.Content)
	}
	if d.Components != nil {
		if next.Buttons, r = buttons(*d.Components); r != nil {
			return r
		}
	}
	if next.Files, r = m.attach(d); r != nil {
		return r
	}
	switch allowed := d.AllowedMentions; {
	case !within(next.Content, 0, 2000):
		return invalid("content is over 2000 characters")
	case !within(d.Nonce, 0, 25):
		return invalid("nonce is over 25 characters")
	case allowed != nil && (len(allowed.Users) > 100 || len(allowed.Users) > 0 && slices.Contains(allowed.Parse, "users")):
		return invalid("bad allowed_mentions")
	case next.Content == "" && len(next.Buttons)+len(next.Files) == 0:
		return &refusal{http.StatusBadRequest, codeEmpty, "Cannot send an empty message"}
	case len(d.files) > 0 && m.channel.permissions()&AttachFiles == 0:
		return missingPermission
	case len(d.files) > 0 && m.channel.uploadRefusal != nil:
		return m.channel.uploadRefusal
	}
	next.Text, next.Written = m.channel.s.plain(next.Content), m.channel.s.time()
	*m = next
	return nil
}

func buttons(rows []component) ([][]Button, *refusal) {
	if len(rows) > 5 {
		return nil, invalid("more than 5 rows")
	}
	var all [][]Button
	seen := map[string]bool{}
	for _, row := range rows {
		if row.Type != 1 || len(row.Components) < 1 || len(row.Components) > 5 {
			return nil, invalid("a row has 1 to 5 buttons")
		}
		var line []Button
		for _, b := range row.Components {
			switch {
			case b.Type != 2 || b.Style < 1 || b.Style > 4:
				return nil, invalid("not a button that can be pressed")
			case !within(b.Label, 1, 80) || strings.TrimSpace(b.Label) == "":
				return nil, invalid("a label has 1 to 80 characters")
			case !within(b.CustomID, 1, 100) || seen[b.CustomID]:
				return nil, invalid("custom_id %q is empty, too long or repeated", b.CustomID)
			}
			seen[b.CustomID] = true
			line = append(line, Button{b.Label, b.CustomID, Colour(b.Style)})
		}
		all = append(all, line)
	}
	return all, nil
}
