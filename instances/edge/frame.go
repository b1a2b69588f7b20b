package edge

// Finding the frame of a set of pieces, and telling it from one that an unframed set shows by chance.
//
// The test is a likelihood ratio, in bits: how much shorter the pieces are to write down as a framed
// set with some mistyped sides than as sides drawn at random. Random sides reach b bits about once
// in 2^b sets at most.

import (
	"cmp"
	"github.com/edgewise/edgewise/internal/logspace"
	"math"
	"slices"
)

const (
	// A frame with clearEvidence is beyond doubt, and one with less than weakEvidence is taken for chance.
	clearEvidence = 12
	weakEvidence  = 4
	// unusualOrderBits is charged to an edge order that is not the dialect's own.
	unusualOrderBits = 3
)

// A frame is one way to read the pieces as a framed set.
type frame struct {
	choice choice
	// strays counts the pieces with the wrong number of grey sides, and unpaired the colours with a side left over.
	strays, unpaired int
	flawless         bool
	// conventional means that grey is 0 and the edge order is the dialect's.
	conventional bool
	evidence     float64
}

// frames lists the likeliest frames, the best first. There is at least one.
func (l *listing) frames() []frame {
	var frames []frame
	for _, near := range l.nearestGreys() {
		for _, oriented := range l.orientations(near.choice.size) {
			for _, order := range l.orders() {
				f := near
				f.choice.size = oriented
				f.choice.order = order
				frames = append(frames, l.weigh(f))
			}
		}
	}
	slices.SortStableFunc(frames, func(a, b frame) int {
		if l.rank(a) != l.rank(b) {
			return l.rank(b) - l.rank(a)
		}
		return cmp.Compare(b.evidence, a.evidence)
	})
	return frames
}

// rank puts flawless frames first, and among them those in the order that the dialect prescribes.
func (l *listing) rank(f frame) int {
	switch {
	case !f.flawless:
		return 0
	case f.choice.order != l.order || l.dialect.anyOrder:
		return 1
	}
	return 2
}

// nearestGreys returns colour 0 and the few colours that leave the fewest strays, each with its best size.
func (l *listing) nearestGreys() []frame {
	const most, moreStrays = 4, 2
	colours := coloursOf(l.spec.Pieces)
	if l.known.grey {
		colours = []Colour{l.spec.Grey}
	}
	sizes := rectangles(len(l.spec.Pieces))
	if l.sized() {
		sizes = []size{{rows: l.spec.Rows, cols: l.spec.Cols}}
	}
	byStrays := func(a, b frame) int { return a.strays - b.strays }
	var nearest []frame
	for _, grey := range colours {
		have := censusOfPieces(l.spec.Pieces, grey)
		var frames []frame
		for _, s := range sizes {
			strays := have.strays(censusOfBoard(s.rows, s.cols))
			frames = append(frames, frame{choice: choice{size: s, rim: Framed, grey: grey}, strays: strays})
		}
		nearest = append(nearest, slices.MinFunc(frames, byStrays))
	}
	slices.SortStableFunc(nearest, byStrays)
	var kept []frame
	for i, f := range nearest {
		if f.choice.grey == 0 || i < most && f.strays <= nearest[0].strays+moreStrays {
			kept = append(kept, f)
		}
	}
	return kept
}

// weigh fills in the rest of a frame that has its choice and its strays.
func (l *listing) weigh(f frame) frame {
	spec := l.specOf(f.choice)
	u := spec.usages()
	f.unpaired = len(u.unpaired())
	f.flawless = len(spec.frameFlaws(u)) == 0
	usualOrder := f.choice.order == l.order || l.isBarePuz(f.choice)
	f.conventional = usualOrder && f.choice.grey == 0

	colours := len(u.of) + 1
	typoBits := math.Log2(float64(4 * len(spec.Pieces) * max(1, colours-1)))
	f.evidence = spec.randomBits(u) - spec.framedBits(u) - float64(spec.fewestTypos(u))*typoBits
	if f.choice.grey != 0 {
		f.evidence -= math.Log2(float64(2 * colours))
	}
	if !usualOrder {
		f.evidence -= unusualOrderBits
	}
	// A set that has lost many pieces is far from any whole frame, but is not an unframed puzzle.
	if f.choice.grey == 0 && u.frameHasOwnColours() {
		f.evidence = max(f.evidence, weakEvidence)
	}
	return f
}

