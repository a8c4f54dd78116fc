package net

// signs starts each unit's sum halfway up its 16 bits, so that the top bit says that it is not negative.
const signs = 0x8000_8000_8000_8000

// forwardPortable adds up the rows that begin at starts, sets negative units to zero, and
// returns their sum, weighted by outputs. The number of units is a multiple of 16.
func forwardPortable(rows []uint64, starts []uint32, outputs []int16) (sum int32) {
	for word := range uint32(len(outputs) / 16) {
		// Four words stay in registers.
		var a, b, c, d uint64 = signs, signs, signs, signs
		for _, start := range starts {
			w := (*[4]uint64)(rows[start+4*word:])
			a, b, c, d = a+w[0], b+w[1], c+w[2], d+w[3]
		}
		out := outputs[16*word:][:16]
		sum += weigh(a, out) + weigh(b, out[4:]) + weigh(c, out[8:]) + weigh(d, out[12:])
	}
	return sum
}

func weigh(units uint64, outputs []int16) int32 {
	top, w := units&signs, (*[4]int16)(outputs)
	units &= top - top>>15
	return int32(uint16(units))*int32(w[0]) + int32(uint16(units>>16))*int32(w[1]) +
		int32(uint16(units>>32))*int32(w[2]) + int32(units>>48)*int32(w[3])
}
