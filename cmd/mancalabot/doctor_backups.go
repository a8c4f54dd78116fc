package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"mancalabot/bot/chat/doctor"
)

// check says whether serve would accept the folder. It does not make one, which
// could then belong to another user than the bot's.
func (b backups) check(db database) doctor.Finding {
	if b.Dir == "" {
		return doctor.Note("none, so no backups are taken", "To take them, set MANCALABOT_BACKUP_DIR or give --backup-dir")
	}
	if existing := nearestExisting(b.Dir); existing != b.Dir {
		if err := makeWritable(existing); err != nil {
			return doctor.Fail(fmt.Sprintf("%s cannot be made (%v)", b.Dir, err), "Give --backup-dir a folder that can be written")
		}
		return doctor.Pass(b.Dir + " does not exist yet, and serve can make it")
	}
	if err := b.prepare(db); err != nil {
		return doctor.Fail(err.Error(), "")
	}
	if taken := b.list(""); len(taken) > 0 {
		return doctor.Pass(fmt.Sprintf("%s can be written; its newest backup is from %s UTC", b.Dir, taken[len(taken)-1].Format(time.DateTime)))
	}
	return doctor.Pass(b.Dir + " can be written, and has no backup yet")
}

// nearestExisting returns path, or the closest folder above it that exists.
func nearestExisting(path string) string {
	for {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
			return path
		}
		path = filepath.Dir(path)
	}
}
