package beam

import "slices"

// A ranker moves the ranks of the states that are about to take some step from one guide to the next.
// A child's rank comes from its parent's, so it would keep what the earlier guide thought.
type ranker struct {
	earlier, later *pairings
	format         format
	slots          []slotGains
	dominoes       []keyGains
}

// slotGains is, by colour, how much the exposure of the side in a slot has changed.
type slotGains struct {
	at    int
	gains [256]rank
}

// keyGains are gains by a key of a state.
type keyGains struct {
	key   wiring
	gains []rank
}

func (k *keyGains) of(s state) rank { return k.gains[k.key.key(s)] }

func newRanker(earlier, later *guide, t int) *ranker {
	l := later.layout
	r := &ranker{earlier: earlier.pairings, later: later.pairings, format: l.format}
	for laid := range t {
		st := &l.steps[laid]
		if d := st.begins; d != nil && d.first >= t && (earlier.detailed || later.detailed) {
			change := keyGains{key: d.key, gains: slices.Clone(later.dominoGains(d))}
			for key, was := range earlier.dominoGains(d) {
				change.gains[key] -= was
			}
			r.dominoes = append(r.dominoes, change)
		}
		for side, receiver := range st.receivers {
			if st.shape.roles[side] != open || receiver < t {
				continue
			}
			slot := slotGains{at: int(st.writes[side])}
			was := earlier.exposure(receiver, side^2)
			for c, gain := range later.exposure(receiver, side^2) {
				slot.gains[c] = gain - was[c]
			}
			r.slots = append(r.slots, slot)
		}
	}
	return r
}

func (r *ranker) rerank(states *generation) {
	slots := r.slots
	for i := range states.n {
		s := states.at(i)
		var change rank
		for k := range slots {
			change += slots[k].gains[*s.byte(slots[k].at)]
		}
		for k := range r.dominoes {
			change += r.dominoes[k].of(s)
		}
		if r.earlier != r.later {
			change += r.later.sum(s, r.format) - r.earlier.sum(s, r.format)
		}
		s.header().rank += change
	}
}
