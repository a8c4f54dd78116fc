package store

import (
	"cmp"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// BlockID identifies a block.
type BlockID uint64

// Block is one person's wish to start no game with another.
type Block struct {
	ID BlockID      `json:"id"`
	By match.Player `json:"by"`
	// Whom may have only a handle, on the platform of By.
	Whom match.Player `json:"whom"`
}

var blockKind = kind[Block]{
	bucket: blocks, key: []keyPart{numberPart},
	indexes: []index[Block]{{blocksBy, 1, Block.rows}},
	forget:  (*Tx).forgetBlocks,
}

// idsBeside is [idsOf] for a player who may have only a handle. other then gives the platform.
func idsBeside(who, other match.Player) []match.PlayerID {
	if who.ID == "" {
		return []match.PlayerID{handleID(chat.UserID(other.ID).Platform(), who.Handle)}
	}
	return idsOf(who)
}

func blocksMadeBy(who match.PlayerID) key { return named("by").name(string(who)) }
func blocksOn(who match.PlayerID) key     { return named("whom").name(string(who)) }

// rows list both people by handle too, since a mention may give nothing else.
func (b Block) rows(add func(key)) {
	for _, whom := range idsBeside(b.Whom, b.By) {
		add(blocksOn(whom))
		for _, by := range idsOf(b.By) {
			add(blocksMadeBy(by).name(string(whom)))
		}
	}
}

// SamePerson reports whether two players are one, by handle if either has no id.
func SamePerson(a, b match.Player) bool { return a.Means(b) || b.Means(a) }

func (tx *Tx) blocksUnder(prefix key) []Block {
	return loadListed[Block](tx, blocks, blocksBy, prefix, 0)
}

// Block returns one person's block on another. One of the two may have only a handle.
func (tx *Tx) Block(by, whom match.Player) (Block, bool) {
	for _, byID := range idsBeside(by, whom) {
		for _, whomID := range idsBeside(whom, by) {
			for _, b := range tx.blocksUnder(blocksMadeBy(byID).name(string(whomID))) {
				if SamePerson(b.By, by) && SamePerson(b.Whom, whom) {
					return b, true
				}
			}
		}
	}
	return Block{}, false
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
	return slices.Compact(all)
}

// AddBlock stores a block, and returns it with its number.
func (tx *Tx) AddBlock(by, whom match.Player) Block {
	b := Block{
		ID: BlockID(tx.sequence(blocks)),
		By: match.Player{ID: by.ID, Handle: by.Handle}, Whom: match.Player{ID: whom.ID, Name: whom.Name, Handle: whom.Handle},
	}
	save(tx, blocks, numbered(b.ID), b)
	return b
}

// DropBlock removes a block.
func (tx *Tx) DropBlock(id BlockID) { remove(tx, blocks, numbered(id)) }

// forgetBlocks removes others' blocks on a person too, since each holds their id or handle.
func (tx *Tx) forgetBlocks(who match.Player) {
	all := tx.BlocksBy(who.ID)
	for _, id := range idsOf(who) {
		all = append(all, slices.DeleteFunc(tx.blocksUnder(blocksOn(id)), func(b Block) bool { return !b.Whom.Means(who) })...)
	}
	for _, b := range all {
		tx.DropBlock(b.ID)
	}
}
