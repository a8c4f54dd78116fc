package notation

import (
	"bufio"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes bounds a line, and an OGN game: room for half a million moves.
const MaxBytes = 1 << 20

// Decode returns the text of a file that is UTF-8, or UTF-16 with a byte order mark.
// Other bytes become U+FFFD, which [Entry.Read] reports.
func Decode(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// Scan yields the records of a text. A record of one line comes before the next line is read, and
// an OGN game once the next record starts. An error is the reader's, and is the last thing yielded.
func Scan(in io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		r := bufio.NewReader(&newlineReader{Reader: in})
		var s splitter
		for line, last := 1, false; !last; line++ {
			text, long, err := nextLine(r)
			if last = errors.Is(err, io.EOF); err != nil && !last {
				yield(Entry{}, err)
				return
			}
			if long {
				s.endGame()
				s.ready = append(s.ready, Entry{Line: line, read: func() (Record, *Error) { return Record{}, &Error{Problem: TooLong, Line: line, Native: true} }})
			} else if text != "" {
				s.add(text, line)
			}
			if last {
				s.endGame()
			}
			for _, entry := range s.ready {
				if !yield(entry, nil) {
					return
				}
			}
			s.ready = s.ready[:0]
		}
	}
}

// A splitter groups lines into entries.
type splitter struct {
	game  *ognGame // the one being read, if any
	ready []Entry
}

func (s *splitter) add(text string, line int) {
	if s.game != nil && s.game.endsBefore(text) {
		s.endGame()
	}
	if s.game == nil && find(ognStart, digits+"[{", head(text)) != nil {
		s.game = newOGNGame(line)
	}
	if s.game != nil {
		s.game.add(text, line)
	} else {
		s.ready = append(s.ready, lineEntry(text, line))
	}
}

func (s *splitter) endGame() {
	if s.game != nil {
		s.ready, s.game = append(s.ready, Entry{s.game.line, s.game.read, s.game.garbledAt}), nil
	}
}

// nextLine returns a tidy line, or reports that it passed over one that is too long.
func nextLine(r *bufio.Reader) (text string, long bool, err error) {
	var line []byte
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		part, err = r.ReadSlice('\n')
		if long = long || len(line)+len(part) > MaxBytes; !long {
			line = append(line, part...)
		}
	}
	if long {
		return "", true, err
	}
	return tidy(string(line)), false, err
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
