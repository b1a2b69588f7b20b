package search

import "time"

// A Strategy is a way to search. The empty Strategy is [Auto].
type Strategy string

// The strategies. Auto is the hybrid, which runs the other three in stages.
const (
	Auto      Strategy = "auto"
	SAT       Strategy = "sat"
	Backtrack Strategy = "backtrack"
	GA        Strategy = "ga"
)

// A Stage is one strategy's turn at a puzzle. A search runs its stages until one settles the puzzle.
type Stage struct {
	Strategy Strategy `json:"strategy"`
	// Share is its part of the budget that is left when it begins, from 0 to 1.
	Share float64 `json:"share"`
	// Limit caps that part, unless it is 0.
	Limit time.Duration `json:"limit_ns,omitempty"`
	// Alongside means that it takes one thread, and runs at the same time as the next stage if there are more.
	Alongside bool `json:"alongside,omitempty"`
	// Repairs means that a GA which has all the budget that is left hands its best board to an exact repair.
	Repairs bool `json:"repairs,omitempty"`
	// Why completes "It ran ...".
	Why string `json:"why"`
}
