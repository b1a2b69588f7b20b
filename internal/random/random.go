// Package random derives independent, portable random streams from one seed.
package random

import "math/rand/v2"

// New returns stream number stream of seed. It is the same on every platform.
func New(seed, stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(mix(seed), mix(mix(seed)+stream)))
}

// Shuffle puts s in a random order.
func Shuffle[T any](rng *rand.Rand, s []T) {
	rng.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

// mix is SplitMix64's output function, which keeps neighbouring seeds unrelated.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
