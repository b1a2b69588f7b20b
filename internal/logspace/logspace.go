// Package logspace reckons with numbers that are too large for a float, by their natural logarithms.
package logspace

import "math"

// Sum returns the logarithm of a sum, given those of its terms.
func Sum(a, b float64) float64 { return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b))) }

// Factorial returns the logarithm of n factorial.
func Factorial[Number int | float64](n Number) float64 {
	log, _ := math.Lgamma(float64(n + 1))
	return log
}
