package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/notation"
)

// badRecord is an error that concerns one record. The others are still read.
type badRecord struct{ error }

// processRecords calls handle for each game in file, and reports each record that is unreadable
// or gives a badRecord. If there were any, the error counts them, in a sentence that ends with done.
func processRecords(file string, asJSON bool, done string, p process, handle func(notation.Record) error) error {
	in := p.stdin
	if file != "" && file != "-" {
		opened, err := os.Open(file)
		if err != nil {
			return err
		}
		defer opened.Close()
		in = opened
	}

	var read, refused int
	for entry, err := range notation.Scan(notation.Decode(in)) {
		if err != nil {
			return err
		}
		read++
		record, err := entry.Read()
		if err == nil {
			for _, w := range record.Warnings {
				fmt.Fprintf(p.stderr, "line %d: warning: %v\n", w.Line, w)
			}
			err = handle(record)
			if _, bad := errors.AsType[badRecord](err); err != nil && !bad {
				return err
			}
		}
		if err != nil {
			refused++
			if err := reportRecord(err, entry.Line, asJSON, p); err != nil {
				return err
			}
		}
	}
	if read == 0 {
		return errors.New(`the input is empty; give a record on each line, as in "kalah c f e", or an OGN file`)
	}
	if refused > 0 {
		return fmt.Errorf("%d of %d records could not be %s", refused, read, done)
	}
	return nil
}

// parseWords reads a record that was given as arguments.
func parseWords(words []string, p process) (engine.Game, error) {
	record, err := notation.Parse(strings.Join(words, " "))
	if err != nil {
		return engine.Game{}, err
	}
	for _, w := range record.Warnings {
		fmt.Fprintln(p.stderr, "warning:", w)
	}
	return record.Game, nil
}

// reportRecord says why the record at a line was refused.
func reportRecord(why error, line int, asJSON bool, p process) error {
	unread, ok := errors.AsType[*notation.Error](why)
	if ok {
		line = unread.Line
	}
	message := fmt.Sprintf("line %d: %v", line, why)
	if !asJSON {
		_, err := fmt.Fprintln(p.stderr, message)
		return err
	}
	if !ok || unread.Native { // programs rely on these messages as they are
		message = why.Error()
	}
	return json.NewEncoder(p.stdout).Encode(map[string]string{"error": message})
}

// checkPlayable says why there is nothing in g for the command to work on, if that is so.
func checkPlayable(g engine.Game, command string) error {
	switch g.Position().Phase() {
	case engine.LotDue:
		return errors.New("a lot is due; add s or n for its winner")
	case engine.Over:
		return fmt.Errorf("the game is over; leave out its last move to %s that", command)
	}
	return nil
}
