// Package week plays a club's week on each adapter and in each language, with pacing on and
// a simulated clock, and checks that the group stays quiet and that messages fit a phone.
// A few members play one short evening unless -full asks for twelve and the whole week.
//
// A monospace line may have 26 columns, and a label must fit its row by an estimate of its width.
// To read each kind of message, and the count of what the group received:
//
//	go test ./bot/tests/paced/week -v -full -transcript -run /telegram/tr
package week
