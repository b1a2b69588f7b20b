package edge

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/edgewise/edgewise/internal/text"
)

// A line is one that is not blank or a comment, split into fields.
type line struct {
	number int
	fields []string
}

// A row is a line of integers.
type row struct {
	line   int
	values []int
}

// A sheet is a file as the dialects look at it: its keys if it is JSON, and otherwise its lines.
type sheet struct {
	*text.File
	keys  []string
	lines []line
	// rows is the lines of integers. notNumeric says why the file is more than those and the words above them.
	rows       []row
	notNumeric error
	heading    []string // the last line of words above the numbers
	puzMarks   bool     // comments that start with c, or pieces that end in a sign
	commas     bool     // a line of numbers has commas or semicolons
	signed     bool     // colours may be negative
}

// These leave room for the largest board, with some words round it.
const (
	maxFields     = 4 * maxCells
	maxTitleLines = 1000
	maxValues     = 20 * maxCells
)

// skipped stands for a JSON value that is not looked at.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

func readSheet(r io.Reader, name string) (*sheet, error) {
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	s := &sheet{File: f}
	if f.IsJSON() {
		if strings.Count(f.Text, ",") > maxValues {
			return nil, f.Errorf(0, "the file holds more than the limit of %d cells allows", maxCells)
		}
		object, err := text.JSON[map[string]skipped](f)
		s.keys, s.notNumeric = slices.Collect(maps.Keys(object)), f.Errorf(1, "want lines of numbers, found JSON")
		return s, err
	}
	values := 0
	for number, content := range f.Lines() {
		fields := splitFields(content)
		if values += len(fields); len(s.rows) > maxCells+1 || len(s.lines) > maxCells+maxTitleLines || values > maxValues {
			return nil, f.Errorf(number, "the file goes past the limit of %d pieces", maxCells)
		}
		if len(fields) > 0 {
			s.add(line{number, fields}, content)
		}
	}
	switch {
	case len(s.lines) == 0:
		s.notNumeric = f.Errorf(0, "the file holds only comments")
	case len(s.rows) == 0 && s.notNumeric == nil:
		s.notNumeric = f.Errorf(s.lines[0].number, "found words, but no line of whole numbers")
	}
	return s, nil
}

func (s *sheet) add(l line, content string) {
	s.lines = append(s.lines, l)
	fields := l.fields
	if len(fields) == 5 && (fields[4] == "+" || fields[4] == "-") {
		fields, s.puzMarks = fields[:4], true
	}
	switch values, err := parseFields(fields); {
	case strings.EqualFold(fields[0], "c") || content[0] == 'c' && len(s.rows) > 0 && isTitle(fields):
		s.puzMarks = true
	case err == nil:
		s.rows, s.commas = append(s.rows, row{l.number, values}), s.commas || strings.ContainsAny(content, ",;")
	case s.notNumeric != nil:
	case len(s.rows) == 0 && content[0] == '{':
		s.notNumeric = s.Errorf(l.number, "JSON starts here, but other text stands before it: remove that")
	case len(s.rows) == 0 && isTitle(fields):
		s.heading = fields
	default:
		s.notNumeric = s.Errorf(l.number, "%w", err)
	}
}

// namedOrder returns the edge order of a heading that names the four sides, or "".
func (s *sheet) namedOrder() string {
	sides := map[string]string{
		"n": "N", "north": "N", "top": "N", "up": "N", "e": "E", "east": "E", "right": "E",
		"s": "S", "south": "S", "bottom": "S", "down": "S", "w": "W", "west": "W", "left": "W",
	}
	for _, l := range s.lines[:min(len(s.lines), maxTitleLines)] {
		order := ""
		for _, field := range l.fields {
			order += sides[strings.ToLower(field)]
		}
		// A sentence has more words than the sides and an id.
		if len(l.fields) <= 5 && string(slices.Sorted(slices.Values([]byte(order)))) == "ENSW" {
			return order
		}
	}
	return ""
}

