package store

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// IDHash recognises a person's id without holding it, for a record that must outlive their being forgotten. The hashes
// that an index lists share one random key. Each has a copy, so that no damage or salvage can keep a hash and lose its key.
type IDHash struct {
	Key string `json:"key"`
	Sum string `json:"sum"`
}

func hashID(key string, id match.PlayerID) IDHash {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(id))
	return IDHash{key, hex.EncodeToString(mac.Sum(nil))}
}

// For hashes another id under the same key.
func (h IDHash) For(id match.PlayerID) IDHash { return hashID(h.Key, id) }

// IndexID takes the place of the id in an index. It cannot clash with an id, which starts with a platform.
func (h IDHash) IndexID() match.PlayerID { return match.PlayerID("#" + h.Sum) }

var hashKeyRows = kv.Named("key")

// KeyRow starts the row by which an index lists the hash's key.
func (h IDHash) KeyRow() kv.Key { return hashKeyRows.Name(h.Key) }

// HashesOf returns an id's hash under each key that an index lists. There is one key at most, unless a copy is damaged.
func (tx *Tx) HashesOf(id match.PlayerID, index kv.Bucket) (all []IDHash) {
	for row := tx.kv.FirstFrom(index, hashKeyRows); bytes.HasPrefix(row, hashKeyRows); {
		key := row.AfterNames(1).FirstName()
		all = append(all, hashID(key, id))
		row = tx.kv.FirstFrom(index, hashKeyRows.Name(key+"\x01"))
	}
	return all
}

// NewHash hashes an id under the first key that some indexes list. If they list none, it draws one.
func (tx *Tx) NewHash(id match.PlayerID, indexes ...kv.Bucket) IDHash {
	for _, index := range indexes {
		if known := tx.HashesOf(id, index); len(known) > 0 {
			return known[0]
		}
	}
	return hashID(rand.Text(), id)
}
