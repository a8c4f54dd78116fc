package endtoend

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/engine"
)

var (
	loadWaves = flag.Int("waves", 15, "how many times everybody acts in BenchmarkMemory")
	loadFiles = flag.Int("files", 8, "how many files BenchmarkMemory sends at once")
)

// BenchmarkMemory plays master in every ruleset at once, with hints, reviews, pictures,
// animations and files. It fails if the bot's resident memory passes its limit.
func BenchmarkMemory(b *testing.B) {
	for _, c := range []struct {
		name, env string
		limit     float64
	}{
		{"default", "", 256e6},
		{"cores=16", "GOMAXPROCS=16", 256e6},
		{"limit=192MiB", "GOMAXPROCS=16 GOMEMLIMIT=192MiB", 192 << 20},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if peak := measureMemory(b, strings.Fields(c.env)); peak > c.limit {
					b.Errorf("the peak was %.0f MB, of %.0f", peak/1e6, c.limit/1e6)
				}
			}
		})
	}
}

// measureMemory runs the binary under the load, reports on it, and returns its peak in bytes.
func measureMemory(b *testing.B, env []string) float64 {
	tg, db := faketelegram.New(b, faketelegram.Options{NoSpec: true}), filepath.Join(b.TempDir(), "games.db")
	env = append(env, tokens[0], "GODEBUG=gctrace=1")
	bot := launch(b, env, "--db", db, "serve", "--pace=false", "--telegram-api", tg.URL)
	stopWatching := watchPeak(bot.cmd.Process.Pid, db)
	crowd := newCrowd(tg)
	for wave := range *loadWaves {
		crowd.act(wave)
		time.Sleep(3 * time.Second)
		awaitTable(bot)
	}
	peak := stopWatching()
	if bot.stop(); peak == 0 {
		b.Fatalf("no peak was read:\n%s", bot.log())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peak/1e6, "peak-MB")
	reportLog(b, bot.log())
	crowd.report(b)
	return peak
}

// builtTables returns the games whose tables have been built, and whether those are all that were wanted.
func builtTables(log string) (games []string, all bool) {
	for _, built := range regexp.MustCompile(`table built" game=(\S+) waiting=(\d+)`).FindAllStringSubmatch(log, -1) {
		games, all = append(games, built[1]), built[2] == "0"
	}
	return games, all
}

// awaitTable leaves the bot alone for a while if it is building, since that gives way to people.
func awaitTable(bot *process) {
	before, _ := builtTables(bot.log())
	for range 50 {
		if now, all := builtTables(bot.log()); all || len(now) > len(before) {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// watchPeak follows a process's peak of resident memory, less what was resident of db's map
// at that time. The kernel keeps the peak, so none is missed between two looks.
func watchPeak(pid int, db string) (stop func() (bytes float64)) {
	highWater := regexp.MustCompile(`VmHWM:\s*(\d+) kB`)
	mapped := regexp.MustCompile(`(?s)` + regexp.QuoteMeta(db) + `\n.*?\nRss:\s*(\d+) kB`)
	read := func(file string, kilobytes *regexp.Regexp) (total float64) {
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file)) // a process that has ended takes nothing
		for _, n := range numbers(kilobytes, string(text)) {
			total += 1024 * n
		}
		return total
	}
	var whole, peak float64
	var watcher sync.WaitGroup
	done := make(chan struct{})
	watcher.Go(func() {
		for last := false; !last; {
			select {
			case <-done:
				last = true
			case <-time.After(100 * time.Millisecond):
			}
			if now := read("status", highWater); now > whole {
				whole, peak = now, max(peak, now-read("smaps", mapped))
			}
		}
	})
	return func() float64 {
		close(done)
		watcher.Wait()
		return peak
	}
}

// numbers returns the first group of each match.
func numbers(pattern *regexp.Regexp, text string) (all []float64) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		n, _ := strconv.ParseFloat(match[1], 64) // the group is digits
		all = append(all, n)
	}
	return all
}

