package discord

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

// Discord's limits on a message.
const (
	maxContent = 2000
	maxRows    = 5
	rowWidth   = 5
	maxLabel   = 80
)

// payload is a message as every route takes it. discordgo's own lack the nonce.
type payload struct {
	Content string `json:"content"`
	// Components is never null: an empty list is what removes buttons.
	Components      []discordgo.ActionsRow           `json:"components"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Attachments     []attachment                     `json:"attachments,omitempty"`
	Flags           discordgo.MessageFlags           `json:"flags,omitempty"`
	Nonce           string                           `json:"nonce,omitempty"`
	EnforceNonce    bool                             `json:"enforce_nonce,omitempty"`
}

type attachment struct {
	ID       string `json:"id"`
	Filename string `json:"filename"`
}

// newEdit returns the text and buttons of m.
func newEdit(m chat.Message) payload {
	content, mentioned := fit(m.Text)
	return payload{
		Content:         content,
		Components:      layOut(m.Buttons),
		AllowedMentions: discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}, Users: mentioned},
	}
}

// newPost returns m with its file announced.
func newPost(m chat.Message) payload {
	p := newEdit(m)
	if m.File != nil {
		p.Attachments = []attachment{{ID: "0", Filename: m.File.Name}}
	}
	return p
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
				discordgo.Button{Label: clip(b.Label, maxLabel), CustomID: b.Data, Style: discordgo.SecondaryButton})
		}
	}
	return rows
}
