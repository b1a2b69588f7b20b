package classic

import (
	"github.com/edgewise/edgewise/ga/internal/nsga"
	"github.com/edgewise/edgewise/instances/edge"
)

// Objectives are the matched joins, the 2x2 regions whose four inner joins match, and the pieces
// that match on all four sides, of which the rim is one (after Munoz, Gutierrez and Sanchis, 2009).
func (e *Edge) Objectives(l *Layout) nsga.Point {
	e.report(l)
	cols, regions, pieces := e.set.Cols, 0, 0
	// wrong has a bit for each side of a cell that is mismatched. The cells of two rows are enough.
	const north, east, south, west = 1 << edge.North, 1 << edge.East, 1 << edge.South, 1 << edge.West
	above, wrong := e.wrong[:cols], e.wrong[cols:]
	for start := 0; start < len(e.around); start += cols {
		row := l.tiles[start : start+cols]
		for col, t := range row {
			face, sides := &e.faces[t], uint8(0)
			if col+1 < cols && face[edge.East] != e.faces[row[col+1]][edge.West] {
				sides = east
			}
			if below := start + cols + col; below < len(e.around) && face[edge.South] != e.faces[l.tiles[below]][edge.North] {
				sides |= south
			}
			if start > 0 {
				sides |= above[col] & south / south * north
			}
			if col > 0 {
				sides |= wrong[col-1] & east / east * west
			}
			if wrong[col] = sides; sides == 0 {
				pieces++
			}
			if start > 0 && col > 0 && sides&(north|west)|above[col-1]&(east|south) == 0 {
				regions++
			}
		}
		above, wrong = wrong, above
	}
	return nsga.Point{l.Score, regions, pieces}
}
