package typed

import (
	"mancalabot/bot/chat/spelling"
)

// Fold is [spelling.Fold].
func Fold(text string) string { return spelling.Fold(text) }

// Words is [spelling.Words].
func Words(text string) []string { return spelling.Words(text) }
