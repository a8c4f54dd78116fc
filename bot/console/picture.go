package console

import (
	"fmt"
	"os"
	"path/filepath"

	"mancalabot/bot/chat"
)

// pictureFolder keeps a run's pictures in a temporary folder, made when first needed.
// It outlasts the run, so that a script can open them afterwards.
type pictureFolder struct {
	dir   string
	count int
}

// save saves a picture and returns the line that stands for it.
func (f *pictureFolder) save(picture *chat.Image) (line string) {
	const failed = "Cannot save the picture (%v). Set TMPDIR to a folder that you can write to."
	if f.dir == "" {
		var err error
		if f.dir, err = os.MkdirTemp("", "mancalabot-"); err != nil {
			return fmt.Sprintf(failed, err)
		}
	}
	f.count++
	path := filepath.Join(f.dir, fmt.Sprintf("%03d-%s", f.count, filepath.Base(picture.Name)))
	if err := os.WriteFile(path, picture.Data, 0o600); err != nil {
		return fmt.Sprintf(failed, err)
	}
	return "Picture: " + path
}
