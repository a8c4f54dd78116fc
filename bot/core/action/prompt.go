package action

import (
	"hash/fnv"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// Prompt is what a person was last asked in their private chat. Each answer is the data of its button.
type Prompt struct {
	Yes string `json:"yes,omitempty"`
	No  string `json:"no,omitempty"`
	// Hole is the data of a hole's button, without the letter that ends it.
	Hole string    `json:"hole,omitempty"`
	At   time.Time `json:"at"`
}

var prompts = &kv.Kind[Prompt]{Bucket: "prompts", Key: []kv.Part{kv.NumberPart}}

var promptRecords = store.Records{
	Table:  prompts.Table(),
	Forget: func(tx *store.Tx, who match.Player) { dropPrompt(tx, promptOf(store.PrivateChat(who))) },
	Export: func(tx *store.Tx, who match.Player) any {
		if p, ok := prompts.Load(tx, kv.Numbered(promptOf(store.PrivateChat(who)).ID)); ok {
			return p
		}
		return nil
	},
}

const promptExpiry store.JobName = "expire_prompt"

const promptLife = 7 * 24 * time.Hour

// promptOf numbers a chat's prompt, since a job's subject has only a number.
func promptOf(in chat.ID) store.Subject {
	h := fnv.New64a()
	h.Write([]byte(in))
	return store.Subject{Kind: "prompt", ID: h.Sum64()}
}

// savePrompt keeps a chat's prompt for a week. A zero one removes it.
func savePrompt(tx *store.Tx, in chat.ID, p Prompt) {
	s := promptOf(in)
	if p == (Prompt{}) {
		dropPrompt(tx, s)
		return
	}
	prompts.Save(tx, kv.Numbered(s.ID), p)
	tx.Schedule(store.Job{Name: promptExpiry, Subject: s}, p.At.Add(promptLife))
}

// dropPrompt removes a prompt and its job.
func dropPrompt(tx *store.Tx, s store.Subject) {
	prompts.Remove(tx, kv.Numbered(s.ID))
	tx.Unschedule(store.Job{Name: promptExpiry, Subject: s})
}

// ExpectYesOrNo lets "yes" and "no" in a private chat stand for two buttons of the reply. Either may be zero.
func (r *Request) ExpectYesOrNo(yes, no chat.Button) {
	r.prompt.Yes, r.prompt.No, r.prompt.At = yes.Data, no.Data, r.Now
}

// ExpectHole lets a bare letter in a private chat stand for one of a row of holes that is no game's.
func (r *Request) ExpectHole(row []chat.Button) {
	r.prompt.Hole, r.prompt.At = strings.TrimSuffix(row[0].Data, "a"), r.Now
}

// Prompt returns what the asker was last asked here. It is zero outside their own chat.
func (r *Request) Prompt() Prompt {
	if !r.InOwnChat() {
		return Prompt{}
	}
	p, _ := prompts.Load(r.Tx, kv.Numbered(promptOf(r.Event.Chat).ID))
	return p
}

// nextPrompt returns what the chat's prompt is to become, or nil if it stays.
// A question stands until the next request, and a row of holes until a board takes its place.
func (out *outcome) nextPrompt() *Prompt {
	old, next := out.Prompt(), out.prompt
	switch {
	case !out.InOwnChat() || out.repeated || out.refused && next == (Prompt{}):
		return nil
	case next == (Prompt{}) && old.Hole != "" && !out.Tx.HasQueuedBoard() && !out.showsOwnView:
		next = Prompt{Hole: old.Hole, At: old.At}
	}
	if next == old {
		return nil
	}
	return new(next)
}
