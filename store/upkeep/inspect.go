// Package upkeep is what an operator does with a database: backing it up while it is
// in use, and dumping, compacting and salvaging one that no bot has open.
package upkeep

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"mancalabot/store/kv"
)

func inspect(path string, schema *kv.Schema, fn func(*kv.Tx) error) error {
	f, err := kv.Lock(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return f.View(schema, fn)
}

// Identify returns a database's identity. It reads only a few pages.
func Identify(path string, schema *kv.Schema) (id kv.Identity, err error) {
	err = inspect(path, schema, func(tx *kv.Tx) error { id = tx.Identity(); return nil })
	return id, err
}

// ListSetAside names the records that a bot has found damaged and set aside. They do not fail [kv.Check].
func ListSetAside(path string, schema *kv.Schema) (names []string, err error) {
	err = inspect(path, schema, func(tx *kv.Tx) error { _, names = tx.SetAsideNames(math.MaxInt); return nil })
	return names, err
}

// Dump writes each record as a line of JSON. The indexes are left out. So are
// damaged records, which make it fail at the end. A damaged page ends it.
func Dump(path string, schema *kv.Schema, w io.Writer) error {
	return inspect(path, schema, func(tx *kv.Tx) error {
		buffer := bufio.NewWriter(w)
		out := json.NewEncoder(buffer)
		out.SetEscapeHTML(false)
		damaged := 0
		for _, t := range schema.Tables {
			for k, data := range tx.Scan(t.Bucket, nil) {
				if r, err := t.Read(k, data); err != nil {
					damaged++
				} else if err := out.Encode(r); err != nil {
					return err
				}
			}
		}
		if err := buffer.Flush(); err != nil || damaged == 0 {
			return err
		}
		return fmt.Errorf("%s is damaged (records left out: %d); db check lists them", path, damaged)
	})
}
