package solver

// Boards are numbered without gaps: by their total, then by the mover's total, then by the
// rank of each row. The number is a board's key in the table of bounds, and its place in the endings.

// indexBits is enough for any board of maxCounters.
const indexBits = 47

// rankTerms[i][sum] is what a row's rank gains from its first i+1 holes holding sum.
var rankTerms = func() (terms [columns][256]uint32) {
	for sum := 1; sum <= maxCounters+1; sum++ {
		terms[0][sum] = uint32(sum)
		for i := 1; i < columns; i++ {
			terms[i][sum] = terms[i][sum-1] + terms[i-1][sum]
		}
	}
	return terms
}()

// rowCount returns how many rows hold total counters.
func rowCount(total int) uint64 { return uint64(rankTerms[columns-2][uint8(total+1)]) }

// blockStarts[n][own] is the first number among boards of n counters, own of them the mover's.
// Each block begins a word of the endings, so that two goroutines never write to one word.
var blockStarts = func() (starts [maxCounters + 2][maxCounters + 1]uint64) {
	var next uint64
	for n := range maxCounters + 1 {
		for own := range n + 1 {
			starts[n][own] = next
			next += (rowCount(own)*rowCount(n-own) + sharesPerWord - 1) / sharesPerWord * sharesPerWord
		}
	}
	starts[maxCounters+1][0] = next
	return starts
}()

// rowID is a row's total and rank.
type rowID struct {
	rank  uint32
	total uint8
}

// idOf ranks a row among those of its total. Moving a counter onward lowers the rank.
func idOf(r row) rowID {
	t, sums := &rankTerms, r*eachHole
	return rowID{t[0][uint8(sums)] + t[1][uint8(sums>>8)] + t[2][uint8(sums>>16)] + t[3][uint8(sums>>24)] + t[4][uint8(sums>>32)], uint8(sums >> 40)}
}

// indexOf returns the number and the total of the board with these rows.
func indexOf(own, other rowID) (index uint64, total int) {
	total = int(own.total + other.total)
	return blockStarts[total][own.total] + uint64(own.rank)*rowCount(int(other.total)) + uint64(other.rank), total
}

func (b board) index() (index uint64, total int) { return indexOf(idOf(b.own), idOf(b.other)) }

// rowsOf lists the rows that hold total counters, by rank.
func rowsOf(total int) []row {
	rows := make([]row, rowCount(total))
	var fill func(r row, hole, left int)
	fill = func(r row, hole, left int) {
		if hole == columns-1 {
			r |= row(left) << (hole * 8)
			rows[idOf(r).rank] = r
			return
		}
		for n := range left + 1 {
			fill(r|row(n)<<(hole*8), hole+1, left-n)
		}
	}
	fill(0, 0, total)
	return rows
}
