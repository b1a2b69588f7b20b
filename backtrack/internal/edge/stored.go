package edge

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/search/units"
)

var errOtherPlan = errors.New("its work units are not those of this puzzle in this release")

// describe returns a plan that has been cut, as it is stored.
func (p *plan) describe() units.Plan {
	stored := units.Plan{
		Anchor:      p.start.anchor.piece,
		Views:       p.start.viewNumbers(),
		Square:      p.order.Square,
		Hooks:       p.order.Hooks,
		Stairs:      p.order.FilledRows(),
		Units:       p.units(),
		Fingerprint: p.fingerprint(),
	}
	for _, t := range p.trees {
		stored.Depths = append(stored.Depths, t.cut.depth)
	}
	return stored
}

func (s start) viewNumbers() []int {
	var numbers []int
	for _, view := range s.views {
		numbers = append(numbers, int(view))
	}
	return numbers
}

// fingerprint hashes the tables and the prefixes. Checkpoints hold it, so it may never change.
func (p *plan) fingerprint() string {
	digest := sha256.New() // writing to a hash cannot fail
	for _, t := range p.trees {
		seen := map[*index.Table]bool{}
		for depth, table := range t.index.Tables {
			digest.Write(binary.AppendUvarint(nil, uint64(t.index.Cells[depth])))
			if !seen[table] {
				seen[table] = true
				_ = binary.Write(digest, binary.LittleEndian, table.Faces)
			}
		}
		_ = binary.Write(digest, binary.LittleEndian, t.cut.prefixes)
	}
	return hex.EncodeToString(digest.Sum(nil)[:12])
}

// restorePlan builds a stored plan again, cut into the same units, or fails with errOtherPlan.
func (p *problem) restorePlan(ctx context.Context, stored *units.Plan) (*plan, error) {
	starts := startsOf(p.set)
	at := slices.IndexFunc(starts, func(s start) bool {
		return s.anchor.piece == stored.Anchor && slices.Equal(s.viewNumbers(), stored.Views)
	})
	side := max(p.set.Rows, p.set.Cols)
	if at < 0 || stored.Square > side || stored.Hooks > side+1 {
		return nil, errOtherPlan
	}
	rows, cols := starts[at].views[0].Size(p.set.Rows, p.set.Cols)
	order, valid := index.Stairs(stored.Stairs, rows, cols)
	if !valid {
		return nil, errOtherPlan
	}
	order.Square = stored.Square
	order.Hooks = stored.Hooks
	restored, err := p.sampledPlan(ctx, starts[at], order)
	if err != nil {
		return nil, err
	}
	if len(stored.Depths) != len(restored.trees) {
		return nil, errOtherPlan
	}
	for i, t := range restored.trees {
		depth := stored.Depths[i]
		if depth < 0 || depth >= t.cells() {
			return nil, errOtherPlan
		}
		err := t.cutAt(ctx, depth, mostUnits)
		if errors.Is(err, errBadDepth) {
			return nil, errOtherPlan
		}
		if err != nil {
			return nil, err
		}
	}
	described := restored.describe()
	if described.Fingerprint != stored.Fingerprint || described.Units != stored.Units {
		return nil, errOtherPlan
	}
	return restored, nil
}
