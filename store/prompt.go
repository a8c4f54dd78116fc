package store

import (
	"hash/fnv"
	"time"

	"mancalabot/bot/chat"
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

// PromptExpiry is the job that is to call [Tx.DropPrompt].
const PromptExpiry JobName = "expire_prompt"

const promptLife = 7 * 24 * time.Hour

// promptOf numbers a chat's prompt, since a job's subject has only a number.
func promptOf(in chat.ID) Subject {
	h := fnv.New64a()
	h.Write([]byte(in))
	return Subject{Kind: "prompt", ID: h.Sum64()}
}

// Prompt returns what was last asked in a chat, or a zero one.
func (tx *Tx) Prompt(in chat.ID) Prompt {
	p, _ := prompts.Load(tx, kv.Numbered(promptOf(in).ID))
	return p
}

// SavePrompt keeps a chat's prompt for a week. A zero one removes it.
func (tx *Tx) SavePrompt(in chat.ID, p Prompt) {
	s := promptOf(in)
	if p == (Prompt{}) {
		tx.DropPrompt(s)
		return
	}
	prompts.Save(tx, kv.Numbered(s.ID), p)
	tx.Schedule(Job{PromptExpiry, s}, p.At.Add(promptLife))
}

// DropPrompt removes a prompt and its job.
func (tx *Tx) DropPrompt(s Subject) {
	prompts.Remove(tx, kv.Numbered(s.ID))
	tx.Unschedule(Job{PromptExpiry, s})
}
