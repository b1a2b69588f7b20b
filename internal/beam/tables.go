package beam

import (
	"math"
	"slices"

	"github.com/edgewise/edgewise/instances/edge"
)

// A setting is what the tables of a step depend on, so that like steps share them.
type setting struct {
	site site
	// receivers are the sites that the open sides face.
	receivers [4]site
}

func (g *guide) settingOf(t int) setting {
	st := &g.layout.steps[t]
	if !g.detailed {
		return setting{site: site{shape: st.shape}}
	}
	s := setting{site: st.site}
	for side, r := range st.shape.roles {
		if r == open {
			s.receivers[side] = g.layout.steps[st.receivers[side]].site
		}
	}
	return s
}

type facesKey struct {
	setting setting
	aheadBy [4]uint16
	entered bool
}

// facesFor returns those of step t with their values, in the order of its index.
func (g *guide) facesFor(t int, entered bool) []face {
	st := &g.layout.steps[t]
	key := facesKey{setting: g.settingOf(t), aheadBy: st.aheadBy, entered: entered}
	if g.faces[key] != nil {
		return g.faces[key]
	}
	from := st.shape.exact
	if entered {
		from = st.shape.entered
	}
	gains := g.gainsBySide(t, entered)
	places := g.indexOf(st.shape).faces
	faces := make([]face, len(places))
	for i, place := range places {
		f := &faces[i]
		*f = from[place]
		f.value = -rank(g.worth[f.id.kind()] * nat)
		for side, c := range f.colours {
			f.value += gains[side][c]
			f.ahead += uint16(c) * st.aheadBy[side]
		}
	}
	g.faces[key] = faces
	return faces
}

// gainsBySide returns the exposures that the sides of step t begin and, unless the states have entered it, end.
func (g *guide) gainsBySide(t int, entered bool) *[4][256]rank {
	st := &g.layout.steps[t]
	gains := new([4][256]rank)
	for side, r := range st.shape.roles {
		switch {
		case r == open:
			copy(gains[side][:], g.exposure(st.receivers[side], side^2))
		case r == known && !entered:
			for c, gain := range g.exposure(t, side) {
				gains[side][c] = -gain
			}
		}
	}
	return gains
}

// mostFits is the most candidates that an outlook goes through.
const mostFits = 7

// An outlook is what a child can expect of the next cell, for one key.
type outlook struct {
	// kinds are those that fit it exactly, and then noKind.
	kinds [mostFits + 1]kindBit
	// prospects is added to the child's rank, for selection only, by how many of them it has left.
	prospects [mostFits + 1]int16
}

var noFits = [mostFits + 1]kindBit{noKind, noKind, noKind, noKind, noKind, noKind, noKind, noKind}

// outlooksFor returns those of step t, by key. A prospect is the soft maximum of what the children of a state
// would gain, as far as the survey's means tell. There is always a way on by a mismatch, however poor.
func (g *guide) outlooksFor(t int) []outlook {
	if t == len(g.layout.steps) {
		return g.layout.palette.blankOutlooks()
	}
	s := g.settingOf(t)
	if g.outlooks[s] != nil {
		return g.outlooks[s]
	}
	const trust = 0.9
	p := g.layout.palette
	w := g.weighFaces(t, s.site.demand)
	entering := g.gainsOfEntering(t)
	mismatch := math.Exp(-p.mismatchPrice)
	x := g.indexOf(s.site.shape)
	outlooks := make([]outlook, p.keys())
	for key := range outlooks {
		first, second := key%p.colours, key/p.colours
		o := &outlooks[key]
		o.kinds = noFits
		// unseen is the weight of the ways on that the outlook does not count.
		unseen := mismatch * (w.byColour[0][first] + w.byColour[1][second] + mismatch*w.total)
		var fits int
		var seen, share float64
		for at := x.exact[key].start; at < x.exact[key].end; at++ {
			if fits == mostFits || w.shares[at] == 0 {
				unseen += w.weights[at]
				continue
			}
			o.kinds[fits] = x.candidates[at].kind
			fits++
			seen += w.weights[at]
			share += w.shares[at]
		}
		weight := unseen
		for free := 0; free <= fits; free++ {
			prospect := trust * (entering[0][first] + entering[1][second] + roughLog(weight/w.total)/g.pressure)
			o.prospects[free] = int16(nat * min(max(prospect, -mostProspect), mostProspect))
			weight += seen / share
		}
	}
	g.outlooks[s] = outlooks
	return outlooks
}

// mostProspect is in nats, and fits the 16 bits of a prospect.
const mostProspect = 31

// faceWeights has, for each face of an index, how often a state has it left and how much it would gain.
type faceWeights struct {
	// shares is 0 for a face that misses a pin. A weight is a share times the exponential of the gain.
	shares, weights []float64
	// byColour adds up the weights by the first and by the second colour of the key.
	byColour [2][]float64
	total    float64
}

