package store

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// Chat is what is kept about a chat. The zero value is a chat never seen before.
type Chat struct {
	// Style is the name of the style in which its boards are drawn.
	Style string `json:"style,omitempty"`
	// Language is the code of its boards' language. Without one they follow the players.
	Language string `json:"language,omitempty"`
	// Parked is set while the bot may not write there. Its boards wait.
	Parked bool `json:"parked,omitempty"`
	// MissingPermission is the missing permission that caused it to be parked, if known.
	MissingPermission string `json:"lacking,omitempty"`
	// Crowded is set once it has run out of allowance, and its players have been offered private boards.
	Crowded bool `json:"crowded,omitempty"`
	// Server is the Discord server that it belongs to, if any.
	Server chat.ServerID `json:"server,omitempty"`
}

const chatsByServer kv.Bucket = "chats_by_server"

var chats = &kv.Kind[Chat]{Bucket: "chats", Required: true, Indexes: []kv.Index[Chat]{{Bucket: chatsByServer, Version: 1, Rows: Chat.serverRows}}}

// chatOf returns the chat with which a key starts.
func chatOf(k kv.Key) chat.ID { return chat.ID(k.FirstName()) }

// Chat returns what is kept about a chat.
func (tx *Tx) Chat(id chat.ID) Chat {
	c, _ := chats.Load(tx, kv.Named(id))
	return c
}

// SaveChat stores a chat's record.
func (tx *Tx) SaveChat(id chat.ID, c Chat) {
	if c == (Chat{}) {
		chats.Remove(tx, kv.Named(id))
		return
	}
	chats.Save(tx, kv.Named(id), c)
}

// Park stops deliveries to a chat.
func (tx *Tx) Park(id chat.ID, lacking string) {
	// A private chat's id is a person's, so it is kept only while the file holds it anyway.
	if user, direct := id.DirectWith(); direct && !tx.Holds(match.PlayerID(user)) && len(tx.Shows(id)) == 0 {
		return
	}
	tx.setParked(id, true, lacking)
}

// Unpark lets deliveries to a chat go on.
func (tx *Tx) Unpark(id chat.ID) { tx.setParked(id, false, "") }

func (tx *Tx) setParked(id chat.ID, parked bool, lacking string) {
	if c := tx.Chat(id); c.Parked != parked || c.MissingPermission != lacking {
		c.Parked, c.MissingPermission = parked, lacking
		tx.SaveChat(id, c)
	}
}

// MoveChat gives all that is kept about a chat to its new id, and queues fresh
// boards there, since message ids do not carry over. Doing it again changes nothing.
func (tx *Tx) MoveChat(from, to chat.ID) {
	if from == to {
		return
	}
	for _, r := range slices.Backward(tx.store.schema.Records) {
		if r.Move != nil {
			r.Move(tx, from, to)
		}
	}
}

func forgetSettings(tx *Tx, who match.Player) { chats.Remove(tx, kv.Named(PrivateChat(who))) }

func tellSettings(_ *Tx, d kv.Damaged) []Board { return []Board{{Chat: chatOf(d.Key)}} }

func moveSettings(tx *Tx, from, to chat.ID) {
	if old := tx.Chat(from); old != (Chat{}) {
		if tx.Chat(to) == (Chat{}) {
			tx.SaveChat(to, old)
			tx.Unpark(to)
		}
		chats.Remove(tx, kv.Named(from))
	}
}

func (c Chat) serverRows(add func(kv.Key)) {
	if c.Server != "" {
		add(kv.Named(c.Server))
	}
}

// NoteServer records the server that a chat belongs to. Games do not hold it, so that
// those played before it was known count there too.
func (tx *Tx) NoteServer(id chat.ID, server chat.ServerID) {
	if c := tx.Chat(id); c.Server != server {
		c.Server = server
		tx.SaveChat(id, c)
	}
}

// ChatsOf returns the chats that are known to belong to a server.
func (tx *Tx) ChatsOf(server chat.ServerID) (all []chat.ID) {
	for k := range tx.kv.Scan(chatsByServer, kv.Named(server)) {
		all = append(all, chatOf(k.AfterNames(1)))
	}
	return all
}
