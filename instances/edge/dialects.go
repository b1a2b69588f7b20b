package edge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// A Dialect is the name of a file format. [Formats] describes each.
type Dialect = puzzle.Dialect

// A dialect is one row of the table that drives detection, reading, writing, the help and the docs.
type dialect struct {
	name   Dialect
	layout string
	// matches looks at a file that no earlier row has claimed.
	matches func(*sheet) bool
	// order is the usual edge order of a piece file. Where it is firm, a file that fits it raises no doubt.
	order string
	firm  bool

	pieces      func(*sheet) (listing, error)
	boards      func(*sheet) ([]layout, error)
	writePuzzle func(Spec) (string, error)
	writeBoard  func(*Board) (string, error)
}

// The dialects that the code names.
const (
	plain        Dialect = "plain"
	course       Dialect = "course"
	puz          Dialect = "puz"
	ownJSON      Dialect = "json"
	pieceRowCol  Dialect = "hints-piece-row-col"
	placementCSV Dialect = "placement-csv"
	puzSolution  Dialect = "puz-solution"
)

// dialects is in the order of detection.
var dialects = []dialect{
	{name: ownJSON, layout: "edgewise's own puzzle or result, with rules and pins",
		matches: hasKey("kind"), order: clockwise, firm: true, pieces: parseOwnPuzzle, boards: parseOwnBoard, writePuzzle: writeOwnPuzzle, writeBoard: writeOwnBoard},
	{name: "json-edges", layout: "`boards`: objects with `id`, `score` and `edges`, in the viewer's letters",
		matches: hasKey("boards"), boards: parseJSONEdges},
	{name: "json-tiles", layout: "`rows`, `cols`, `tiles` NESW; `placed`: `{row, col, tile}` with the colours as they lie",
		matches: hasKey("tiles"), order: clockwise, firm: true, pieces: parseTiles},
	{name: "json-nm", layout: "`n` rows, `m` columns, `pieces` NESW",
		matches: hasKey("n"), order: clockwise, firm: true, pieces: parseNM},
	{name: "json-site", layout: "`width`, `height`, `pieces` NESW; `hints`: `{pos, piece, rot}`, row-major and from 0",
		matches: (*sheet).IsJSON, order: clockwise, firm: true, pieces: parseSite, writePuzzle: writeSite},
	{name: "viewer-url", layout: "a link to the e2.bucas.name or eternity2.dev viewer, alone or among words",
		matches: hasViewerURL, boards: parseViewerURLs, writeBoard: (*Board).ViewerURL},
	{name: "piece-grid", layout: "a line a row of `piece/turns` or `piece:turns`; `---/-` is empty",
		matches: mostly(isGridRow), boards: parsePieceGrid, writeBoard: writePieceGrid},
	{name: "halves-csv", layout: "Scramble Squares: an id and four `symbol/half`, clockwise; unframed",
		matches: mostly(isHalvesRow), order: clockwise, firm: true, pieces: parseHalves},
	{name: "macmahon", layout: "`cols rows`, then four letters WNES; the rim is any one colour",
		matches: mostly(isLetterRow), order: "WNES", firm: true, pieces: parseMacMahon},
	{name: "tetravex-digits", layout: "four unspaced digits NWES, and `@` to pin; unframed, no turning",
		matches: mostly(isDigitsRow), order: "NWES", firm: true, pieces: parseTetraVex},
	{name: "binary-csv", layout: "the side, then `N,E,S,W,x,y,turns` with colours in binary",
		matches: mostly(isBinaryRow), order: clockwise, firm: true, pieces: parseBinary},
	{name: "course-solution", layout: "the conflicts, the side, then a turned piece NSWE for each cell, bottom row first",
		matches: startsLike(1, 1), boards: numeric(parseCourseSolution), writeBoard: writeCourseSolution},
	{name: "owen-solution", layout: "`width height`, then `x y turns` for each piece, with y from the bottom",
		matches: isOwenSolution, boards: numeric(parseOwenSolution)},
	{name: "editor-grid", layout: "a line a row, four integers NESW a cell",
		matches: mostly(isEditorRow), boards: numeric(parseEditorGrid), writeBoard: writeEditorGrid},
	{name: "hint-count", layout: "`0`, then four integers NESW",
		matches: startsWithZero, order: clockwise, firm: true, pieces: numeric(parseHintCount)},
	{name: puz, layout: "`cols [rows]`, then four integers NESW; `c` starts a comment",
		matches: isPuz, order: clockwise, firm: true, pieces: numeric(parseHeader("cols [rows]", 1, 2))},
	{name: course, layout: "the side of the square, then four integers NSWE",
		matches: startsLike(1), order: "NSWE", firm: true, pieces: numeric(parseHeader("the side of the square", 1)), writePuzzle: writeCourse},
	{name: "sized", layout: "`width height`, then four integers NESW",
		matches: startsLike(2), order: clockwise, firm: true, pieces: numeric(parseHeader("width and height", 2)), writePuzzle: writeSized},
	{name: "numbered", layout: "the piece's number and four integers NESW, in any order of lines",
		matches: startsLike(5), order: clockwise, firm: true, pieces: numeric(parseNumbered)},
	{name: "id-csv", layout: "`rows,cols,frame colours,inner colours`, then `id,E,S,W,N` with grey left out",
		matches: isIDCSV, order: "ESWN", firm: true, pieces: numeric(parseIDCSV)},
	{name: "flags", layout: "`bounded signed width height`, then four integers NESW",
		matches: isFlags, order: clockwise, firm: true, pieces: numeric(parseFlags), writePuzzle: writeFlags},
	{name: "signed", layout: "four signed integers, clockwise; unframed and square",
		matches: isSigned, order: clockwise, firm: true, pieces: numeric(parseSigned)},
	{name: plain, layout: "four integers; size, grey and edge order are detected",
		matches: always, order: clockwise, pieces: numeric(parsePlain), writePuzzle: writePlain},
	{name: "e2hints", layout: "a count, then `piece col row turns`, with column and row from 1",
		matches: startsLike(1), boards: numeric(parseE2Hints)},
	{name: pieceRowCol, layout: "`piece row col turns`",
		matches: always, boards: numeric(parseColumns(pieceRowCol)), writeBoard: writeColumns("%[3]d %[1]d %[2]d %[4]d\n")},
	{name: placementCSV, layout: "`row,col,piece,turns`; turns of -1 are inferred on a board",
		boards: numeric(parseColumns(placementCSV)), writeBoard: writeColumns("%d,%d,%d,%d\n")},
	{name: puzSolution, layout: "`piece col row turns`, all from 0, turning anticlockwise",
		boards: numeric(parseColumns(puzSolution))},
}