// reportLog reports how hard the collector worked, and which tables were built.
func reportLog(b *testing.B, log string) {
	live := numbers(regexp.MustCompile(`\d+->\d+->(\d+) MB`), log)
	share := numbers(regexp.MustCompile(`gc \d+ @\S+ (\d+)%`), log)
	b.ReportMetric(slices.Max(live)*(1<<20)/1e6, "live-MB")
	b.ReportMetric(float64(len(live)), "collections")
	b.ReportMetric(share[len(share)-1], "collector-%")

	games, all := builtTables(log)
	b.ReportMetric(float64(len(games)), "tables")
	b.Logf("built %s; that is all that were begun: %v", games, all)
}

// crowd has one person for each ruleset.
type crowd struct {
	telegram *faketelegram.Server
	people   []*faketelegram.User
	rulesets []engine.Ruleset
}

func newCrowd(tg *faketelegram.Server) crowd {
	c := crowd{telegram: tg, rulesets: engine.Games()}
	for _, rules := range engine.Rulesets() {
		if !slices.Contains(c.rulesets, rules) {
			c.rulesets = append(c.rulesets, rules)
		}
	}
	for i, rules := range c.rulesets {
		u := tg.User(fmt.Sprint("Player ", i), "")
		c.people = append(c.people, u)
		// The first three load what the bot keeps for lessons, puzzles and plain words.
		for _, text := range []string{"/learn", "/puzzle", "how do I capture?", "/settings picture", "/play " + rules.String() + " master"} {
			u.Say(u.Private(), text)
		}
	}
	return c
}

// act has everybody do something at once. Each goes round the same steps, from a different one.
func (c crowd) act(wave int) {
	const steps = 9
	table := []byte(strings.Repeat("12,Aylin,Bora,1-0,2026-03-02\n", 250_000/29))
	for i, u := range c.people {
		// The plain games have the largest tables, and get a start so that those are built.
		if wave < 2 && i >= len(engine.Games()) {
			break
		}
		say := func(text string) { u.Say(u.Private(), text) }
		if wave%steps == steps-1 && i < *loadFiles {
			u.Send(u.Private(), faketelegram.Document{File: faketelegram.File{Name: "results.csv", Data: table}})
		}
		switch step := (wave + i) % steps; {
		case step == 0 && wave >= steps/2:
			say("/resign confirm")
			say("/review")
			say("/play " + c.rulesets[i].String() + " master")
			continue
		case step%3 == 1:
			say("/hint")
		case step%3 == 2:
			say("/watch")
		}
		sow(u, wave)
	}
}

// sow presses a playable hole, such as "C·5", on u's newest board, if it is their turn.
func sow(u *faketelegram.User, choice int) {
	for _, m := range slices.Backward(u.Private().Showing()) {
		holes := slices.DeleteFunc(slices.Concat(m.Buttons...), func(b faketelegram.Button) bool {
			return !strings.HasPrefix(b.Data, "m:") || strings.Index(b.Label, "·") < 1
		})
		if len(holes) > 0 {
			u.PressData(m, holes[choice%len(holes)].Data)
			return
		}
	}
}

// report counts what the crowd was sent, and fails if some part of the load never happened.
func (c crowd) report(b *testing.B) {
	counts := map[string]int{"files": c.telegram.Calls(faketelegram.Download), "hints": 0, "reviews": 0, "animations": 0, "pictures": 0}
	moved := regexp.MustCompile("Computer (sowed|played)")
	kinds := map[string]string{"lead.png": "reviews", "move.gif": "animations", "position.png": "pictures"}
	for i, u := range c.people {
		if !moved.MatchString(u.Private().Transcript()) {
			b.Errorf("the computer never moved in %v", c.rulesets[i])
		}
		for _, m := range u.Private().Showing() {
			if m.Picture != nil {
				counts[kinds[m.Picture.Name]]++
			} else if strings.HasPrefix(m.Text, "💡 Game") {
				counts["hints"]++
			}
		}
	}
	for kind, n := range counts {
		if b.ReportMetric(float64(n), kind); n == 0 {
			b.Errorf("there were no %s", kind)
		}
	}
}
