package store

import (
	"bytes"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/engine/match"
)

// savedGames holds the games saved last, because a game is read again at once to
// be drawn, and decoding replays it. An entry counts only while the file holds
// the same bytes, so a rollback or an older snapshot cannot make it wrong.
type savedGames struct {
	games *lru.Cache[match.ID, savedGame]
}

type savedGame struct {
	data []byte
	game Game
	rows []indexRow
}

const maxSavedGames = 256

func newSavedGames() *savedGames {
	games, _ := lru.New[match.ID, savedGame](maxSavedGames) // only a bad size fails
	return &savedGames{games}
}

func (s *savedGames) add(g Game, rows []indexRow, data []byte) {
	if data != nil {
		s.games.Add(g.ID, savedGame{data, g.clone(), rows})
	}
}

// get returns the game that was saved as data, if it is still held.
func (s *savedGames) get(id match.ID, data []byte) (Game, []indexRow, bool) {
	saved, ok := s.games.Peek(id)
	if !ok || !bytes.Equal(saved.data, data) {
		return Game{}, nil, false
	}
	return saved.game.clone(), saved.rows, true
}

// clone copies the boards, which callers change in place. A match is never so changed.
func (g Game) clone() Game {
	g.Boards = slices.Clone(g.Boards)
	for i := range g.Boards {
		g.Boards[i].Spent = slices.Clone(g.Boards[i].Spent)
		g.Boards[i].Away = slices.Clone(g.Boards[i].Away)
	}
	return g
}