func always(*sheet) bool { return true }

// Formats lists every dialect, by name. Any board file can also give hints.
func Formats() (formats []puzzle.Format) {
	for _, d := range dialects {
		formats = append(formats, puzzle.Format{
			Name: d.name, Kind: Kind, Pieces: d.pieces != nil, Boards: d.boards != nil, Writable: d.writePuzzle != nil || d.writeBoard != nil, Layout: d.layout,
		})
	}
	slices.SortFunc(formats, func(a, b puzzle.Format) int { return strings.Compare(string(a.Name), string(b.Name)) })
	return formats
}

func dialectNamed(name Dialect) (dialect, error) {
	at := slices.IndexFunc(dialects, func(d dialect) bool { return strings.EqualFold(string(d.name), string(name)) })
	if at < 0 {
		return dialect{}, fmt.Errorf("unknown format %q: \"edgewise help formats\" lists them", text.Clip(string(name)))
	}
	return dialects[at], nil
}

// dialectOf returns the dialect that is named, or else the first that matches and that wanted accepts.
func (s *sheet) dialectOf(name Dialect, wanted func(dialect) bool) (dialect, error) {
	if name != "" {
		return dialectNamed(name)
	}
	return dialects[slices.IndexFunc(dialects, func(d dialect) bool { return wanted(d) && d.matches != nil && d.matches(s) })], nil
}
