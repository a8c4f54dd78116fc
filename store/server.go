package store

import "mancalabot/bot/chat"

func (c Chat) serverRows(add func(key)) {
	if c.Server != "" {
		add(named(c.Server))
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
	for k := range tx.scan(chatsByServer, named(server)) {
		all = append(all, chat.ID(k.afterNames(1).firstName()))
	}
	return all
}
