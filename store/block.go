package store

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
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

const blocksBy kv.Bucket = "blocks_by"

var blocks = &kv.Kind[Block]{
	Bucket: "blocks", Noun: "block", Validate: Block.validate,
	Indexes: []kv.Index[Block]{{Bucket: blocksBy, Version: 2, Rows: Block.rows}},
}

func (b Block) validate(k kv.Key) error {
	if uint64(b.ID) != k.LastNumber() || b.By.ID == "" {
		return errors.New("it lacks its number or maker")
	}
	return nil
}

func blocksMadeBy(who match.PlayerID) kv.Key { return kv.Named("by").Name(string(who)) }
func blocksOn(who match.PlayerID) kv.Key     { return kv.Named("whom").Name(string(who)) }

// hashKeyRows starts the rows that list the key of each hash.
var hashKeyRows = kv.Named("key")

func (b Block) rows(add func(kv.Key)) {
	whom := cmp.Or(b.Whom.ID, handleID(chat.UserID(b.By.ID).Platform(), b.Whom.Handle))
	if b.Whom.Forgotten {
		whom = b.Hash.standIn()
		add(hashKeyRows.Name(b.Hash.Key))
	} else {
		add(blocksOn(whom))
	}
	add(blocksMadeBy(b.By.ID).Name(string(whom)))
}

// hashKeys returns the keys that are in use. There is one at most, unless a block's copy is damaged.
func (tx *Tx) hashKeys() (all []string) {
	for row := tx.kv.FirstFrom(blocksBy, hashKeyRows); bytes.HasPrefix(row, hashKeyRows); {
		found := row.AfterNames(1).FirstName()
		all = append(all, found)
		row = tx.kv.FirstFrom(blocksBy, hashKeyRows.Name(found+"\x01"))
	}
	return all
}

// SamePerson reports whether two players are one, by handle if either has no id.
func SamePerson(a, b match.Player) bool { return a.Means(b) || b.Means(a) }

func (tx *Tx) blocksUnder(prefix kv.Key) []Block {
	return slices.Collect(blocks.Listed(tx, blocksBy, prefix))
}

// Block returns one person's block on another. One of the two may have only a handle.
func (tx *Tx) Block(by, whom match.Player) (Block, bool) {
	on := chat.UserID(cmp.Or(whom.ID, by.ID)).Platform()
	made := blocksMadeBy(tx.identify(by, on).ID)
	if !tx.kv.Has(blocksBy, made) {
		return Block{}, false
	}
	id := tx.identify(whom, on).ID
	found := tx.blocksUnder(made.Name(string(id)))
	if len(found) == 0 {
		found = tx.blocksUnder(made.Name(string(handleID(on, whom.Handle))))
	}
	if len(found) == 0 {
		for _, key := range tx.hashKeys() {
			found = append(found, tx.blocksUnder(made.Name(string(hashID(key, id).standIn())))...)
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
		ID: BlockID(blocks.NextNumber(tx)), Made: now,
		By: match.Player{ID: by}, Whom: match.Player{ID: whom.ID, Name: whom.Name, Handle: whom.Handle},
	}
	blocks.Save(tx, kv.Numbered(b.ID), b)
	return b
}

// DropBlock removes a block.
func (tx *Tx) DropBlock(id BlockID) { blocks.Remove(tx, kv.Numbered(id)) }

// resolveBlocks gives a player's id to the blocks that have only their handle.
func (tx *Tx) resolveBlocks(who match.Player) {
	for _, b := range tx.blocksUnder(blocksOn(handleOf(who))) {
		tx.DropBlock(b.ID)
		if _, twice := tx.Block(b.By, who); !twice && b.By.ID != who.ID {
			b.Whom.ID = who.ID
			blocks.Save(tx, kv.Numbered(b.ID), b)
		}
	}
}

// forgetBlocks removes a person's own blocks, and leaves a hash of their id in those on them.
func forgetBlocks(tx *Tx, who match.Player) {
	for _, b := range tx.BlocksBy(who.ID) {
		tx.DropBlock(b.ID)
	}
	tx.resolveBlocks(who)
	hash := hashID(append(tx.hashKeys(), rand.Text())[0], who.ID)
	for b := range ToForget(tx, who, blocks, blocksBy, blocksOn(who.ID)) {
		b.Whom, b.Hash = match.Player{Forgotten: true}, hash
		blocks.Save(tx, kv.Numbered(b.ID), b)
	}
}

func inBlocks(tx *Tx, id match.PlayerID) bool {
	return tx.kv.Has(blocksBy, blocksMadeBy(id)) || tx.kv.Has(blocksBy, blocksOn(id))
}

func tellBlocker(_ *Tx, d kv.Damaged) (chats []Board) {
	for _, maker := range d.Listed("by") {
		chats = append(chats, Board{Chat: chat.UserID(maker).Direct()})
	}
	return chats
}