// fewestTypos is a lower bound on the sides that must be mended to make the frame flawless.
func (s *Spec) fewestTypos(u usages) int {
	// One mistyped side leaves at most two colours unpaired, or four signed halves.
	perTypo := 2
	if s.Rules.Signed {
		perTypo = 4
	}
	forPairs := (len(u.unpaired()) + perTypo - 1) / perTypo
	forGreys := censusOfPieces(s.Pieces, s.Grey).wrongSides(censusOfBoard(s.Rows, s.Cols))
	// A misshapen piece loses a grey side and gains one, unless that also mends the numbers of pieces.
	forShapes := 2*len(s.misshapen()) - forGreys
	return max(forPairs, forGreys, forShapes, u.unmetAhead())
}

// randomBits is the length of the pieces as sides that have nothing to do with each other.
func (s *Spec) randomBits(u usages) float64 {
	counts := u.counts(func(own *usage) int { return own.total })
	greys := 4*len(s.Pieces) - sum(counts)
	return sequenceBits(append(counts, greys))
}

// framedBits is the length of the pieces as a framed set: which sides are grey, the sides that face
// ahead, the same colours in another order facing behind, and the inner sides, which come in pairs.
func (s *Spec) framedBits(u usages) float64 {
	cells := censusOfBoard(s.Rows, s.Cols)
	greys := orderingBits(cells[:]) + s.turnBits(cells)
	ahead := sequenceBits(u.counts(func(own *usage) int { return own.ahead }))
	behind := orderingBits(u.counts(func(own *usage) int { return own.behind }))
	inner := sequenceBits(u.counts(func(own *usage) int { return own.inner }))
	innerColours := len(u.where(func(own, _ *usage) bool { return own.inner > 0 }))
	return greys + ahead + behind + inner - float64(max(0, innerColours-1))
}

// turnBits is the length of the turns of the rim pieces. Many files whose grey is 0 list
// them all the same way round.
func (s *Spec) turnBits(cells census) float64 {
	const bitsPerTurn = 2
	var seen [1 << 4]bool // by the set of grey sides
	var ways census
	for _, piece := range s.Pieces {
		if sides := piece.sidesOf(s.Grey); !seen[sides] {
			seen[sides] = true
			ways[piece.count(s.Grey)]++
		}
	}
	have := censusOfPieces(s.Pieces, s.Grey)
	turns := 0
	for _, greys := range []int{edgePiece, cornerPiece, endPiece} {
		if s.Grey == 0 && ways[greys] == 1 && have[greys] == cells[greys] {
			turns++
		} else {
			turns += cells[greys]
		}
	}
	return float64(bitsPerTurn * turns)
}

// frameHasOwnColours reports whether the sides beside grey have colours that other sides hardly use.
func (u usages) frameHasOwnColours() bool {
	const fewestSides, sidesPerShared = 12, 8
	beside, shared := 0, 0
	for _, own := range u.of {
		beside += own.total - own.inner
		shared += min(own.total-own.inner, own.inner)
	}
	inner := sum(u.counts(func(own *usage) int { return own.inner }))
	return min(beside, inner) >= fewestSides && shared*sidesPerShared <= beside
}

// counts returns a count for each colour, sorted so that sums over them round the same way every time.
func (u usages) counts(count func(*usage) int) []int {
	var counts []int
	for _, own := range u.of {
		counts = append(counts, count(own))
	}
	slices.Sort(counts)
	return counts
}

// orderingBits is the length of a sequence whose symbols are known to occur so many times each.
func orderingBits(counts []int) float64 {
	ln := logspace.Factorial(sum(counts))
	for _, count := range counts {
		ln -= logspace.Factorial(count)
	}
	return ln / math.Ln2
}

// sequenceBits is the length of a sequence whose counts have to be written down too.
func sequenceBits(counts []int) float64 {
	if len(counts) == 0 {
		return 0
	}
	return orderingBits([]int{sum(counts), len(counts) - 1}) + orderingBits(counts)
}

func sum(counts []int) int {
	total := 0
	for _, count := range counts {
		total += count
	}
	return total
}
