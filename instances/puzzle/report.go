package puzzle

// A Report is the checker's verdict on a board.
type Report struct {
	Kind Kind `json:"kind"`
	// Valid means that the board breaks no rule. It may still score less than Bound.
	Valid  bool     `json:"valid"`
	Score  int      `json:"score"`
	Bound  int      `json:"bound"`
	Faults []string `json:"faults"`
	// Remarks are sentences that belong beside the score, such as which clues the board keeps.
	Remarks []string `json:"remarks,omitempty"`
	// Clues has the five official clues, the starter first, if the pieces are those of Eternity II.
	Clues []Clue `json:"clues,omitempty"`
	// Broken lists the cells that break a rule, on a board that has no pieces.
	Broken []Cell `json:"broken,omitempty"`
	// Matched and Findings are nil unless the board is an edge-matching one of the right shape.
	*Matched
	*Findings
	// Wiring is nil unless the board is a cable one of the right shape.
	*Wiring
	// Room takes longer to find than the rest, so a checker leaves it nil. See [WithRoom].
	*Room
}

// Room says whether a valid Prisoners & Guards board can take another prisoner.
type Room struct {
	Maximal bool `json:"maximal"`
	// Open lists the cells that could each become a prisoner, though not all at once.
	Open []Cell `json:"could_be_prisoners"`
}

// WithRoom adds the room to the report on a valid board, if its family has any. The puzzle may be nil.
func WithRoom(report Report, p Instance, board Board) Report {
	if !report.Valid {
		return report
	}
	if measured, ok := p.(interface{ Room(Board) *Room }); ok {
		report.Room = measured.Room(board)
	} else if alone, ok := board.(interface{ Room() *Room }); ok {
		report.Room = alone.Room()
	}
	return report
}

// Wiring says how far a cable board is from solved, which is one network with no loose end.
type Wiring struct {
	Solved    bool `json:"solved"`
	Networks  int  `json:"networks"`
	LooseEnds int  `json:"loose_ends"`
}

// Findings say where an edge-matching board falls short.
type Findings struct {
	// Conflicts is the mismatches and the wrong sides on the rim, as a course's marker counts.
	Conflicts int `json:"conflicts"`
	// Mismatches has each join between two pieces that does not match, as the east or south side of the first.
	Mismatches []Side `json:"mismatches"`
	WrongRim   []Side `json:"wrong_rim"`
	// BadPieces are the cells whose piece is used twice, is not the puzzle's, or may not lie so.
	BadPieces []Cell     `json:"bad_pieces"`
	Pins      []PinState `json:"pins"`
}

// A Cell counts from 0 at the top left.
type Cell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// A Side is "north", "east", "south" or "west" of a cell.
type Side struct {
	Cell
	Side string `json:"side"`
}

// A PinState says whether a pinned piece is where it should be.
type PinState struct {
	Piece int `json:"piece"`
	// ID is the piece file's own name for the piece, if that is not its number.
	ID    string `json:"id,omitempty"`
	Row   int    `json:"row"`
	Col   int    `json:"col"`
	Holds bool   `json:"holds"`
}

// A Clue says whether a board keeps an official clue. Its square, such as "I8", and its piece are
// named as on the real puzzle.
type Clue struct {
	Square string `json:"square"`
	Piece  int    `json:"piece"`
	Holds  bool   `json:"holds"`
}

// Matched counts the flawless parts of an edge-matching board.
type Matched struct {
	// Regions is the 2x2 regions whose four inner joins match.
	Regions int `json:"matched_regions"`
	// Pieces is the pieces that match on all four sides. A side on the rim matches if the rules allow it there.
	Pieces int `json:"matched_pieces"`
}

// NewReport returns the report on a board with the given faults, if any.
func NewReport(kind Kind, score, bound int, faults ...string) Report {
	return Report{Kind: kind, Valid: len(faults) == 0, Score: score, Bound: bound, Faults: append([]string{}, faults...)}
}

// Perfect reports whether a valid board reaches the bound and keeps every other rule of a solution.
func (r Report) Perfect() bool {
	return r.Valid && r.Score == r.Bound && (r.Wiring == nil || r.Solved)
}
