// Package engine holds the rules and the notation of the mancala games. It has
// no clock, no randomness and no I/O.
//
// A [Ruleset] is a game and its house rules. It plays moves on a [Position]
// without checks, history or allocation, which suits a search. A [Game] is for
// people: it checks each move, remembers them all and calls a stalemate. Either
// can fill a [Trace], which tells a move counter by counter.
//
// # The board
//
// South is drawn below and moves first. Columns are lettered from A, left to
// right, so facing holes share a letter and a move is just a letter. Sowing runs
// anticlockwise: along south from A, then along north back to A.
//
// # Notation
//
// A position is south/north/won/side. Both rows are listed from column A, with x
// for a closed hole, and won is south:north. The side is s or n, followed by *
// while an opening is due; it is ? while a lot is due and - after the end.
//
//	2,2,2,2,2,x,x,x,x,x,x,x/2,2,2,2,2,2,2,2,2,2,2,2/0:14/s*
//
// A record is a ruleset, a starting position if it is not the usual one, and at
// most 100,000 moves: a column's letter, s or n for the winner of a lot, or = for
// an agreed ending. Passes are automatic and are not written.
//
//	lamlameta k k a g c
//	mangala+chain 3,2,0,2,0,0,5/5,5,5,5,5,5,5/11:12/s a
package engine
