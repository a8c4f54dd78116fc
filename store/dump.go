package store

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
)

// Dump writes each record of a database that no bot has open as a line of JSON.
// The indexes are left out. So are damaged records, which make it fail at the end.
// A damaged page ends it.
func Dump(path string, w io.Writer) error {
	return inspect(path, func(tx *Tx) error {
		buffer := bufio.NewWriter(w)
		out := json.NewEncoder(buffer)
		out.SetEscapeHTML(false)
		damaged := 0
		for r, err := range tx.records() {
			if err != nil {
				damaged++
			} else if err := out.Encode(r); err != nil {
				return err
			}
		}
		if err := buffer.Flush(); err != nil || damaged == 0 {
			return err
		}
		return fmt.Errorf("%s is damaged (records left out: %d); db check lists them", path, damaged)
	})
}
