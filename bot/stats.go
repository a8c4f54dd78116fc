package bot

// Stats is how a bot has fared since it started.
type Stats struct {
	// Moves counts the moves that were stored.
	Moves uint64
	// Failures counts the events refused because they could not be stored.
	Failures uint64
	// Limited counts the events refused for coming too fast.
	Limited uint64
	// Backlog is how many chats have something waiting to go out.
	Backlog int
}

// Stats returns the current counts.
func (b *Bot) Stats() Stats {
	return Stats{b.games.Moves(), b.dispatcher.Failures.Load(), b.dispatcher.Limited.Load(), b.outbox.Backlog()}
}
