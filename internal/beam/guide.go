package beam

import (
	"math"
	"math/bits"
)

// A guide is what a survey of one generation says of the next few steps. It ranks states, and makes the
// tables with which a kernel ranks their children.
type guide struct {
	layout   *Layout
	pairings *pairings
	// pressure is how many times a nat of rank outweighs a nat of choice. Where exact fits abound, the beam
	// keeps only the few children that gain most, so that having many is worth little.
	pressure float64
	// detailed means that the beam is wide enough to pay for tables that know the pins and the rim ahead.
	detailed bool

	// alive has the bit of each kind that some state has left, and share is how many in a sample have.
	alive generation
	share []float64
	// worth is, by kind, the nats that a state has for a piece that it has left.
	worth []float64
	// These are by tally: the mean gain in nats from one more loose side, or one more that waits.
	perLoose, perWaiting []float64
	// perOpened is the mean gain when a loose side is laid, and waits.
	perOpened []float64
	// exposed is by tally too. See [guide.exposure].
	exposed []float64

	indexes   map[*shape]*index
	exposures map[siteSide][]rank
	dominoes  map[dominoSetting][]rank
	faces     map[facesKey][]face
	hopes     map[setting][]rank
	outlooks  map[setting][]outlook
}

// survey returns a guide from step t on, for a beam of some width.
func (b *Beam) survey(states *generation, t, width int) *guide {
	l := b.plan.Layout
	g := &guide{
		layout:    l,
		pairings:  b.tableFor(len(l.steps) - t),
		pressure:  l.pressure(t),
		detailed:  8*width >= b.tableCost(t),
		indexes:   map[*shape]*index{},
		exposures: map[siteSide][]rank{},
		dominoes:  map[dominoSetting][]rank{},
		faces:     map[facesKey][]face{},
		hopes:     map[setting][]rank{},
		outlooks:  map[setting][]outlook{},
	}
	g.takeCensus(states)
	g.takeSample(states)
	g.worth = make([]float64, len(b.set.Kinds))
	for kind, worth := range b.plan.Worth {
		g.worth[kind] = float64(worth) * l.weightOfWorth(t)
	}
	g.valueExposedSides()
	return g
}

// tableCost is about how many entries the tables of step t have.
func (b *Beam) tableCost(t int) int { return 4*(len(b.plan.Layout.steps)-t) + b.palette.keys() }

// pressure falls in a line as the surplus of exact fits runs out.
func (l *Layout) pressure(t int) float64 {
	const (
		least       = 1.1
		most        = 6.5
		longestFall = 0.69 // of all steps
	)
	return least + (most-least)*ramp(l.filled(l.surplus-t), 0, longestFall)
}

// weightOfWorth fades as the pieces that are left come to speak for themselves.
// It never reaches 0, so that the noise in a worth goes on breaking ties.
func (l *Layout) weightOfWorth(t int) float64 {
	const faint = 0.1
	return max(faint, 1-ramp(l.filled(t), 0.38, 0.69))
}

func (g *guide) takeCensus(states *generation) {
	f := g.layout.format
	g.alive.reset(sizeUpTo(f.stocks))
	g.alive.reserve(1)
	alive := g.alive.at(0).longs(freeAt, f.stocks)
	for i := range states.n {
		for word, free := range states.at(i).longs(freeAt, f.stocks)[:len(alive)] {
			alive[word] |= free
		}
	}
}

func (g *guide) takeSample(states *generation) {
	const largestSample = 32
	f := g.layout.format
	n := min(states.n, largestSample)
	weight := 1 / float64(n)
	g.share = make([]float64, len(g.layout.stockAt))
	g.perLoose = make([]float64, len(g.layout.palette.startTallies))
	g.perWaiting = make([]float64, len(g.perLoose))
	g.perOpened = make([]float64, len(g.perLoose))
	for i := range n {
		s := states.at(i * states.n / n)
		for word := range (f.stocks - freeAt) / 4 {
			for free := *s.freeWord(uint16(word)); free != 0; free &= free - 1 {
				g.share[32*word+bits.TrailingZeros32(free)] += weight
			}
		}
		for c, tally := range s.words(f.tallies, f.talliesEnd) {
			if tally%waiting == 0 {
				tally += loose
			}
			g.perLoose[c] += weight * toNats(g.pairings[tally]-g.pairings[tally-loose])
			g.perWaiting[c] += weight * toNats(g.pairings[tally+waiting]-g.pairings[tally])
			g.perOpened[c] += weight * toNats(g.pairings[tally-loose+waiting]-g.pairings[tally])
		}
	}
}

