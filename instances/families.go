package instances

import (
	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/orbits"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
)

// families is all that the loader knows of the kinds of puzzle. A file belongs to the last row that
// recognises it, so edge matching, whose files are bare numbers, comes first and takes the rest.
var families = []family{
	{
		kind:           edge.Kind,
		title:          "edge matching",
		traits:         puzzle.Traits{Aim: puzzle.Perfect, Counted: "solution"},
		names:          []name{{word: "edge", load: generateEdge}},
		nameOptions:    []option{pinsOption, rimOption, turningOption, signedOption, hintsOption, hintFormatOption},
		inline:         &inline{matches: isLink, name: "the link", check: checkLink},
		readPuzzle:     readEdge,
		fileOptions:    edgeFileOptions,
		addHints:       addEdgeHints,
		holdsBoard:     holdsEdgeBoard,
		readBoards:     readEdgeBoards,
		unmarshalBoard: decodeBoard[edge.Board],
		formats:        edge.Formats(),
	},
	{
		kind:           prisoners.Kind,
		title:          "Prisoners & Guards",
		traits:         puzzle.Traits{Aim: puzzle.Most, Counted: "optimal board"},
		names:          []name{{word: "prisoners", load: namePrisoners}},
		nameOptions:    []option{hintsOption},
		addHints:       fixPrisonersCells,
		holdsBoard:     holdsPrisonersBoard,
		readBoards:     oneBoard(prisoners.ReadBoard),
		unmarshalBoard: decodeBoard[prisoners.Board],
	},
	{
		kind:           cables.Kind,
		title:          "cables",
		traits:         puzzle.Traits{Aim: puzzle.Perfect, Counted: "solution", ScoreIsNotAll: true},
		names:          []name{{word: "cables", load: generateCables}},
		nameOptions:    []option{wrapOption, uniqueOption, barriersOption},
		inline:         &inline{matches: cables.IsID, name: "the game ID"},
		holdsPuzzle:    holdsCables,
		readPuzzle:     readCables,
		fileOptions:    []option{formatOption, sizeOption, wrapOption},
		holdsBoard:     holdsCables,
		boardIsPuzzle:  true,
		readBoards:     readCableBoard,
		unmarshalBoard: decodeCableBoard,
		formats:        cables.Formats(),
	},
	{
		kind:           permutation.Kind,
		title:          "a permutation puzzle",
		traits:         puzzle.Traits{Aim: puzzle.Fewest, Counted: "position"},
		names:          []name{{word: "brainball", standsAlone: true, load: nameBrainball}, {word: "cube", load: nameCube}},
		nameOptions:    []option{scrambleOption, movesOption, onlyOption, metricOption},
		holdsPuzzle:    holdsDialect("tws", permutation.Holds),
		readPuzzle:     readDefinition,
		fileOptions:    []option{formatOption, scrambleOption, movesOption, onlyOption, metricOption},
		boardKey:       "moves",
		readBoards:     readSolution,
		unmarshalBoard: decodeMoves,
		formats: []puzzle.Format{
			{Name: "tws", Kind: permutation.Kind, Pieces: true, Layout: "the definitions and scrambles of ksolve and twsearch"},
		},
	},
	{
		kind:        orbits.Kind,
		title:       "orbits",
		traits:      puzzle.Traits{Aim: puzzle.CountOnly, Counted: "orbit"},
		names:       []name{{word: "orbits", load: nameOrbits}},
		holdsPuzzle: holdsDialect("orbits", orbits.Holds),
		readPuzzle:  readOrbits,
		fileOptions: []option{formatOption},
		formats: []puzzle.Format{
			{Name: "orbits", Kind: orbits.Kind, Pieces: true, Layout: "slots, pieces and the symmetries to count them under"},
		},
	},
}
