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

// saveAndDescribe saves a picture and returns the line that stands for it.
func (a *pictureFolder) saveAndDescribe(picture *chat.Image) string {
	path, err := a.save(picture)
	if err != nil {
		return fmt.Sprintf("Cannot save the picture (%v). Set TMPDIR to a folder that you can write to.", err)
	}
	return "Picture: " + path
}

func (a *pictureFolder) save(picture *chat.Image) (path string, err error) {
	if a.dir == "" {
		if a.dir, err = os.MkdirTemp("", "mancalabot-"); err != nil {
			return "", err
		}
	}
	a.count++
	path = filepath.Join(a.dir, fmt.Sprintf("%03d-%s", a.count, filepath.Base(picture.Name)))
	return path, os.WriteFile(path, picture.Data, 0o600)
}
