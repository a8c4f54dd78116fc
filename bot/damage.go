package bot

import (
	"fmt"
	"strings"

	"mancalabot/bot/feature/damage"
	"mancalabot/store"
)

// maxNamed keeps [Damaged] short enough for a health check.
const maxNamed = 20

// Damaged is the records that could not be read, and have been set aside.
type Damaged struct {
	Count int
	// Names are those of the first few, such as "game 12".
	Names []string
}

// String lists the names, and says how many more there are.
func (d Damaged) String() string {
	list := strings.Join(d.Names, ", ")
	if more := d.Count - len(d.Names); more > 0 {
		return fmt.Sprintf("%s and %d more", list, more)
	}
	return list
}

// Damaged returns all that the file has set aside, in this run or an earlier one.
func (b *Bot) Damaged() (d Damaged, err error) {
	err = b.games.Store.View(func(tx *store.Tx) error {
		d.Count, d.Names = tx.KV().SetAsideNames(maxNamed)
		return nil
	})
	return d, err
}

func (b *Bot) setAside() { b.outbox.Wake(damage.SetAside(b.games.Store, b.log)...) }
