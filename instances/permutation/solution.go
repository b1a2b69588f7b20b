package permutation

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// A Solution is a list of moves.
type Solution struct {
	Moves []string `json:"moves"`
	// Rings shows the Brainball at the start and after each move. It is nil for other puzzles.
	Rings []string `json:"-"`
}

// Kind returns [Kind].
func (*Solution) Kind() puzzle.Kind { return Kind }

// Check fails, since moves mean nothing without their puzzle.
func (s *Solution) Check() puzzle.Report {
	return puzzle.NewReport(Kind, len(s.Moves), 0, "moves can be replayed only on their puzzle and scramble")
}

// Spell names some turns, which are given by their places in [Definition.Turns], from the start on.
func (p *Puzzle) Spell(turns []uint8) *Solution {
	if p.ball {
		return p.spellTwists(turns)
	}
	s := &Solution{Moves: []string{}}
	for _, turn := range turns {
		s.Moves = append(s.Moves, p.turns[turn].Name)
	}
	return s
}

// Check replays a solution. It is valid if every move is allowed and the last leaves the puzzle solved.
func (p *Puzzle) Check(board puzzle.Board) puzzle.Report {
	s, ok := board.(*Solution)
	if !ok || s == nil {
		return puzzle.NewReport(Kind, 0, p.Bound(), "this is not a list of moves")
	}
	if p.ball {
		return p.checkTwists(s.Moves)
	}
	position, score := p.start, 0
	for i, word := range s.Moves {
		m, power, order, err := p.parseMove(word)
		if err == nil && !p.allows(m) {
			err = fmt.Errorf("%s is not among the moves that are allowed", word)
		}
		if err != nil {
			return puzzle.NewReport(Kind, score, p.Bound(), fmt.Sprintf("move %d: %v", i+1, err))
		}
		for range power {
			position = p.apply(position, m)
		}
		if score++; p.rules.Metric == Quarter && power > 0 {
			score += min(power, order-power) - 1
		}
	}
	return p.report(score, position)
}

func (p *Puzzle) report(score int, end Position) puzzle.Report {
	wrong := 0
	for slot, piece := range end {
		if piece != p.solved[slot] {
			wrong++
		}
	}
	if wrong > 0 {
		return puzzle.NewReport(Kind, score, p.Bound(), fmt.Sprintf("the moves leave %s unsolved", text.Count(wrong, "piece")))
	}
	return puzzle.NewReport(Kind, score, p.Bound())
}

var primes = strings.NewReplacer("’", "'", "′", "'", "`", "'")

func splitMoves(s string) []string { return text.Words(primes.Replace(s)) }

// parseMove reads a name with perhaps a power and a prime. The power that it returns is below the move's order.
func (d *Definition) parseMove(word string) (_ move, power, order int, _ error) {
	name, inverse := word, false
	if d.moveNamed(word) < 0 {
		name, inverse = strings.CutSuffix(word, "'")
	}
	for cut := len(name); cut > 0 && len(name)-cut < 6; cut-- {
		n, err := strconv.ParseUint(name[cut:], 10, 32)
		if cut == len(name) {
			n, err = 1, nil
		}
		if at := d.moveNamed(name[:cut]); at >= 0 && err == nil {
			order = len(d.powers(d.moves[at])) + 1
			if power = int(n) % order; inverse {
				power = (order - power) % order
			}
			return d.moves[at], power, order, nil
		}
	}
	return move{}, 0, 0, fmt.Errorf("there is no move %q: the moves are %s", text.Clip(word), d.moveNames())
}

var twistNumber = regexp.MustCompile(`^\d+$`)

// ReadSolution reads the moves of a JSON result, or moves with blanks or commas between them. It calls the file name in errors.
func (p *Puzzle) ReadSolution(r io.Reader, name string) (*Solution, error) {
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	if f.IsJSON() {
		s, err := text.JSON[Solution](f)
		if err == nil && s.Moves == nil {
			err = f.Errorf(0, `the file holds no "moves"`)
		}
		return &s, err
	}
	isMove := func(word string) bool {
		_, _, _, err := p.parseMove(word)
		return p.ball && twistNumber.MatchString(word) || !p.ball && err == nil
	}
	s, titles := &Solution{}, 0
	for _, line := range f.Lines() {
		if words := splitMoves(line); s.Moves != nil || slices.ContainsFunc(words[:min(1, len(words))], isMove) || len(words) > 1 && isMove(words[1]) && isMove(words[len(words)-1]) {
			s.Moves = append(s.Moves, words...)
		} else {
			titles++
		}
	}
	if s.Moves == nil && titles > 0 {
		return nil, f.Errorf(0, "found no line of moves")
	}
	return s, nil
}
