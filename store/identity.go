package store

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

var identityKey = key("identity")

// Identity tells a database, with its backups, from any other. It is empty for a file of format 1.
type Identity string

// migratedPrefix starts the identity of a database that once had none.
const migratedPrefix = "format-1/"

// Owns reports whether a backup with the given identity can be of this database.
func (id Identity) Owns(backup Identity) bool {
	return id == backup || backup == "" && strings.HasPrefix(string(id), migratedPrefix)
}

// Identify returns the identity of a database that no bot has open. It reads only a few pages.
func Identify(path string) (id Identity, err error) {
	err = inspect(path, func(tx *Tx) error { id = tx.identity(); return nil })
	return id, err
}

// Identity returns the database's identity.
func (s *Store) Identity() (id Identity, err error) {
	err = s.View(func(tx *Tx) error { id = tx.identity(); return nil })
	return id, err
}

func (tx *Tx) identity() Identity { return Identity(tx.get(meta, identityKey)) }

func (tx *Tx) ensureIdentity() {
	if tx.identity() == "" {
		tx.put(meta, identityKey, []byte(rand.Text()))
	}
}

// deriveIdentity gives a file of format 1 one that comes from its contents, so
// that the copy kept before a migration is the same database if it is restored.
func (tx *Tx) deriveIdentity() {
	sum := sha256.New()
	sum.Write(tx.get(meta, heartbeatKey))
	for _, data := range tx.scan(games, nil) {
		sum.Write(data)
		break
	}
	tx.put(meta, identityKey, []byte(migratedPrefix+hex.EncodeToString(sum.Sum(nil)[:16])))
}
