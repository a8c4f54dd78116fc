//go:build unix

package endtoend

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// unitSetting returns the words of every line of our systemd unit that sets key.
func unitSetting(t *testing.T, key string) (words []string) {
	unit, err := os.ReadFile(filepath.Join(module, "docs", "mancalabot.service"))
	check(t, err)
	for line := range strings.Lines(string(unit)) {
		if value, ok := strings.CutPrefix(line, key+"="); ok {
			words = append(words, strings.Fields(value)...)
		}
	}
	return words
}

func TestTheUnitRestartsACrash(t *testing.T) {
	w := newWorld(t)
	w.start()
	// The runtime ends the process as it does after a panic, or when out of memory.
	check(t, w.bot.cmd.Process.Signal(syscall.SIGQUIT))
	status := w.bot.status()
	exempt := slices.Concat(unitSetting(t, "RestartPreventExitStatus"), unitSetting(t, "SuccessExitStatus"), []string{"0"})
	if restart := unitSetting(t, "Restart"); !slices.Equal(restart, []string{"on-failure"}) || slices.Contains(exempt, strconv.Itoa(status)) {
		t.Errorf("a crash gave status %d; the unit has Restart=%v, but not after %v", status, restart, exempt)
	}
}
