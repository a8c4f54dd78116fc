package match

// Refusal is why an action was not allowed. Its value is a stable key for wording.
type Refusal string

// The refusals.
const (
	ErrStale         Refusal = "stale"
	ErrEnded         Refusal = "ended"
	ErrNotStarted    Refusal = "not_started"
	ErrStarted       Refusal = "started"
	ErrNotChosen     Refusal = "not_chosen"
	ErrSelf          Refusal = "self"
	ErrOwnChallenge  Refusal = "own_challenge"
	ErrNotInvited    Refusal = "not_invited"
	ErrOpenToAll     Refusal = "open_to_all"
	ErrNotChallenger Refusal = "not_challenger"
	ErrNotPlayer     Refusal = "not_player"
	ErrNotYourTurn   Refusal = "not_your_turn"

	ErrNoClock      Refusal = "no_clock"
	ErrOwnTurn      Refusal = "own_turn"
	ErrInTime       Refusal = "in_time"
	ErrClockStopped Refusal = "clock_stopped"
	ErrHeld         Refusal = "held"
	ErrMoveMayWait  Refusal = "move_may_wait"
	ErrUnderWay     Refusal = "under_way"
	ErrNotAdmin     Refusal = "not_admin"
	ErrNotOver      Refusal = "not_over"
	ErrOpponentGone Refusal = "opponent_gone"

	ErrInTournament Refusal = "in_tournament"
	ErrLaterSet     Refusal = "later_set"
	ErrMoreSets     Refusal = "more_sets"

	ErrPlanOwnTurn  Refusal = "plan_own_turn"
	ErrPlanTooLong  Refusal = "plan_too_long"
	ErrPlanPastALot Refusal = "plan_past_a_lot"
	ErrPlanNoReply  Refusal = "plan_no_reply"
	ErrTooManyPlans Refusal = "too_many_plans"

	ErrComputerIsSilent Refusal = "computer_is_silent"
	ErrSaidAlready      Refusal = "said_already"
	ErrNudgeOwnTurn     Refusal = "nudge_own_turn"
	ErrNudgedAlready    Refusal = "nudged_already"
	ErrMoverAway        Refusal = "mover_away"

	ErrNoHints         Refusal = "no_hints"
	ErrComputerPlaysOn Refusal = "computer_plays_on"

	ErrOfferedAlready  Refusal = "offered_already"
	ErrOfferPending    Refusal = "offer_pending"
	ErrNoOffer         Refusal = "no_offer"
	ErrOwnOffer        Refusal = "own_offer"
	ErrNothingToUndo   Refusal = "nothing_to_undo"
	ErrPastALot        Refusal = "past_a_lot"
	ErrNotYourQuestion Refusal = "not_your_question"
)

func (r Refusal) Error() string { return "match: " + string(r) }
