package beam

// A descent goes depth first, a batch of states at a time. Each depth keeps its children until it has a
// full batch, so that the kernels have long lists however few states get that far.
type descent struct {
	beam *Beam
	// root is the step of the first depth. The last depth holds full boards.
	root   int
	depths []generation
	batch  int
	// takes is, by depth, how many parents to take at once, so that they have about a batch of children.
	takes []int
	// step adds to the children those of some parents at step t. It returns false to end the descent.
	step func(t int, parents, children *generation) bool
}

func (b *Beam) newDescent(root, size int, step func(t int, parents, children *generation) bool) *descent {
	depths := len(b.plan.Layout.steps) - root + 1
	for len(b.depths) < depths {
		b.depths = append(b.depths, generation{})
	}
	// A depth holds under a batch, and then some more children, in an array that may be twice as long.
	const (
		batchesHeld = 8
		usualBatch  = 512
	)
	batch := min(usualBatch, max(1, b.memory/(batchesHeld*depths*size)))
	d := &descent{beam: b, root: root, depths: b.depths[:depths], batch: batch, step: step}
	for i := range d.depths {
		d.depths[i].reset(size)
		d.takes = append(d.takes, 1)
	}
	return d
}

// run takes all the states of the depth top, and full batches of the deeper ones. It returns false if it was ended.
func (d *descent) run(top int) bool {
	last := len(d.depths) - 1
	for depth := top; depth >= top; {
		here := &d.depths[depth]
		switch {
		case depth == last:
			d.beam.finish(here)
			here.n = 0
			depth--
		case d.depths[depth+1].n >= d.batch || depth+1 == last && d.depths[last].n > 0:
			depth++
		case here.n >= d.batch || depth == top && here.n > 0:
			if !d.takeBatch(depth) {
				return false
			}
		default:
			depth--
		}
	}
	return true
}

// drain takes the states that never made up a batch.
func (d *descent) drain() bool {
	for top := range d.depths {
		if !d.run(top) {
			return false
		}
	}
	return true
}

func (d *descent) takeBatch(depth int) bool {
	b := d.beam
	if b.ancestry.isOvergrown() {
		b.ancestry.prune(d.depths, d.root-b.first)
	}
	here := &d.depths[depth]
	from := max(0, here.n-d.takes[depth])
	parents := here.part(from, here.n)
	here.n = from
	t := d.root + depth
	b.ancestry.record(&parents, t-b.first)
	children := &d.depths[depth+1]
	before := children.n
	goesOn := d.step(t, &parents, children)
	suitable := d.batch * parents.n / max(1, children.n-before)
	d.takes[depth] = max(1, min(suitable, 2*d.takes[depth], d.batch))
	return goesOn
}
