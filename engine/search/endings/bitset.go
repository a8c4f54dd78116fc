package endings

import (
	"iter"
	"math/bits"
)

type bitSet []uint64

func newBitSet(size int) bitSet { return make(bitSet, size/64+1) }

func (s bitSet) add(i int) { s[i>>6] |= 1 << (i & 63) }

func (s bitSet) has(i int) bool { return s[i>>6]&(1<<(i&63)) != 0 }

func (s bitSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
