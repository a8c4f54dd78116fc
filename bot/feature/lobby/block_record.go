package lobby

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// BlockID identifies a block.
type BlockID uint64

// Block keeps games from starting between two people.
type Block struct {
	ID BlockID      `json:"id"`
	By match.Player `json:"by"`
	// Whom has only a handle, on the platform of By, until somebody is seen with it.
	// Once they are forgotten, Hash stands for them.
	Whom match.Player `json:"whom"`
	Hash store.IDHash `json:"hash,omitzero"`
	// Made is zero in a block of format 2.
	Made time.Time `json:"made,omitzero"`
}

const blockIndex kv.Bucket = "blocks_by"

var blocks = &kv.Kind[Block]{
	Bucket: "blocks", Noun: "block", Validate: Block.validate,
	Indexes: []kv.Index[Block]{{Bucket: blockIndex, Version: 2, Rows: Block.rows}},
}

var blockRecords = store.Records{Table: blocks.Table(), Forget: forgetBlocks, Export: exportBlocks, Holds: namedInBlocks, Tell: tellBlocker}

func (b Block) validate(k kv.Key) error {
	if uint64(b.ID) != k.LastNumber() || b.By.ID == "" {
		return errors.New("it lacks its number or maker")
	}
	return nil
}

// blocksMadeBy and blocksOn start the rows of the index for the two people of a block.
func blocksMadeBy(who match.PlayerID) kv.Key { return kv.Named("by").Name(string(who)) }
func blocksOn(who match.PlayerID) kv.Key     { return kv.Named("whom").Name(string(who)) }

func (b Block) rows(add func(kv.Key)) {
	whom := cmp.Or(b.Whom.ID, store.HandleID(chat.UserID(b.By.ID).Platform(), b.Whom.Handle))
	if b.Whom.Forgotten {
		whom = b.Hash.IndexID()
		add(b.Hash.KeyRow())
	} else {
		add(blocksOn(whom))
	}
	add(blocksMadeBy(b.By.ID).Name(string(whom)))
}

// samePerson reports whether two players are one, by handle if either has no id.
func samePerson(a, b match.Player) bool { return a.Is(b) || b.Is(a) }

func blocksUnder(tx kv.Transaction, prefix kv.Key) []Block {
	return slices.Collect(blocks.Listed(tx, blockIndex, prefix))
}

// FindBlock returns one person's block on another. One of the two may have only a handle.
func FindBlock(tx *store.Tx, by, whom match.Player) (Block, bool) {
	on := chat.UserID(cmp.Or(whom.ID, by.ID)).Platform()
	made := blocksMadeBy(tx.Identify(by, on).ID)
	if !tx.KV().Has(blockIndex, made) {
		return Block{}, false
	}
	// The index may list them by id, by handle or, once they are forgotten, by a hash of their id.
	id := tx.Identify(whom, on).ID
	for _, name := range []match.PlayerID{id, store.HandleID(on, whom.Handle)} {
		if b, ok := blocks.First(tx, blockIndex, made.Name(string(name))); ok {
			return b, true
		}
	}
	for _, hash := range tx.HashesOf(id, blockIndex) {
		if b, ok := blocks.First(tx, blockIndex, made.Name(string(hash.IndexID()))); ok {
			return b, true
		}
	}
	return Block{}, false
}

func hasBlocked(tx *store.Tx, by, whom match.Player) bool {
	_, found := FindBlock(tx, by, whom)
	return found
}

// Blocked reports whether either of two people has blocked the other.
func Blocked(tx *store.Tx, a, b match.Player) bool {
	return hasBlocked(tx, a, b) || hasBlocked(tx, b, a)
}

// BlocksBy returns a person's blocks, newest first.
func BlocksBy(tx kv.Transaction, who match.PlayerID) []Block {
	all := blocksUnder(tx, blocksMadeBy(who))
	slices.SortFunc(all, func(a, b Block) int { return cmp.Compare(b.ID, a.ID) })
	return all
}

// AddBlock stores a block, and returns it with its number.
func AddBlock(tx kv.Transaction, by match.PlayerID, whom match.Player, now time.Time) Block {
	b := Block{
		ID: BlockID(blocks.NextNumber(tx)), Made: now,
		By: match.Player{ID: by}, Whom: match.Player{ID: whom.ID, Name: whom.Name, Handle: whom.Handle},
	}
	blocks.Save(tx, kv.Numbered(b.ID), b)
	return b
}

// DropBlock removes a block.
func DropBlock(tx kv.Transaction, id BlockID) { blocks.Remove(tx, kv.Numbered(id)) }

// learnHandle lets a block that was made by handle follow the person.
func learnHandle(tx *store.Tx, who match.Player, now time.Time) {
	if tx.Identify(match.Player{Handle: who.Handle}, chat.UserID(who.ID).Platform()).ID != who.ID {
		resolveBlocks(tx, who)
	}
	tx.LearnHandle(who, now)
}

// resolveBlocks gives a player's id to the blocks that have only their handle.
func resolveBlocks(tx *store.Tx, who match.Player) {
	for _, b := range blocksUnder(tx, blocksOn(store.HandleID(chat.UserID(who.ID).Platform(), who.Handle))) {
		DropBlock(tx, b.ID)
		if !hasBlocked(tx, b.By, who) && b.By.ID != who.ID {
			b.Whom.ID = who.ID
			blocks.Save(tx, kv.Numbered(b.ID), b)
		}
	}
}

// forgetBlocks removes a person's own blocks, and leaves a hash of their id in those on them.
func forgetBlocks(tx *store.Tx, who match.Player) {
	for b := range store.ToForget(tx, who, blocks, blockIndex, blocksMadeBy(who.ID)) {
		DropBlock(tx, b.ID)
	}
	resolveBlocks(tx, who)
	hash := tx.NewHash(who.ID, blockIndex)
	for b := range store.ToForget(tx, who, blocks, blockIndex, blocksOn(who.ID)) {
		b.Whom, b.Hash = match.Player{Forgotten: true}, hash
		blocks.Save(tx, kv.Numbered(b.ID), b)
	}
}

// exportBlocks leaves out the blocks on a person, which are their makers' secrets.
func exportBlocks(tx *store.Tx, who match.Player) any {
	type entry struct {
		Whom string    `json:"whom,omitempty"`
		Made time.Time `json:"made,omitzero"`
	}
	var all []entry
	for _, b := range BlocksBy(tx, who.ID) {
		all = append(all, entry{cmp.Or(b.Whom.Name, b.Whom.Handle), b.Made})
	}
	return all
}

func namedInBlocks(tx *store.Tx, id match.PlayerID) bool {
	return tx.KV().Has(blockIndex, blocksMadeBy(id)) || tx.KV().Has(blockIndex, blocksOn(id))
}

// tellBlocker returns the private chat of whoever made a damaged block.
func tellBlocker(_ *store.Tx, d kv.Damaged) (chats []store.Board) {
	for _, maker := range d.Listed("by") {
		chats = append(chats, store.Board{Chat: chat.UserID(maker).Direct()})
	}
	return chats
}