// valueExposedSides favours laying a side whose partner the beam wants to be rid of. Under pressure, a state
// gains less by having many pieces for a side than by having to use one of a rare colour or of low worth.
func (g *guide) valueExposedSides() {
	const (
		rarityWeight = 1.4
		worthWeight  = 0.75
	)
	sides := make([]float64, len(g.perLoose))
	worth := make([]float64, len(g.perLoose))
	for kind, tallies := range g.layout.palette.looseTallies {
		for _, c := range tallies {
			sides[c] += g.share[kind]
			worth[c] += g.share[kind] * g.worth[kind]
		}
	}
	g.exposed = make([]float64, len(sides))
	for c := range g.exposed {
		meanWorth := worth[c] / (sides[c] + 0.5)
		g.exposed[c] = -rarityWeight*(1-1/g.pressure)*g.perLoose[c] - worthWeight*meanWorth
	}
}

// A siteSide is a known side of a site. A guide that is not detailed tells only its class.
type siteSide struct {
	site site
	side int
	of   class
}

// exposure returns, by colour, what a state gains while a side waits for step t, beyond its pairings.
// Those take any loose side for a partner, but a cell on the rim or beside a pin can use only some.
func (g *guide) exposure(t, side int) []rank {
	st := &g.layout.steps[t]
	at := siteSide{of: st.shape.classes[side]}
	if g.detailed {
		at.site = st.site
		at.side = side
	}
	if g.exposures[at] != nil {
		return g.exposures[at]
	}
	p := g.layout.palette
	gains := make([]rank, p.colours)
	odds := g.oddsOfPartner(at)
	for c := 1; c <= len(p.numbers[at.of]); c++ {
		gains[c] = toRank(g.exposed[p.tally(at.of, colour(c))] + math.Log(odds[c])/g.pressure)
	}
	g.exposures[at] = gains
	return gains
}

// oddsOfPartner returns, by colour, the faces that a site has for a side, over those that the pairings expect.
func (g *guide) oddsOfPartner(at siteSide) []float64 {
	const (
		smoothing = 0.3
		floor     = 0.07 // a mismatch is always a way out
	)
	p := g.layout.palette
	found := make([]float64, p.colours)
	expected := make([]float64, p.colours)
	var allFound, allExpected float64
	for c := 1; c <= len(p.numbers[at.of]); c++ {
		tally := p.tally(at.of, colour(c))
		expected[c] = math.Exp(g.perLoose[tally] + g.perWaiting[tally])
		allExpected += expected[c]
	}
	if at.site.shape != nil {
		for i := range at.site.shape.exact {
			f := &at.site.shape.exact[i]
			weight := g.shareOf(f, at.site.demand)
			found[f.colours[at.side]] += weight
			allFound += weight
		}
	}
	odds := make([]float64, p.colours)
	for c := range odds {
		odds[c] = 1
		if allFound > 0 {
			ratio := (found[c]*allExpected/allFound + smoothing) / (expected[c] + smoothing)
			odds[c] = (ratio + floor) / (1 + floor)
		}
	}
	return odds
}

// shareOf returns that of the states which have a face left. One that misses a pin counts for little.
func (g *guide) shareOf(f *face, demand [4]colour) float64 {
	const missedPin = 0.02
	share := g.share[f.id.kind()]
	for range f.misses(demand) {
		share *= missedPin
	}
	return share
}

func (g *guide) indexOf(s *shape) *index {
	if g.indexes[s] == nil {
		g.indexes[s] = newIndex(g.layout.palette, s, g.alive.at(0))
	}
	return g.indexes[s]
}
