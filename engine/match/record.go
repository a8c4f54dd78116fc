package match

// Record counts a player's results.
type Record struct{ Won, Drawn, Lost int }

// Games returns how many results there are.
func (r Record) Games() int { return r.Won + r.Drawn + r.Lost }

// Plus returns the two records together.
func (r Record) Plus(s Record) Record {
	return Record{r.Won + s.Won, r.Drawn + s.Drawn, r.Lost + s.Lost}
}
