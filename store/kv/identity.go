package kv

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

var identityKey = Key("identity")

// Identity tells a database, with its backups, from any other. It is empty for a file of format 1.
type Identity string

// migratedPrefix starts the identity of a database that once had none.
const migratedPrefix = "format-1/"

// Owns reports whether a backup with the given identity can be of this database.
func (id Identity) Owns(backup Identity) bool {
	return id == backup || backup == "" && strings.HasPrefix(string(id), migratedPrefix)
}

// Identity returns the database's identity.
func (db *DB) Identity() (id Identity, err error) {
	err = db.View(func(tx *Tx) error { id = tx.Identity(); return nil })
	return id, err
}

// Identity returns the database's identity.
func (tx *Tx) Identity() Identity { return Identity(tx.Get(Meta, identityKey)) }

func (tx *Tx) ensureIdentity() {
	if tx.Identity() == "" {
		tx.Put(Meta, identityKey, []byte(rand.Text()))
	}
}

// DeriveIdentity gives a file of format 1 one that comes from some of its contents, so
// that the copy kept before a migration is the same database if it is restored.
func (tx *Tx) DeriveIdentity(contents []byte) {
	sum := sha256.Sum256(contents)
	tx.Put(Meta, identityKey, []byte(migratedPrefix+hex.EncodeToString(sum[:16])))
}
