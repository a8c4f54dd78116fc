// Package endtoend tests the real binary against the fake platforms: how it
// starts and stops, what is left after kill -9 or a full disk, and the upgrade
// from each release. The tests need Unix, and those of the disk need
// Linux.
//
//	go test ./bot/tests/endtoend -run Kill -v -kills 200
//
// In the kill test, eight chats play every game under every house rule in turn, while four people
// on both platforms play round robins in private chats. After every fourth kill the bot is killed
// again as it recovers. Each tournament must pair everybody once with everybody else, and its
// points must follow from the games shown. No tournament here has Discord's threads. Discord does
// not repeat an interaction, so a move that the bot died before storing is made again.
//
// The upgrade test plays the conversations of a release and of those before it. A line that starts
// with a commit and a question mark, as in "fcc0819? ", is played only from that release.
package endtoend
