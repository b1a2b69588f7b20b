package beam

import "math"

// countSurplus goes by the inner cells: each has so many faces left for every pair of colours.
func (l *Layout) countSurplus() int {
	const leastFits = 0.82 // under 1, since a good opening leaves fewer colours than there were
	pairs := math.Pow(float64(len(l.palette.numbers[inner])), 2)
	faces := 0
	for _, st := range l.steps {
		faces = max(faces, len(st.shape.exact))
	}
	shareLeft := leastFits * pairs / float64(max(1, faces))
	return int(float64(len(l.steps)) * max(0, 1-shareLeft))
}

func (l *Layout) hasSurplus(t int) bool { return t < l.surplus }

// shareEffort widens the beam before a step that few states will get past, such as one beside a pin, and narrows
// it after. So the width follows the number of boards that fit so far, but for that number's trend over a row.
// The last steps get more, since they make most of the mismatches and a rank foresees those least well.
func (l *Layout) shareEffort() {
	const (
		mostEffort = 3
		lastEffort = 2.2
	)
	growth := l.logGrowth()
	set := l.palette.set
	reach := max(1, min(set.Rows, set.Cols)/2)
	total := 0.0
	for t := range l.steps {
		near := min(reach, t, len(l.steps)-1-t)
		trend := 0.0
		for _, g := range growth[t-near : t+near+1] {
			trend += g / float64(2*near+1)
		}
		effort := min(max(math.Exp(growth[t]-trend), 1.0/mostEffort), mostEffort)
		l.steps[t].effort = effort * (1 + (lastEffort-1)*l.lateness(t))
		total += l.steps[t].effort
	}
	work := 0.0
	for t := len(l.steps) - 1; t >= 0; t-- {
		st := &l.steps[t]
		st.effort *= float64(len(l.steps)) / total
		work += st.effort * l.cost(t)
		st.workLeft = work
	}
}

// lateness rises from 0 to 1 as the last eighth of the steps begins.
func (l *Layout) lateness(t int) float64 { return ramp(l.filled(t), 0.84, 0.89) }

// cost returns about how long a state of step t takes to make, where one with a surplus of fits takes 1.
func (l *Layout) cost(t int) float64 {
	if l.hasSurplus(t) {
		return 1
	}
	return 1.7 + 0.8*l.lateness(t)
}

// logGrowth returns, by step, the logarithm of how many boards fit so far and have a fit for the next cell too.
func (l *Layout) logGrowth() []float64 {
	const (
		coloursInPlay = 0.9 // the share that a good opening leaves
		byMismatch    = 0.1
	)
	fits := make([]float64, len(l.steps))
	for t, st := range l.steps {
		fits[t] = float64(len(st.shape.exact)) * (1 - l.filled(t))
		for _, side := range st.shape.knownSides {
			fits[t] /= coloursInPlay * float64(len(l.palette.numbers[st.shape.classes[side]]))
		}
		fits[t] += byMismatch
	}
	growth := make([]float64, len(l.steps))
	sum := 0.0
	for t := range growth {
		sum += math.Log(fits[t])
		growth[t] = sum
		if t+1 < len(fits) && !l.hasSurplus(t) {
			growth[t] += math.Log(1 - math.Exp(-fits[t+1]))
		}
	}
	return growth
}
