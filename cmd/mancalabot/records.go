package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"mancalabot/engine"
)

const (
	// maxRecord is the most bytes in a line: room for half a million moves.
	maxRecord     = 1 << 20
	byteOrderMark = "\uFEFF"
)

var errLongRecord = fmt.Errorf("the line is too long: a record must be under %d bytes", maxRecord)

// badRecord is an error that concerns one record. The others are still read.
type badRecord struct{ error }

// processRecords calls handle for each game in file, and reports each line that is no
// record or gives a badRecord. If there were any, the error counts them, in a sentence
// that ends with done.
func processRecords(file string, asJSON bool, done string, p process, handle func(engine.Game) error) error {
	in, err := openRecords(file, p.stdin)
	if err != nil {
		return err
	}
	defer in.Close()

	var read, refused int
	err = eachRecord(in, func(r record) error {
		read++
		if r.err == nil {
			r.err = handle(r.game)
			if _, bad := errors.AsType[badRecord](r.err); !bad {
				return r.err
			}
		}
		if refused++; asJSON {
			return json.NewEncoder(p.stdout).Encode(map[string]string{"error": r.err.Error()})
		}
		_, err := fmt.Fprintf(p.stderr, "line %d: %v\n", r.line, r.err)
		return err
	})
	if err == nil && refused > 0 {
		err = fmt.Errorf("%d of %d records could not be %s", refused, read, done)
	}
	return err
}

// openRecords opens file, or standard input where file is empty or "-".
func openRecords(file string, stdin io.Reader) (io.ReadCloser, error) {
	if file == "" || file == "-" {
		return io.NopCloser(stdin), nil
	}
	return os.Open(file)
}

// record is a line of input: a game, or why it is none.
type record struct {
	line int
	game engine.Game
	err  error
}

// newlineReader makes CR and CRLF end one line, as LF does.
type newlineReader struct {
	io.Reader
	afterReturn bool
}

func (l *newlineReader) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	for i, b := range p[:n] {
		if b == '\r' {
			p[i] = '\n'
		} else if b == '\n' && l.afterReturn {
			p[i] = ' '
		}
		l.afterReturn = b == '\r'
	}
	return n, err
}

// eachRecord calls handle for each line that is not blank, before it reads the next.
func eachRecord(in io.Reader, handle func(record) error) error {
	r := bufio.NewReaderSize(&newlineReader{Reader: in}, maxRecord)
	for line := 1; ; line++ {
		rec := record{line: line}
		raw, err := r.ReadSlice('\n')
		text := strings.TrimSpace(strings.TrimPrefix(string(raw), byteOrderMark))
		for errors.Is(err, bufio.ErrBufferFull) {
			rec.err = errLongRecord
			_, err = r.ReadSlice('\n')
		}
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return err
		}
		if text != "" || rec.err != nil {
			if rec.err == nil {
				rec.game, rec.err = engine.ParseRecord(text)
			}
			if err := handle(rec); err != nil {
				return err
			}
		}
		if last {
			return nil
		}
	}
}
