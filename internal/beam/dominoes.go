package beam

import "math"

// A domino is two neighbouring cells that are both empty while the cells along one side of them are filled.
// Some pairs of colours on that side have more pairs of pieces to meet them than others.
type domino struct {
	// first and second are the steps of its cells, and from the step that lays the later of the two sides.
	first, second, from int
	// side is the one along which it is met, and join the side of the first cell that touches the second.
	side, join int
	// key finds the two colours in a state.
	key wiring
}

// findDominoes gives each step at most one domino to begin and one to end.
func (l *Layout) findDominoes() {
	const shortestWait = 6 // a search soon finds out the others for itself
	set := l.palette.set
	for first := range l.steps {
		st := &l.steps[first]
		for join, second := range st.receivers {
			for _, side := range [2]int{(join + 1) % 4, (join + 3) % 4} {
				if st.shape.roles[join] != open || st.reads[side] == 0 || l.steps[second].reads[side] == 0 {
					continue
				}
				other := &l.steps[second]
				from := max(l.stepAt[set.Neighbour(st.cell, side)], l.stepAt[set.Neighbour(other.cell, side)])
				if first-from < shortestWait || st.ends != nil || l.steps[from].begins != nil {
					continue
				}
				key := wiring{at: [2]uint32{st.reads[side], other.reads[side]}, by: [2]uint32{1, uint32(l.palette.colours)}}
				st.ends = &domino{first: first, second: second, from: from, side: side, join: join, key: key}
				l.steps[from].begins = st.ends
			}
		}
	}
}

// A dominoSetting is what a domino's gains depend on.
type dominoSetting struct {
	first, second site
	side, join    int
}

// dominoGains returns, by key, what a state gains while it has a domino. That is the pairs of faces that fit, over
// what each of its colours alone would lead one to expect. The domino may be nil.
func (g *guide) dominoGains(d *domino) []rank {
	const (
		smoothing = 1e-4
		floor     = 0.07 // a mismatch is always a way out
	)
	p := g.layout.palette
	if d == nil || !g.detailed {
		return p.noGains
	}
	steps := g.layout.steps
	at := dominoSetting{first: steps[d.first].site, second: steps[d.second].site, side: d.side, join: d.join}
	if g.dominoes[at] != nil {
		return g.dominoes[at]
	}
	fits := g.countDominoes(at)
	byFirst := make([]float64, p.colours)
	bySecond := make([]float64, p.colours)
	total := 1e-30
	for key, n := range fits {
		byFirst[key%p.colours] += n
		bySecond[key/p.colours] += n
		total += n
	}
	gains := make([]rank, len(fits))
	for key, n := range fits {
		expected := byFirst[key%p.colours] * bySecond[key/p.colours] / total
		odds := (n + smoothing*total) / (expected + smoothing*total)
		gains[key] = rank(nat * roughLog((odds+floor)/(1+floor)) / g.pressure)
	}
	g.dominoes[at] = gains
	return gains
}

// countDominoes returns, by key, the pairs of faces that the average state has for a domino.
// A rare colour between the two counts for more, as it does in a rank.
func (g *guide) countDominoes(at dominoSetting) []float64 {
	p := g.layout.palette
	first := g.countCorners(at.first, at.side, at.join)
	second := g.countCorners(at.second, at.side, at.join^2)
	of := at.first.shape.classes[at.join]
	fits := make([]float64, p.keys())
	for between := 1; between <= len(p.numbers[of]); between++ {
		tally := p.tally(of, colour(between))
		rarity := math.Exp(-g.perLoose[tally] - g.perWaiting[tally])
		firsts := first[between*p.colours:][:p.colours]
		for c, n := range second[between*p.colours:][:p.colours] {
			row := fits[c*p.colours:][:p.colours]
			for a, m := range firsts {
				row[a] += rarity * n * m
			}
		}
	}
	return fits
}

// countCorners returns the faces that the average state has for a site, by the key of two of their sides.
func (g *guide) countCorners(at site, first, second int) []float64 {
	p := g.layout.palette
	counts := make([]float64, p.keys())
	for _, place := range g.indexOf(at.shape).faces {
		f := &at.shape.exact[place]
		counts[int(f.colours[first])+int(f.colours[second])*p.colours] += g.shareOf(f, at.demand)
	}
	return counts
}

// keyGainsOf takes a domino that may be nil.
func (g *guide) keyGainsOf(d *domino) keyGains {
	k := keyGains{gains: g.dominoGains(d)}
	if d != nil {
		k.key = d.key
	}
	return k
}
