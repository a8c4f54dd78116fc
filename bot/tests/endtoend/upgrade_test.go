//go:build unix

package endtoend

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/script"
)

// releases are their commits, oldest first. Each has a folder in testdata/upgrade, for what it was the first to do.
var releases = []string{"3bfcf4c", "fcc0819"}

var released = flag.String("released", "", "the `binary` of a release to upgrade from, whose name ends in its commit")

func TestUpgradeFromARelease(t *testing.T) {
	if *released == "" {
		t.Skip("needs a release's binary: build it as docs/testing.md says, and give its path to -released")
	}
	from := slices.IndexFunc(releases, func(commit string) bool { return strings.HasSuffix(*released, commit) })
	if from < 0 {
		t.Fatalf("the name of %s must end in one of %v", *released, releases)
	}
	for _, release := range releases[:from+1] {
		files, err := filepath.Glob(filepath.Join("testdata", "upgrade", release, "*.txt"))
		if err != nil || len(files) == 0 {
			t.Fatalf("no conversations for %s: %v", release, err)
		}
		for _, file := range files {
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) { playUpgrade(t, file, *released, releases[from]) })
		}
	}
}

func TestAGameAcrossPlatformsGoesOnAfterARestart(t *testing.T) {
	playUpgrade(t, filepath.Join("testdata", "upgrade", releases[0], "across.txt"), "", "")
}

// playUpgrade plays a conversation on each platform. It begins with a release's program, and its restart starts today's.
func playUpgrade(t *testing.T, file, program, release string) {
	t.Parallel()
	for i, on := range platforms {
		t.Run(string(on), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.program = program
			w.start()
			tg := bottest.OnTelegram(w.telegram)
			tg.NewGroup = w.telegram.Supergroup
			people := []bottest.Driver{tg, bottest.OnDiscord(w.discord)}
			c := script.New(t, &upgrade{world: w}, people[i], people[1-i])
			for _, r := range releases {
				c.Conditions[r] = r == release
			}
			defer func() { t.Logf("The log:\n%s", w.bot.log()) }()
			c.PlayFile(file)
			w.bot.stop()
			w.bot.wantUnlogged("level=ERROR", "panic")
			w.wantSoundFile()
		})
	}
}

// upgrade is a [script.Bot] whose time is real.
type upgrade struct {
	*world
	// waited is added to the time-out of each check, in place of a sleep.
	waited time.Duration
}

func (u *upgrade) Stop() {
	u.telegram.WaitConfirmed()
	u.bot.stop()
}

func (u *upgrade) Restart() {
	registrations := func() int { return len(u.discord.Requests(fakediscord.PutCommands)) }
	before := registrations()
	u.program = ""
	u.start()
	u.discord.WaitUntil("the new commands", func() bool { return registrations() > before })
}

func (u *upgrade) Wait(d time.Duration) { u.waited += d }

func (u *upgrade) Await(done func() bool) bool { return u.awaitFor(waitTimeout+u.waited, done) }