func (s *sheet) firstLine() int {
	if len(s.lines) == 0 {
		return 1
	}
	return s.lines[0].number
}

// lastLine is where a fault of the whole list shows, or 0 in JSON.
func (s *sheet) lastLine() int {
	if len(s.lines) == 0 {
		return 0
	}
	return s.lines[len(s.lines)-1].number
}

// numeric guards a parser that needs one row or more, and nothing else but a title.
func numeric[T any](parse func(*sheet) (T, error)) func(*sheet) (T, error) {
	return func(s *sheet) (none T, _ error) {
		if s.notNumeric != nil {
			return none, s.notNumeric
		}
		return parse(s)
	}
}

// startsLike matches a file whose first rows have the given numbers of values.
func startsLike(lengths ...int) func(*sheet) bool {
	return func(s *sheet) bool {
		return len(s.rows) >= len(lengths) && slices.EqualFunc(s.rows[:len(lengths)], lengths, func(r row, n int) bool { return len(r.values) == n })
	}
}

// mostly matches a file in which most lines are of some kind, from the first such line or line of numbers on.
func mostly(isRow func(fields []string) bool) func(*sheet) bool {
	return func(s *sheet) bool {
		matching, all := 0, 0
		for _, l := range s.lines {
			if isRow(l.fields) {
				matching++
			}
			if matching > 0 || len(s.rows) > 0 && l.number > s.rows[0].line {
				all++
			}
		}
		return 2*matching > all
	}
}

// body drops the titles before the first row. One that has the look of a row with a slip in it stays, to be refused.
func body(lines []line, isRow func([]string) bool) []line {
	for len(lines) > 0 && !isRow(lines[0].fields) && isTitle(lines[0].fields) && !unicode.IsDigit(rune(lines[0].fields[0][0])) {
		lines = lines[1:]
	}
	return lines
}

// splitFields splits at blanks, commas, semicolons and bars. A spreadsheet's padding at either
// end is dropped; an empty field in the middle is kept, since it may stand for a value.
func splitFields(line string) (fields []string) {
	isSeparator := func(r rune) bool { return r == ',' || r == ';' || r == '|' }
	isBlank := func(r rune) bool { return unicode.IsSpace(r) || r == '"' }
	line = strings.TrimFunc(line, func(r rune) bool { return isSeparator(r) || isBlank(r) })
	for line != "" && len(fields) <= maxFields {
		part := line
		if end := strings.IndexFunc(line, isSeparator); end >= 0 {
			part, line = line[:end], line[end+1:]
		} else {
			line = ""
		}
		before := len(fields)
		for field := range strings.FieldsFuncSeq(part, isBlank) {
			if fields = append(fields, field); len(fields) > maxFields {
				break
			}
		}
		if len(fields) == before {
			fields = append(fields, "")
		}
	}
	return fields
}

func parseFields(fields []string) ([]int, error) {
	if len(fields) > maxFields {
		return nil, errors.New("too many values for one line")
	}
	values := make([]int, len(fields))
	for i, field := range fields {
		value, err := strconv.ParseInt(field, 10, 32)
		switch {
		case field == "":
			return nil, errors.New("a value is missing between two separators")
		case errors.Is(err, strconv.ErrRange):
			return nil, errors.New("the number " + text.Clip(field) + " is too large")
		case err != nil:
			return nil, errors.New("want a whole number, found " + strconv.Quote(text.Clip(field)))
		}
		values[i] = int(value)
	}
	return values, nil
}

// isTitle tells a line of words from a line of numbers with a slip in it.
func isTitle(fields []string) bool {
	numbers, letters := 0, 0
	for _, field := range fields {
		if _, err := strconv.Atoi(field); err == nil {
			numbers++
		}
		for _, r := range field {
			if !unicode.IsDigit(r) {
				letters++
			}
		}
	}
	return letters > 0 && (numbers == 0 || letters > 2)
}
