package instances

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

// Options adjust how a puzzle is loaded. The zero value detects everything. One that does not apply
// to the puzzle is an error, but for Seed.
type Options struct {
	// Format and EdgeOrder replace the detected reading of a piece file.
	Format, EdgeOrder string
	// Hints is the path of a file of pinned pieces or fixed cells, or a viewer URL.
	Hints string
	// Seed fixes a generated puzzle, and Pins is how many of its cells keep their piece.
	Seed uint64
	Pins int
	Assume
	Scrambling
}

// Assume settles what a file's numbers cannot tell, in the words of the command line.
// What is empty is detected, or has its default.
type Assume struct {
	// Rim is "grey", "free" or "uniform", and Turning "yes" or "no". They apply to generated puzzles too.
	Rim     string `json:"rim,omitempty"`
	Turning string `json:"turning,omitempty"`
	// Signed generates halves in place of colours. A file shows that by itself.
	Signed bool `json:"signed,omitempty"`
	// Size is rows by columns, as in "6x12", and Grey the number of that colour, or the file's word for it.
	Size string `json:"size,omitempty"`
	Grey string `json:"grey,omitempty"`
	// Wrap is for a cable file that cannot say so. Unique and Barriers, a share from 0 to 1, are for generated cables.
	Wrap     bool    `json:"wrap,omitempty"`
	Unique   bool    `json:"unique,omitempty"`
	Barriers float64 `json:"barriers,omitempty"`
	// HintFormat is the dialect of the hint file.
	HintFormat string `json:"hint_format,omitempty"`
	// Clues is "starter" or "all". It pins those official clues on any copy of the Eternity II set.
	Clues string `json:"clues,omitempty"`
	// Columns says what each column of a table of pieces holds, as in "id,n,e,s,w,-".
	Columns string `json:"columns,omitempty"`
	// Sides is "colours" or "halves", for a table whose sides are words.
	Sides string `json:"sides,omitempty"`
}

// Scrambling says which position of a permutation puzzle to solve, and by which moves.
// With no scramble it is a random one.
type Scrambling struct {
	// Scramble is the path of a file of scrambles, and Moves is a sequence that makes one.
	Scramble string `json:"scramble,omitempty"`
	Moves    string `json:"moves,omitempty"`
	// Only lists the basic moves to use, with commas. Metric is "half" or "quarter".
	Only   string `json:"only,omitempty"`
	Metric string `json:"metric,omitempty"`
}

// An option is a field of Options, by the name of its flag.
type option string

const (
	formatOption     option = "--format"
	edgeOrderOption  option = "--edge-order"
	hintsOption      option = "--hints"
	pinsOption       option = "--pins"
	rimOption        option = "--rim"
	turningOption    option = "--turning"
	signedOption     option = "--signed"
	sizeOption       option = "--size"
	greyOption       option = "--grey"
	wrapOption       option = "--wrap"
	uniqueOption     option = "--unique"
	barriersOption   option = "--barriers"
	hintFormatOption option = "--hint-format"
	cluesOption      option = "--clues"
	columnsOption    option = "--columns"
	sidesOption      option = "--sides"
	scrambleOption   option = "--scramble"
	movesOption      option = "--moves"
	onlyOption       option = "--only"
	metricOption     option = "--metric"
)

// firstOutside returns the first option, by name, that is set and is not among those accepted.
func (o Options) firstOutside(accepted []option) (option, bool) {
	isSet := map[option]bool{
		formatOption:     o.Format != "",
		edgeOrderOption:  o.EdgeOrder != "",
		hintsOption:      o.Hints != "",
		pinsOption:       o.Pins != 0,
		rimOption:        o.Rim != "",
		turningOption:    o.Turning != "",
		signedOption:     o.Signed,
		sizeOption:       o.Size != "",
		greyOption:       o.Grey != "",
		wrapOption:       o.Wrap,
		uniqueOption:     o.Unique,
		barriersOption:   o.Barriers != 0,
		hintFormatOption: o.HintFormat != "",
		cluesOption:      o.Clues != "",
		columnsOption:    o.Columns != "",
		sidesOption:      o.Sides != "",
		scrambleOption:   o.Scramble != "",
		movesOption:      o.Moves != "",
		onlyOption:       o.Only != "",
		metricOption:     o.Metric != "",
	}
	var outside []option
	for opt, set := range isSet {
		if set && !slices.Contains(accepted, opt) {
			outside = append(outside, opt)
		}
	}
	if len(outside) == 0 {
		return "", false
	}
	return slices.Min(outside), true
}

func (fam family) checkNameOptions(opts Options) error {
	opt, found := opts.firstOutside(fam.nameOptions)
	switch {
	case !found:
		return nil
	case slices.Contains(fam.fileOptions, opt):
		return fmt.Errorf("%s applies to a file, not to a name", opt)
	}
	return fam.foreignOption(opt)
}

func (fam family) checkFileOptions(opts Options) error {
	opt, found := opts.firstOutside(fam.fileOptions)
	switch {
	case !found:
		return nil
	case opt == pinsOption && slices.Contains(fam.fileOptions, hintsOption):
		return fmt.Errorf("%s is for a generated puzzle; pin a file's pieces with %s", opt, hintsOption)
	case slices.Contains(fam.nameOptions, opt):
		return fmt.Errorf("%s is for a generated puzzle, not for a file", opt)
	}
	return fam.foreignOption(opt)
}

// foreignOption refuses an option that only other families have.
func (fam family) foreignOption(opt option) error {
	var owners []string
	for _, other := range families {
		if slices.Contains(other.nameOptions, opt) || slices.Contains(other.fileOptions, opt) {
			owners = append(owners, other.title)
		}
	}
	return fmt.Errorf("%s applies only to %s, not to %s", opt, text.List(owners), fam.title)
}

// size returns the rows and columns of Size, or zeros if it is empty.
func (o Options) size() (rows, cols int, err error) {
	if o.Size == "" {
		return 0, 0, nil
	}
	rows, cols, err = parseSize(strings.ToLower(o.Size))
	if err == nil && min(rows, cols) < 1 {
		return 0, 0, fmt.Errorf("a board cannot be %dx%d: it needs at least one row and one column", rows, cols)
	}
	return rows, cols, err
}

// parseSize reads "RxC", or "N" for a square.
func parseSize(size string) (rows, cols int, err error) {
	rowsText, colsText, found := strings.Cut(size, "x")
	if !found {
		colsText = rowsText
	}
	rows, rowsErr := strconv.Atoi(rowsText)
	cols, colsErr := strconv.Atoi(colsText)
	if rowsErr != nil || colsErr != nil {
		return 0, 0, fmt.Errorf("want a size such as 8x10, found %q", text.Clip(size))
	}
	return rows, cols, nil
}
