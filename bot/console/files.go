package console

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
)

// splitUpload takes "< games.ogn" off a command that reads a file.
func (c *Console) splitUpload(words string) (rest string, upload *chat.Upload, err error) {
	rest, path, found := strings.Cut(words, "<")
	if !found || !c.readsFile(rest) {
		return words, nil, nil
	}
	path = strings.TrimSpace(path)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", nil, fmt.Errorf("there is no file %q: give its path after the <, without quotes", path)
	}
	return rest, &chat.Upload{Size: info.Size(), Open: func(context.Context) (io.ReadCloser, error) { return os.Open(path) }}, nil
}

func (c *Console) readsFile(words string) bool {
	name, _, _ := strings.Cut(spelling.Lower(words), " ")
	return slices.ContainsFunc(c.cfg.Commands, func(command chat.Command) bool {
		return name == "/"+command.Name && slices.ContainsFunc(command.Options, func(o chat.Option) bool { return o.Kind == chat.Attachment })
	})
}

// outputFolder keeps a run's pictures, and its files that are not text, in a temporary folder, made when first needed.
// It outlasts the run, so that a script can open them afterwards.
type outputFolder struct {
	dir   string
	count int
}

// save saves a picture or a file, which kind names, and returns the line that stands for it.
func (f *outputFolder) save(kind, name string, data []byte) (line string) {
	const failed = "Cannot save %s (%v). Set TMPDIR to a folder that you can write to."
	name = filepath.Base(name)
	if f.dir == "" {
		var err error
		if f.dir, err = os.MkdirTemp("", "mancalabot-"); err != nil {
			return fmt.Sprintf(failed, name, err)
		}
	}
	f.count++
	path := filepath.Join(f.dir, fmt.Sprintf("%03d-%s", f.count, name))
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return fmt.Sprintf(failed, name, err)
	}
	return kind + ": " + path
}