func (g *guide) weighFaces(t int, demand [4]colour) faceWeights {
	const leastShare = 0.01 // for the kinds that the sample missed
	p := g.layout.palette
	shape := g.layout.steps[t].shape
	faces := g.facesFor(t, true)
	w := faceWeights{
		shares:   make([]float64, len(faces)),
		weights:  g.meanGains(t, true),
		byColour: [2][]float64{make([]float64, p.colours), make([]float64, p.colours)},
		total:    1e-30,
	}
	best := math.Inf(-1)
	for i := range faces {
		w.weights[i] -= p.mismatchPrice * float64(faces[i].misses(demand))
		best = max(best, w.weights[i])
	}
	for i := range faces {
		f := &faces[i]
		share := g.share[f.id.kind()] + leastShare
		w.weights[i] = share * math.Exp(g.pressure*(w.weights[i]-best))
		if f.misses(demand) == 0 {
			w.shares[i] = share
		}
		w.byColour[0][shape.keyColour(f, 0)] += w.weights[i]
		w.byColour[1][shape.keyColour(f, 1)] += w.weights[i]
		w.total += w.weights[i]
	}
	return w
}

// meanGains returns, for each face of step t, the nats that it adds to the rank of the average state.
func (g *guide) meanGains(t int, entered bool) []float64 {
	p := g.layout.palette
	shape := g.layout.steps[t].shape
	var bySide [4][256]float64
	for side, of := range shape.classes {
		inward := of == inner && shape.classes[side^2] == rim && p.set.Rules.Rim == edge.Framed
		for c := 1; of != rim && c <= len(p.numbers[of]); c++ {
			bySide[side][c] = g.meanGainOfSide(p.tally(of, colour(c)), shape.roles[side], inward, entered)
		}
	}
	faces := g.facesFor(t, entered)
	gains := make([]float64, len(faces))
	for i := range faces {
		gains[i] = toNats(faces[i].value)
		for side, c := range faces[i].colours {
			gains[i] += bySide[side][c]
		}
	}
	return gains
}

// meanGainOfSide follows [Layout.newFace]. The inward side of a frame piece waits from the start.
func (g *guide) meanGainOfSide(tally int, r role, inward, entered bool) float64 {
	switch {
	case r == open && inward:
		return 0
	case r == open:
		return g.perOpened[tally]
	}
	gain := -g.perLoose[tally]
	if inward {
		gain = -g.perWaiting[tally]
	}
	if !entered {
		gain -= g.perWaiting[tally]
	}
	return gain
}

// hopesFor returns the mean gain of each exact candidate of step t. While exact fits abound, that picks the
// children as well as their own ranks and outlooks would, for far less work.
func (g *guide) hopesFor(t int) []rank {
	s := g.settingOf(t)
	if g.hopes[s] == nil {
		gains := g.meanGains(t, false)
		hopes := make([]rank, len(gains), len(gains)+lanes)
		for i, gain := range gains {
			hopes[i] = rank(gain * nat)
		}
		g.hopes[s] = hopes
	}
	return g.hopes[s]
}

// refreshHopes takes a new sample. Mean gains go stale within a few steps, long before the other tables do.
func (g *guide) refreshHopes(states *generation) {
	g.takeSample(states)
	clear(g.hopes)
}

// blankOutlooks add nothing to any rank.
func (p *palette) blankOutlooks() []outlook {
	if p.blank == nil {
		p.blank = slices.Repeat([]outlook{{kinds: noFits}}, p.keys())
	}
	return p.blank
}

// gainsOfEntering returns, by the first and by the second colour of the key, the mean nats that settling it adds.
func (g *guide) gainsOfEntering(t int) (gains [2][]float64) {
	p := g.layout.palette
	shape := g.layout.steps[t].shape
	for which, side := range shape.keySides {
		gains[which] = make([]float64, p.colours)
		if side == noSide {
			continue
		}
		of := shape.classes[side]
		exposure := g.exposure(t, side)
		for c := 1; c <= len(p.numbers[of]); c++ {
			gains[which][c] = -g.perWaiting[p.tally(of, colour(c))] - toNats(exposure[c])
		}
	}
	return gains
}

// roughLog is the natural logarithm to within 0.004. It fits a parabola to each doubling.
func roughLog(x float64) float64 {
	const mantissaBits = 52
	raw := math.Float64bits(x)
	exponent := float64(int(raw>>mantissaBits) - 1023)
	mantissa := float64(raw&(1<<mantissaBits-1)) / (1 << mantissaBits)
	return math.Ln2 * (exponent + mantissa + 0.3466*mantissa*(1-mantissa))
}
