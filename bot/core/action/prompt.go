package action

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// ExpectYesOrNo lets "yes" and "no" in a private chat stand for two buttons of the reply. Either may be zero.
func (r *Request) ExpectYesOrNo(yes, no chat.Button) {
	r.prompt.Yes, r.prompt.No, r.prompt.At = yes.Data, no.Data, r.Now
}

// ExpectHole lets a bare letter in a private chat stand for one of a row of holes that is no game's.
func (r *Request) ExpectHole(row []chat.Button) {
	r.prompt.Hole, r.prompt.At = strings.TrimSuffix(row[0].Data, "a"), r.Now
}

// Prompt returns what the asker was last asked here. It is zero outside their own chat.
func (r *Request) Prompt() store.Prompt {
	if !r.InOwnChat() {
		return store.Prompt{}
	}
	return r.Tx.Prompt(r.Event.Chat)
}

// nextPrompt returns what the chat's prompt is to become, and reports whether that differs.
// A question stands until the next request, and a row of holes until a board takes its place.
func (out *outcome) nextPrompt() (store.Prompt, bool) {
	old := out.Prompt()
	next := out.prompt
	switch {
	case !out.InOwnChat() || out.repeated || out.refused && next == (store.Prompt{}):
		return old, false
	case next == (store.Prompt{}) && old.Hole != "" && !out.Tx.HasQueuedBoard() && !out.showsOwnView:
		next = store.Prompt{Hole: old.Hole, At: old.At}
	}
	return next, next != old
}
