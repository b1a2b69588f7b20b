//go:build !linux

package twoway

func scattered[T uint32 | uint64](n int) []T { return make([]T, n) }
