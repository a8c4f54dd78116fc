// Package week plays a club's week on each adapter and in each language, with pacing on and
// a simulated clock, and checks that the group stays quiet and that messages fit a phone.
// A few members play one short evening unless -full asks for twelve and the whole week.
package week
