// Package telegram tests how quickly the bot answers under Telegram's limits. The
// real core, adapter and library run against a fake that enforces them, on a
// simulated clock. Crowds are small unless -full asks for those of
// docs/performance.md.
package telegram
