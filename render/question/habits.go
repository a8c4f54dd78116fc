package question

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// How many times the examples are studied, and how far each moves the weights.
const passes, step = 10, 2

// habits is how much each cue speaks for each topic, as the examples show.
type habits struct {
	topics  []Topic
	weights map[string][]float64
}

// learned studies the examples, which are embedded as the vocabulary is.
var learned = sync.OnceValue(func() habits {
	examples, err := readExamples(files, "examples/*.tsv", known().labels())
	if err != nil {
		panic(err)
	}
	return study(known(), examples)
})

// study fits the weights to the examples by logistic regression.
func study(v *vocabulary, examples []example) habits {
	h := habits{topics: v.labels(), weights: map[string][]float64{}}
	rows := make([][][]float64, len(examples))
	for i, e := range examples {
		for _, cue := range v.cues(v.hear(e.text)) {
			if h.weights[cue] == nil {
				h.weights[cue] = make([]float64, len(h.topics))
			}
			rows[i] = append(rows[i], h.weights[cue])
		}
	}
	// The seed is fixed, so a question always gets the same answer.
	order := rand.New(rand.NewPCG(1, 1))
	for range passes {
		for _, i := range order.Perm(len(examples)) {
			excess := chances(h.sum(rows[i]))
			excess[slices.Index(h.topics, examples[i].topic)]--
			pace := step / math.Sqrt(float64(len(rows[i])))
			for _, row := range rows[i] {
				for t := range row {
					row[t] -= pace * excess[t]
				}
			}
		}
	}
	return h
}

// weigh returns the chance of each topic, given a question's cues and its scores.
func (h habits) weigh(cues []string, scores map[Topic]int) map[Topic]float64 {
	rows := make([][]float64, len(cues))
	for i, cue := range cues {
		rows[i] = h.weights[cue]
	}
	odds := h.sum(rows)
	for t, topic := range h.topics {
		odds[t] += pointOdds * float64(scores[topic])
	}
	chance := map[Topic]float64{}
	for t, share := range chances(odds) {
		chance[h.topics[t]] = share
	}
	return chance
}

// sum is scaled so that length alone does not make a question certain.
func (h habits) sum(rows [][]float64) []float64 {
	total := make([]float64, len(h.topics))
	scale := 1 / math.Sqrt(float64(len(rows)))
	for _, row := range rows {
		for t, weight := range row {
			total[t] += weight * scale
		}
	}
	return total
}

// chances turns log odds into shares of one.
func chances(odds []float64) []float64 {
	shares := make([]float64, len(odds))
	most, total := slices.Max(odds), 0.0
	for t, n := range odds {
		shares[t] = math.Exp(n - most)
		total += shares[t]
	}
	for t := range shares {
		shares[t] /= total
	}
	return shares
}
