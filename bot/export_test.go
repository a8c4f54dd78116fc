package bot

import "mancalabot/bot/internal/action"

// Declared returns all that the features declare.
func Declared() *action.Registry { return action.Join(features(Options{})...) }
