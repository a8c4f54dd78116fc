package store

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// BlockID identifies a block.
type BlockID uint64

// Block is one person's wish to start no game with another.
type Block struct {
	ID BlockID      `json:"id"`
	By match.Player `json:"by"`
	// Whom has only a handle, on the platform of By, until somebody is seen with it.
	// Once they are forgotten, Hash stands for them.
	Whom match.Player `json:"whom"`
	Hash idHash       `json:"hash,omitzero"`
	// Made is zero in a block of format 2.
	Made time.Time `json:"made,omitzero"`
}

// idHash recognises a person's id without holding it. All hashes in a file share one random key.
// Each has a copy, so that no damage or salvage can keep a hash and lose its key.
type idHash struct {
	Key string `json:"key"`
	Sum string `json:"sum"`
}

func hashID(key string, id match.PlayerID) idHash {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(id))
	return idHash{key, hex.EncodeToString(mac.Sum(nil))}
}

// standIn takes the place of the id in an index. It cannot clash with an id, which starts with a platform.
func (h idHash) standIn() match.PlayerID { return match.PlayerID("#" + h.Sum) }

var blockKind = kind[Block]{
	bucket: blocks, key: []keyPart{numberPart},
	indexes: []index[Block]{{blocksBy, 2, Block.rows}},
	forget:  (*Tx).forgetBlocks,
}

func blocksMadeBy(who match.PlayerID) key { return named("by").name(string(who)) }
func blocksOn(who match.PlayerID) key     { return named("whom").name(string(who)) }

// hashKeyRows starts the rows that list the key of each hash.
var hashKeyRows = named("key")

func (b Block) rows(add func(key)) {
	whom := cmp.Or(b.Whom.ID, handleID(chat.UserID(b.By.ID).Platform(), b.Whom.Handle))
	if b.Whom.Forgotten {
		whom = b.Hash.standIn()
		add(hashKeyRows.name(b.Hash.Key))
	} else {
		add(blocksOn(whom))
	}
	add(blocksMadeBy(b.By.ID).name(string(whom)))
}

// hashKeys returns the keys that are in use. There is one at most, unless a block's copy is damaged.
func (tx *Tx) hashKeys() (all []string) {
	for row := tx.firstFrom(blocksBy, hashKeyRows); bytes.HasPrefix(row, hashKeyRows); {
		found := row.afterNames(1).firstName()
		all = append(all, found)
		row = tx.firstFrom(blocksBy, hashKeyRows.name(found+"\x01"))
	}
	return all
}

// SamePerson reports whether two players are one, by handle if either has no id.
func SamePerson(a, b match.Player) bool { return a.Means(b) || b.Means(a) }

func (tx *Tx) blocksUnder(prefix key) []Block {
	return loadListed[Block](tx, blocks, blocksBy, prefix, 0)
}

// Block returns one person's block on another. One of the two may have only a handle.
func (tx *Tx) Block(by, whom match.Player) (Block, bool) {
	on := chat.UserID(cmp.Or(whom.ID, by.ID)).Platform()
	made := blocksMadeBy(tx.identify(by, on).ID)
	if !tx.has(blocksBy, made) {
		return Block{}, false
	}
	id := tx.identify(whom, on).ID
	found := tx.blocksUnder(made.name(string(id)))
	if len(found) == 0 {
		found = tx.blocksUnder(made.name(string(handleID(on, whom.Handle))))
	}
	if len(found) == 0 {
		for _, key := range tx.hashKeys() {
			found = append(found, tx.blocksUnder(made.name(string(hashID(key, id).standIn())))...)
		}
	}
	if len(found) == 0 {
		return Block{}, false
	}
	return found[0], true
}

// Blocked reports whether either of two people has blocked the other.
func (tx *Tx) Blocked(a, b match.Player) bool {
	_, one := tx.Block(a, b)
	_, other := tx.Block(b, a)
	return one || other
}

// BlocksBy returns a person's blocks, newest first.
func (tx *Tx) BlocksBy(who match.PlayerID) []Block {
	all := tx.blocksUnder(blocksMadeBy(who))
	slices.SortFunc(all, func(a, b Block) int { return cmp.Compare(b.ID, a.ID) })
	return all
}

// AddBlock stores a block, and returns it with its number.
func (tx *Tx) AddBlock(by match.PlayerID, whom match.Player, now time.Time) Block {
	b := Block{
		ID: BlockID(tx.sequence(blocks)), Made: now,
		By: match.Player{ID: by}, Whom: match.Player{ID: whom.ID, Name: whom.Name, Handle: whom.Handle},
	}
	save(tx, blocks, numbered(b.ID), b)
	return b
}

// DropBlock removes a block.
func (tx *Tx) DropBlock(id BlockID) { remove(tx, blocks, numbered(id)) }

// resolveBlocks gives a player's id to the blocks that have only their handle.
func (tx *Tx) resolveBlocks(who match.Player) {
	for _, b := range tx.blocksUnder(blocksOn(handleOf(who))) {
		tx.DropBlock(b.ID)
		if _, twice := tx.Block(b.By, who); !twice && b.By.ID != who.ID {
			b.Whom.ID = who.ID
			save(tx, blocks, numbered(b.ID), b)
		}
	}
}

// forgetBlocks removes a person's own blocks, and leaves a hash of their id in those on them.
func (tx *Tx) forgetBlocks(who match.Player) {
	for _, b := range tx.BlocksBy(who.ID) {
		tx.DropBlock(b.ID)
	}
	tx.resolveBlocks(who)
	hash := hashID(append(tx.hashKeys(), rand.Text())[0], who.ID)
	for b := range recordsToForget[Block](tx, who, blocks, blocksBy, blocksOn(who.ID)) {
		b.Whom, b.Hash = match.Player{Forgotten: true}, hash
		save(tx, blocks, numbered(b.ID), b)
	}
}
