package match

// TournamentID identifies a tournament.
type TournamentID uint64

// Conditions are the terms that the players do not choose. An ordinary game has none.
type Conditions struct {
	NoUndo, NoAbort, NoRematch bool
	// NoTimeAway keeps a player's clock running while they are away.
	NoTimeAway bool
	// ForfeitsOnTime ends the game at a missed deadline, without a claim.
	ForfeitsOnTime bool
	// ExtraSets lets a tie go on to deciding sets, even after a single game.
	ExtraSets bool
	// KeepsResult has the game kept for its result, even if nobody moved.
	KeepsResult bool
	// AssignedOpponent means that the players did not seek each other out.
	AssignedOpponent bool
	// Overview is zero unless the game is one of many that a chat follows in a single message.
	Overview Overview
}

// Overview identifies a live message that lists games and their results, such as a tournament's table.
type Overview struct {
	// Kind and ID are those under which it is stored.
	Kind string
	ID   uint64
}

// IsZero reports whether there is no overview.
func (o Overview) IsZero() bool { return o.ID == 0 }

// Conditions derives the match's conditions from what is stored.
func (m Match) Conditions() Conditions {
	if m.Tournament == 0 {
		return Conditions{}
	}
	return Conditions{
		NoUndo: true, NoAbort: true, NoRematch: true, NoTimeAway: true,
		ForfeitsOnTime: true, ExtraSets: true, KeepsResult: true, AssignedOpponent: true,
		Overview: Overview{Kind: "tournament", ID: uint64(m.Tournament)},
	}
}
