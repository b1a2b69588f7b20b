package prisoners

import (
	"math/rand/v2"

	"github.com/edgewise/edgewise/ga/internal/evolve"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
)

// A Chromosome has a bit for each cell, row by row: 1 for a prisoner. It need not be a valid board.
type Chromosome []byte

// ChromosomeBytes returns the length of the chromosome of so many cells.
func ChromosomeBytes(cells int) int { return (cells + 7) / 8 }

// Pack returns the chromosome of a board.
func Pack(cells []byte) Chromosome {
	c := make(Chromosome, ChromosomeBytes(len(cells)))
	for i, holds := range cells {
		c[i/8] |= holds << (i % 8)
	}
	return c
}

func (c Chromosome) at(cell int) byte { return c[cell/8] >> (cell % 8) & 1 }

// Classic is the textbook operators on chromosomes: one-point crossover, and toggling of cells.
type Classic struct {
	grid     prisongrid.Grid
	mutation float64
	// weighted scales the fitness by the share of valid cells.
	weighted bool
	report   ReportFunc
	// cells is the last chromosome that was scored, unpacked.
	cells []byte
	// columns holds the prisoners in each column of three rows, with one more column at each end.
	columns []byte
}

// NewClassic returns the operators. They report each valid board that they score.
func NewClassic(grid prisongrid.Grid, mutation float64, weighted bool, report ReportFunc) *Classic {
	return &Classic{
		grid:     grid,
		mutation: mutation,
		weighted: weighted,
		report:   report,
		cells:    make([]byte, grid.Cells()),
		columns:  make([]byte, grid.Cols+2),
	}
}

// Random returns a chromosome of fair bits.
func (c *Classic) Random(rng *rand.Rand) Chromosome {
	genes := make(Chromosome, ChromosomeBytes(len(c.cells)))
	for i := range genes {
		genes[i] = byte(rng.Uint32())
	}
	return genes
}

// Copy makes to the same as from.
func (*Classic) Copy(to, from Chromosome) { copy(to, from) }

// Cross exchanges all that follows a random point.
func (c *Classic) Cross(a, b Chromosome, rng *rand.Rand) {
	point := 1 + rng.IntN(max(1, len(c.cells)-1))
	evolve.SwapTails(a, b, point, 8)
}

// Mutate toggles each cell by chance.
func (c *Classic) Mutate(genes Chromosome, rng *rand.Rand) {
	for cell := range evolve.Chosen(len(c.cells), c.mutation, rng) {
		genes[cell/8] ^= 1 << (cell % 8)
	}
}

// Fitness is the number of prisoners, or if weighted that times the share of valid cells.
// The bit of a fixed cell counts for nothing.
func (c *Classic) Fitness(genes Chromosome) float64 {
	for i := range c.cells {
		c.cells[i] = genes.at(i)
	}
	c.grid.Fix(c.cells)
	score := prisongrid.Score(c.cells)
	broken := c.countBroken()
	if broken == 0 {
		c.report(c.cells, score)
	}
	if !c.weighted {
		return float64(score)
	}
	return float64(score) * float64(len(c.cells)-broken) / float64(len(c.cells))
}

// countBroken counts the prisoners who break the rule.
func (c *Classic) countBroken() int {
	grid := c.grid
	// span is how many lines lie within one step of a line.
	span := func(at, lines int) byte {
		if grid.Torus {
			return 3
		}
		return byte(min(at+1, lines-1) - max(at-1, 0) + 1)
	}
	broken := 0
	for row := range grid.Rows {
		c.sumColumns(row)
		height := span(row, grid.Rows)
		for col, holds := range c.row(row) {
			beside := c.columns[col] + c.columns[col+1] + c.columns[col+2] - holds
			if 2*beside >= height*span(col, grid.Cols) {
				broken += int(holds)
			}
		}
	}
	return broken
}

func (c *Classic) row(row int) []byte { return c.cells[row*c.grid.Cols:][:c.grid.Cols] }

// sumColumns fills columns from a row and those beside it.
func (c *Classic) sumColumns(middle int) {
	grid := c.grid
	clear(c.columns)
	for row := middle - 1; row <= middle+1; row++ {
		if !grid.Torus && (row < 0 || row >= grid.Rows) {
			continue
		}
		for col, holds := range c.row((row + grid.Rows) % grid.Rows) {
			c.columns[col+1] += holds
		}
	}
	if grid.Torus {
		c.columns[0] = c.columns[grid.Cols]
		c.columns[grid.Cols+1] = c.columns[1]
	}
}
