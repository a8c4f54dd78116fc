package discord

import (
	"context"
	"net/http"

	"mancalabot/bot/chat"
)

const maxProfile = 400

// describe puts the operator's contact and policy in the application's description. Without
// those it leaves whatever they have written in the developer portal. The bot works either way.
func (a *Adapter) describe(ctx context.Context) {
	text := a.profile.Operated
	if text == nil {
		return
	}
	var body struct {
		Description struct {
			Default      string            `json:"default"`
			Translations map[string]string `json:"localizations"`
		} `json:"description"`
	}
	body.Description.Default, body.Description.Translations = chat.Cut(text[chat.Fallback], maxProfile), translate(text, maxProfile)
	if err := a.rest.do(ctx, request{method: http.MethodPatch, path: "applications/@me", body: body, bucket: "application"}, nil); err != nil && ctx.Err() == nil {
		a.log.Warn("cannot set the application's description; add the contact and the policy in the developer portal", "err", err)
	}
}
