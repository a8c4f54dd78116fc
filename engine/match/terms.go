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

// WithTerms returns the terms with those that other has turned on, or off.
func (t Terms) WithTerms(other Terms, on bool) Terms {
	turn(&t.Clock, other.Clock, on)
	turn(&t.Order, other.Order, on)
	turn(&t.Sets, other.Sets, on)
	turn(&t.Hints, other.Hints, on)
	turn(&t.Unrated, other.Unrated, on)
	turn(&t.Shuffle, other.Shuffle, on)
	return t
}

func turn[T comparable](term *T, value T, on bool) {
	var none T
	if on && value != none {
		*term = value
	} else if *term == value {
		*term = none
	}
}
