package bot

import (
	"context"
	"log/slog"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
)

// Samples returns one of each kind of message that the bot sends, as drawn for the
// chat in. They mention only called, and their buttons belong to no game.
func Samples(ctx context.Context, in chat.ID, called chat.UserID, now time.Time) ([]chat.Sample, error) {
	return boards.New(1, slog.New(slog.DiscardHandler)).Samples(ctx, in, called, now)
}
