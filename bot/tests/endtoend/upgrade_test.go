//go:build unix

package endtoend

import (
	"flag"
	"path/filepath"
	"testing"

	"mancalabot/bot/bottest/fakediscord"
)

var (
	released = flag.String("released", "", "the `binary` of the last release, to upgrade from")
	scripts  = flag.String("scripts", "*", "which scripts of testdata/upgrade to play, as a `pattern`")
)

// Each script is played on both platforms: to "stop" with the released bot, to "start"
// with none, and to its end with today's. All share one file and one upgrade.
func TestUpgradeFromTheRelease(t *testing.T) {
	if *released == "" {
		t.Skip("needs the last release's binary: build it as docs/testing.md says, and give its path to -released")
	}
	files, _ := filepath.Glob(filepath.Join("testdata", "upgrade", *scripts+".txt"))
	if len(files) == 0 {
		t.Fatalf("no script matches %q", *scripts)
	}
	w := newWorld(t)
	var all []*script
	for _, file := range files {
		for _, on := range platforms {
			all = append(all, w.readScript(file, on))
		}
	}
	playUntil := func(line string) {
		for _, s := range all {
			s.playUntil(line)
		}
	}

	w.program = *released
	w.start()
	playUntil("stop")
	w.telegram.WaitConfirmed()
	w.bot.stop()
	for _, s := range all {
		s.left = s.snapshot()
		s.before, s.receipt = s.left, nil
	}
	playUntil("start")

	w.program = ""
	registered := len(w.discord.Requests(fakediscord.PutCommands))
	w.start()
	w.discord.WaitUntil("the new commands", func() bool { return len(w.discord.Requests(fakediscord.PutCommands)) > registered })
	playUntil("end")
	w.bot.stop()

	for _, s := range all {
		t.Logf("%s\n%s", s.name, s.transcript())
	}
	t.Logf("The log:\n%s", w.bot.log())
	w.bot.wantUnlogged("level=ERROR", "panic")
	if p := launch(t, nil, "--db", w.db, "db", "check"); p.status() != 0 {
		t.Errorf("the file is not sound:\n%s", p.log())
	}
}
