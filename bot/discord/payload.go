package discord

import (
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

// Discord's limits on a message.
const (
	maxContent = 2000
	maxRows    = 5
	rowWidth   = 5
	maxLabel   = 80
	maxAlt     = 1024
)

// payload is a message as every route takes it. discordgo's own lack the nonce.
type payload struct {
	Content string `json:"content"`
	// Components is never null: an empty list is what removes buttons.
	Components      []discordgo.ActionsRow           `json:"components"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	// Attachments is never null either: an edit keeps only those that it lists.
	Attachments  []attachment           `json:"attachments"`
	Flags        discordgo.MessageFlags `json:"flags,omitempty"`
	Nonce        string                 `json:"nonce,omitempty"`
	EnforceNonce bool                   `json:"enforce_nonce,omitempty"`
}

// attachment announces the upload whose place in the request is ID.
type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`

	data []byte
}

// newEdit returns the text, buttons and picture of m.
func (a *Adapter) newEdit(m chat.Message) payload {
	content, mentioned := fitContent(m.Text, *a.commandIDs.Load())
	p := payload{
		Content:         content,
		Components:      layOut(m.Buttons),
		AllowedMentions: discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}, Users: mentioned},
		Attachments:     []attachment{},
	}
	if m.Image != nil {
		p.attach(m.Image.Name, m.Image.Alt, m.Image.Data)
	}
	return p
}

// newPost returns all of m.
func (a *Adapter) newPost(m chat.Message) payload {
	p := a.newEdit(m)
	if m.File != nil {
		p.attach(m.File.Name, "", m.File.Data)
	}
	return p
}

// newResponse returns m for an interaction, which alone can keep it private.
func (a *Adapter) newResponse(m chat.Message) payload {
	p := a.newPost(m)
	if m.Private {
		p.Flags = discordgo.MessageFlagsEphemeral
	}
	return p
}

func (p *payload) attach(name, alt string, data []byte) {
	p.Attachments = append(p.Attachments, attachment{strconv.Itoa(len(p.Attachments)), name, chat.Cut(alt, maxAlt), data})
}

func (p payload) request(method string) request {
	return request{method: method, body: p, files: p.Attachments}
}

var buttonStyles = map[chat.Tone]discordgo.ButtonStyle{
	chat.Neutral:  discordgo.SecondaryButton,
	chat.Positive: discordgo.SuccessButton,
	chat.Negative: discordgo.DangerButton,
}

func layOut(buttons [][]chat.Button) []discordgo.ActionsRow {
	split := chat.SplitRows(buttons, rowWidth)
	if len(split) > maxRows {
		// Better to lose the rows' shape than their buttons.
		split = chat.SplitRows([][]chat.Button{slices.Concat(buttons...)}, rowWidth)
	}
	rows := make([]discordgo.ActionsRow, len(split))
	for i, row := range split {
		for _, b := range row {
			rows[i].Components = append(rows[i].Components,
				discordgo.Button{Label: chat.Cut(b.Label, maxLabel), CustomID: b.Data, Style: buttonStyles[b.Tone]})
		}
	}
	return rows
}
