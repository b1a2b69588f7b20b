package units

import (
	"fmt"
)

// A Shard is every Nth unit, from unit K-1. The zero Shard is all of them.
type Shard struct {
	K int `json:"k"`
	N int `json:"n"`
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.K, s.N) }

// Valid reports whether s is the zero Shard or has K from 1 to N.
func (s Shard) Valid() bool { return s == Shard{} || 1 <= s.K && s.K <= s.N }

// Has reports whether a unit is in the shard.
func (s Shard) Has(unit int) bool { return s.N <= 1 || unit%s.N == s.K-1 }

// Gaps returns, in order, what gathered parts leave of a shard of so many units.
func (s Shard) Gaps(units int, done []Part) []Span {
	var gaps []Span
	for _, open := range s.spans(units) {
		for len(done) > 0 && done[0].From.Before(open.To) {
			part := done[0]
			done = done[1:]
			if open.From.Before(part.From) {
				gaps = append(gaps, Span{From: open.From, To: part.From})
			}
			if open.From.Before(part.To) {
				open.From = part.To
			}
		}
		if !open.Empty() {
			gaps = append(gaps, open)
		}
	}
	return gaps
}

// spans returns the whole of a shard of so many units.
func (s Shard) spans(units int) []Span {
	if s.N <= 1 {
		return []Span{Range(0, units)}
	}
	var spans []Span
	step := min(s.N, units) // a huge N may not overflow
	for unit := max(0, s.K-1); unit < units; unit += step {
		spans = append(spans, Range(unit, unit+1))
	}
	return spans
}
