package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// maxLine is the most characters in a line, as in a Telegram message.
const maxLine = 4096

var errLongLine = fmt.Errorf("that line was not sent: keep it within %d characters", maxLine)

// lineReader reads the next line, with the speaker's prompt if it shows one.
type lineReader func(speaker) (string, error)

// withContext reads a line, but gives up when ctx ends: a read cannot be interrupted.
func (read lineReader) withContext(ctx context.Context, at speaker) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	var (
		line string
		err  error
		done = make(chan struct{})
	)
	go func() {
		defer close(done)
		line, err = read(at)
	}()
	select {
	case <-done:
		return line, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// pipeReader reads lines of any length in bounded memory.
func pipeReader(in io.Reader) lineReader {
	r := bufio.NewReaderSize(in, maxLine*utf8.UTFMax+len("\uFEFF\r\n"))
	return func(speaker) (string, error) {
		raw, err := r.ReadSlice('\n')
		line := strings.TrimRight(strings.TrimPrefix(string(raw), "\uFEFF"), "\r\n")
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = r.ReadSlice('\n')
		}
		switch {
		case err != nil && (line == "" || !errors.Is(err, io.EOF)):
			return "", err
		case utf8.RuneCountInString(line) > maxLine:
			return "", errLongLine
		}
		return line, nil
	}
}
