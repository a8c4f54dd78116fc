package match

// Terms are what a challenge proposes besides the game.
type Terms struct {
	Clock
	// Hints lets both players ask the coach.
	Hints   bool `json:"hints,omitempty"`
	Unrated bool `json:"unrated,omitempty"`
	// Sets is the most games of a match of sets. Below two it is a single game.
	Sets int `json:"sets,omitempty"`
	// SetPosition marks a game that starts from a position of a player's choosing. It is unrated.
	SetPosition bool `json:"set_position,omitempty"`
	// Shuffle starts from a random layout.
	Shuffle bool `json:"shuffle,omitempty"`
	// Order is kept only until the players have their sides.
	Order Order `json:"order,omitempty"`
}

// Order is when the challenger asks to move. Without one they move second or, in a rematch, change sides.
type Order string

// The orders.
const (
	First  Order = "first"
	Second Order = "second"
	ByLot  Order = "lot"
)
