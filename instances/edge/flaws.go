package edge

import (
	"fmt"
	"maps"
	"slices"

	"github.com/edgewise/edgewise/internal/text"
)

// Flaws lists the reasons, found by counting alone, why the puzzle has no solution.
// A puzzle with no flaw may still have none.
func (p *Puzzle) Flaws() []string {
	if p.spec.Rules.Rim != Framed {
		return p.spec.pinFlaws()
	}
	flaws := append(p.spec.rimFlaws(), p.spec.parityFlaws()...)
	if len(flaws) == 0 {
		flaws = p.spec.ringFlaws()
	}
	return append(flaws, p.spec.pinFlaws()...)
}

// A census counts pieces, or cells, by how many of their sides are grey.
type census [5]int

func censusOfPieces(pieces []Piece, grey Colour) (c census) {
	for _, piece := range pieces {
		c[piece.count(grey)]++
	}
	return c
}

func censusOfBoard(rows, cols int) census {
	switch n := rows * cols; {
	case n == 1:
		return census{4: 1}
	case rows == 1 || cols == 1:
		return census{2: n - 2, 3: 2}
	default:
		return census{(rows - 2) * (cols - 2), 2*(rows+cols) - 8, 4}
	}
}

// distance is 2 for each piece that has the wrong number of grey sides.
func (c census) distance(other census) int {
	d := 0
	for greys := range c {
		d += abs(c[greys] - other[greys])
	}
	return d
}

func abs(x int) int { return max(x, -x) }

func (s *Spec) thin() bool { return s.Rows == 1 || s.Cols == 1 }

func (s *Spec) rimFlaws() []string {
	names := [5]string{"inner piece", "edge piece", "corner piece", "end piece", "all-grey piece"}
	if s.thin() {
		names[2] = "middle piece"
	}
	have, need := censusOfPieces(s.Pieces, s.Grey), censusOfBoard(s.Rows, s.Cols)
	for _, greys := range []int{2, 3, 4, 1} {
		if have[greys] != need[greys] {
			return []string{fmt.Sprintf("a %dx%d board needs %s, with %s each, but the set has %d (grey is %d)",
				s.Rows, s.Cols, text.Count(need[greys], names[greys]), text.Count(greys, "grey side"), have[greys], s.Grey)}
		}
	}
	if bent := s.misshapen(); len(bent) > 0 {
		return []string{fmt.Sprintf("the two grey sides of piece %s fit no cell of the board", text.List(bent))}
	}
	if !s.Rules.Fixed {
		return nil
	}
	spare := map[[4]bool]int{}
	for i, piece := range s.Pieces {
		var greys, rim [4]bool
		for side, colour := range piece {
			_, inside := neighbour(s.Rows, s.Cols, i, side)
			greys[side], rim[side] = colour == s.Grey, !inside
		}
		spare[greys]++
		spare[rim]--
	}
	if slices.Max(slices.Collect(maps.Values(spare))) > 0 {
		return []string{"without turning, the grey sides of the pieces do not make a frame"}
	}
	return nil
}

// misshapen lists the pieces whose two grey sides are opposite where they should meet, or the reverse.
func (s *Spec) misshapen() (numbers []int) {
	for i, piece := range s.Pieces {
		across := (piece[North] == s.Grey) == (piece[South] == s.Grey)
		if piece.count(s.Grey) == 2 && across != s.thin() {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// A usage counts the sides of one colour. Walking clockwise round the frame, each rim piece
// shows one side ahead and one behind. mates and matesBehind count the sides that fit the colour.
type usage struct{ total, ahead, mates, matesBehind int }

func (s *Spec) usages() map[Colour]usage {
	usages := map[Colour]usage{}
	for _, piece := range s.Pieces {
		for side, colour := range piece {
			if colour == s.Grey {
				continue
			}
			u := usages[colour]
			u.total++
			if piece[(side+3)&3] == s.Grey {
				u.ahead++
			}
			usages[colour] = u
			mate := usages[s.Rules.Mate(colour)]
			mate.mates++
			if piece[(side+1)&3] == s.Grey {
				mate.matesBehind++
			}
			usages[s.Rules.Mate(colour)] = mate
		}
	}
	return usages
}

func (s *Spec) coloursWhere(wrong func(usage) bool) (colours []Colour) {
	for colour, u := range s.usages() {
		if wrong(u) {
			colours = append(colours, colour)
		}
	}
	slices.Sort(colours)
	return colours
}

func (s *Spec) unpairedColours() []Colour {
	return s.coloursWhere(func(u usage) bool { return u.total != u.mates || !s.Rules.Signed && u.total%2 == 1 })
}

func (s *Spec) parityFlaws() []string {
	switch odd := s.unpairedColours(); {
	case len(odd) == 0:
		return nil
	case s.Rules.Signed:
		return []string{fmt.Sprintf("halves %s do not occur as often as their other halves", text.List(odd))}
	case len(odd) == 1:
		return []string{fmt.Sprintf("colour %d occurs an odd number of times, so one side has no partner", odd[0])}
	default:
		return []string{fmt.Sprintf("colours %s occur an odd number of times, so a side of each has no partner", text.List(odd))}
	}
}

func (s *Spec) ringFlaws() []string {
	uneven := s.coloursWhere(func(u usage) bool { return u.ahead != u.matesBehind })
	if len(uneven) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the frame cannot close: along it, colours %s do not face left as often as right", text.List(uneven))}
}

func (s *Spec) pinFlaws() (flaws []string) {
	lying := func(pin Pin) Piece { return s.Pieces[pin.Piece-1].Turned(pin.Turns) }
	pinAt := make(map[int]Pin, len(s.Pins))
	for _, pin := range s.Pins {
		pinAt[pin.Row*s.Cols+pin.Col] = pin
	}
	for _, pin := range s.Pins {
		cell := pin.Row*s.Cols + pin.Col
		for side, colour := range lying(pin) {
			next, inside := neighbour(s.Rows, s.Cols, cell, side)
			if s.Rules.Rim == Framed && inside == (colour == s.Grey) {
				flaws = append(flaws, fmt.Sprintf("piece %d, as pinned at row %d, column %d, does not fit the rim: its %s side is colour %d and grey is %d",
					pin.Piece, pin.Row, pin.Col, sideNames[side], colour, s.Grey))
				break
			}
			if other, pinned := pinAt[next]; inside && pinned && next > cell && lying(other)[opposite(side)] != s.Rules.Mate(colour) {
				flaws = append(flaws, fmt.Sprintf("the pins of pieces %d and %d clash: colour %d meets colour %d %s of row %d, column %d",
					pin.Piece, other.Piece, colour, lying(other)[opposite(side)], sideNames[side], pin.Row, pin.Col))
			}
		}
	}
	return flaws
}
