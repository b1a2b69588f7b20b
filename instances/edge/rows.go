package edge

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/edgewise/edgewise/internal/text"
)

// A row is a line of integers.
type row struct {
	line   int
	values []int
}

// A sheet is a file of integers, less the words that people put round them.
type sheet struct {
	*text.File
	rows     []row
	heading  []string // the last line of words above the numbers
	puzMarks bool     // comments that start with c, or pieces that end in a sign
}

const (
	maxFields     = 64
	maxTitleLines = 1000
)

func readSheet(f *text.File) (*sheet, error) {
	s := &sheet{File: f}
	titles := 0
	for number, line := range f.Lines() {
		fields := splitFields(line)
		if len(fields) == 0 {
			continue
		}
		if n := len(fields); n == 5 && (fields[4] == "+" || fields[4] == "-") {
			fields, s.puzMarks = fields[:4], true
		}
		values, err := parseFields(fields)
		switch {
		case strings.EqualFold(fields[0], "c") || line[0] == 'c' && len(s.rows) > 0 && isTitle(fields):
			s.puzMarks = true
		case err == nil && len(s.rows) > maxCells:
			return nil, f.Errorf(number, "the file goes past the limit of %d pieces", maxCells)
		case err == nil:
			s.rows = append(s.rows, row{number, values})
		case len(s.rows) == 0 && line[0] == '{':
			return nil, f.Errorf(number, "JSON starts here, but other text stands before it: remove that")
		case len(s.rows) == 0 && isTitle(fields) && titles < maxTitleLines:
			s.heading, titles = fields, titles+1
		default:
			return nil, f.Errorf(number, "%w", err)
		}
	}
	if len(s.rows) == 0 && titles > 0 {
		return nil, f.Errorf(0, "found words, but no line of whole numbers")
	}
	if len(s.rows) == 0 {
		return nil, f.Errorf(0, "the file holds only comments")
	}
	return s, nil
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
		return nil, errors.New("too many values for one line: want one piece a line")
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
