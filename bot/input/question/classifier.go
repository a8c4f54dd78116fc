package question

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"mancalabot/bot/input/pattern"
	"mancalabot/render"
)

const (
	epochs, learningRate = 15, 2
	// dropout is the share of an example's features that each step leaves out, so that
	// no answer hangs on one word.
	dropout = 0.4
)

// unknownWord is the feature of a word that is not in the vocabulary, which suggests
// another subject.
const unknownWord = "?"

const (
	// stemLength is how many bytes of a word stand for its stem.
	stemLength = 4
	// A word gives its first maxRuns runs of runLength bytes.
	runLength, maxRuns = 4, 12
)

// classifier is a logistic regression: each feature has a weight for each topic.
type classifier struct {
	topics  []render.Topic
	weights map[string][]float64
}

// trainedClassifier trains on the embedded examples when it is first called.
var trainedClassifier = sync.OnceValue(func() classifier {
	examples, err := readExamples(files, "examples/*.tsv")
	if err != nil {
		panic(err)
	}
	return train(loadedVocabulary(), examples)
})

// train fits the weights to the examples by logistic regression.
func train(v *vocabulary, examples []example) classifier {
	c := classifier{topics: labels(), weights: map[string][]float64{}}
	rows := make([][][]float64, len(examples))
	for i, e := range examples {
		for _, feature := range v.features(v.parseWords(e.text)) {
			if c.weights[feature] == nil {
				c.weights[feature] = make([]float64, len(c.topics))
			}
			rows[i] = append(rows[i], c.weights[feature])
		}
	}
	// The seed is fixed, so a question always gets the same answer.
	order := rand.New(rand.NewPCG(1, 1))
	var kept [][]float64
	for range epochs {
		for _, i := range order.Perm(len(examples)) {
			kept = slices.DeleteFunc(append(kept[:0], rows[i]...), func([]float64) bool { return order.Float64() < dropout })
			if len(kept) == 0 {
				continue
			}
			gradient := softmax(c.sum(kept))
			gradient[slices.Index(c.topics, examples[i].topic)]--
			rate := learningRate / math.Sqrt(float64(len(kept)))
			for _, row := range kept {
				for t := range row {
					row[t] -= rate * gradient[t]
				}
			}
		}
	}
	return c
}

// predict returns the probability of each topic, given a question's features and its
// vocabulary scores.
func (c classifier) predict(features []string, scores map[render.Topic]int) map[render.Topic]float64 {
	rows := make([][]float64, len(features))
	for i, feature := range features {
		rows[i] = c.weights[feature]
	}
	odds := c.sum(rows)
	for t, topic := range c.topics {
		score := max(scores[topic], scores[topic.Usual()])
		if topic == offTopic {
			score = offTopicScore
		}
		odds[t] += pointOdds * float64(score)
	}
	chance := map[render.Topic]float64{}
	for t, share := range softmax(odds) {
		chance[c.topics[t]] = share
	}
	return chance
}

// sum is scaled so that length alone does not make a question certain.
func (c classifier) sum(rows [][]float64) []float64 {
	total := make([]float64, len(c.topics))
	scale := 1 / math.Sqrt(float64(len(rows)))
	for _, row := range rows {
		for t, weight := range row {
			total[t] += weight * scale
		}
	}
	return total
}

// softmax turns log odds into probabilities.
func softmax(odds []float64) []float64 {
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

// features returns a question's words, their stems, pairs of stems, and runs of
// letters, which survive typos and suffixes.
func (v *vocabulary) features(words []pattern.Word) []string {
	var features, stems []string
	for _, w := range words {
		stem := v.stem(w)
		features = append(features, "="+w.Text, "*"+stem)
		for _, before := range stems[max(0, len(stems)-maxGap-1):] {
			features = append(features, before+" "+stem)
		}
		stems = append(stems, stem)
		if len(w.Forms) == 0 {
			features = append(features, unknownWord)
		}
		padded := "<" + w.Text + ">"
		for i := range min(len(padded)-runLength+1, maxRuns) {
			features = append(features, padded[i:i+runLength])
		}
	}
	return features
}

// stem returns the name of w's group of synonyms, or else its first letters.
func (v *vocabulary) stem(w pattern.Word) string {
	for _, f := range w.Forms {
		if name, ok := v.synonyms[f]; ok {
			return name
		}
	}
	if len(w.Forms) == 0 {
		return w.Text[:min(len(w.Text), stemLength+1)]
	}
	letters, _ := w.Forms[0].Letters()
	return letters[:min(len(letters), stemLength)]
}
