package edge

// The piece files whose colours are letters, names or strings of digits.

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

var (
	letter     = regexp.MustCompile(`^\pL$`)
	digitsRow  = regexp.MustCompile(`^(\d{4}) ?(@?)$`)
	binaryWord = regexp.MustCompile(`^[01]{16}$`)
)

func isLetterRow(fields []string) bool {
	return len(fields) > 2 && !slices.ContainsFunc(fields, func(f string) bool { return !letter.MatchString(f) })
}

func isDigitsRow(fields []string) bool {
	return len(fields) < 3 && digitsRow.MatchString(strings.Join(fields, " "))
}
func isBinaryRow(fields []string) bool { return slices.ContainsFunc(fields, binaryWord.MatchString) }

func isHalvesRow(fields []string) bool {
	_, err := strconv.Atoi(fields[0])
	return err == nil && strings.Count(strings.Join(fields, ""), "/") > 1
}

// header returns the line of numbers that stands before some lines, and those lines.
func (s *sheet) header(isRow func([]string) bool, want string, length int) (row, []line, error) {
	first := slices.IndexFunc(s.lines, func(l line) bool { _, err := parseFields(l.fields); return err == nil })
	if first < 0 || len(s.lines[first].fields) != length {
		return row{}, nil, s.Errorf(s.firstLine(), "want a header that gives %s", want)
	}
	values, _ := parseFields(s.lines[first].fields)
	return row{s.lines[first].number, values}, body(s.lines[first+1:], isRow), nil
}

func parseMacMahon(s *sheet) (list listing, err error) {
	header, lines, err := s.header(isLetterRow, "columns and rows", 2)
	if err != nil {
		return list, err
	}
	list.Rules.Rim, list.rimKnown, list.orderKnown, list.Names = Uniform, true, true, map[Colour]string{}
	colours := map[string]int{}
	for _, l := range lines {
		var values []int
		for _, field := range l.fields {
			name := strings.ToUpper(field)
			if !letter.MatchString(name) {
				return list, s.Errorf(l.number, "want a letter for each side, found %q", text.Clip(field))
			}
			if colours[name] == 0 {
				colours[name], list.Names[Colour(len(list.Names)+1)] = len(colours)+1, name
			}
			values = append(values, colours[name])
		}
		piece, err := pieceOf(values, false)
		if err != nil {
			return list, s.Errorf(l.number, "%w", err)
		}
		list.Pieces = append(list.Pieces, piece)
	}
	return list, list.resize(s, header.line, header.values[1], header.values[0])
}

func parseTetraVex(s *sheet) (list listing, err error) {
	lines := body(s.lines, isDigitsRow)
	list.Rules, list.rimKnown, list.turningKnown, list.orderKnown = Rules{Rim: Free, Fixed: true}, true, true, true
	side := max(1, root(len(lines)))
	for i, l := range lines {
		match := digitsRow.FindStringSubmatch(strings.Join(l.fields, " "))
		if match == nil {
			return list, s.Errorf(l.number, "a piece is 4 digits and perhaps @, found %q", text.Clip(strings.Join(l.fields, " ")))
		}
		digits := match[1]
		list.Pieces = append(list.Pieces, Piece{Colour(digits[0] - '0'), Colour(digits[1] - '0'), Colour(digits[2] - '0'), Colour(digits[3] - '0')})
		if match[2] != "" {
			list.Pins, list.pinLines = append(list.Pins, Pin{i + 1, i / side, i % side, 0}), append(list.pinLines, l.number)
		}
	}
	return list, err
}

func parseBinary(s *sheet) (list listing, err error) {
	header, lines, err := s.header(isBinaryRow, "the side of the square", 1)
	if err != nil {
		return list, err
	}
	list.rimKnown, list.greyKnown, list.orderKnown = true, true, true
	for i, l := range lines {
		if len(l.fields) != 7 {
			return list, s.Errorf(l.number, "want 4 colours, x, y and turns, found %s", text.Count(len(l.fields), "value"))
		}
		var piece Piece
		for side, field := range l.fields[:4] {
			// Grey is all ones, and trades numbers with 0.
			switch word, err := strconv.ParseUint(field, 2, 16); {
			case err != nil || word > maxColourNum-1 && word != 1<<16-1:
				return list, s.Errorf(l.number, "want a colour in binary, below %d or all ones, found %q", maxColourNum, text.Clip(field))
			case word == 0:
				piece[side] = maxColourNum
			case word != 1<<16-1:
				piece[side] = Colour(word)
			}
		}
		pin, err := parseFields(l.fields[4:])
		if list.Pieces = append(list.Pieces, piece); err != nil {
			return list, s.Errorf(l.number, "%w", err)
		} else if pin[0]|pin[1]|pin[2] != 0 {
			list.Pins, list.pinLines = append(list.Pins, Pin{i + 1, pin[1], pin[0], pin[2]}), append(list.pinLines, l.number)
		}
	}
	return list, list.resize(s, header.line, header.values[0], header.values[0])
}

// splitNames splits a line whose fields are free text, at the separator that follows its id.
func splitNames(line string) ([]string, error) {
	separator := strings.TrimLeft(line, `0123456789" `)
	if separator == "" || !strings.ContainsAny(separator[:1], ",;|\t") {
		return strings.Fields(line), nil
	}
	r := csv.NewReader(strings.NewReader(line))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = rune(separator[0]), true, separator[0] != '\t'
	fields, err := r.Read()
	for len(fields) > 0 && strings.TrimSpace(fields[len(fields)-1]) == "" {
		fields = fields[:len(fields)-1]
	}
	return fields, err
}

// closingComment is one that follows the last side. Anywhere else # may be part of a name.
var closingComment = regexp.MustCompile(`\s#[^/]*$`)

func parseHalves(s *sheet) (list listing, err error) {
	lines := body(s.lines, isHalvesRow)
	list.Names = map[Colour]string{}
	raw, symbols, halves := strings.Split(s.Text, "\n"), map[string]int{}, map[string]int{}
	var rows []row
	for _, l := range lines {
		fields, err := splitNames(strings.TrimSpace(closingComment.ReplaceAllString(raw[l.number-1], "")))
		if err != nil || len(fields) != 5 {
			return list, s.Errorf(l.number, "want an id and 4 sides, found %s", text.Count(len(fields), "value"))
		}
		values, err := parseFields([]string{strings.TrimSpace(fields[0])})
		if err != nil {
			return list, s.Errorf(l.number, "%w", err)
		}
		for _, name := range fields[1:] {
			at := strings.LastIndex(name, "/")
			if at < 0 {
				return list, s.Errorf(l.number, "want symbol/half, found %q", text.Clip(name))
			}
			symbol := strings.ToLower(strings.TrimSpace(name[:at]))
			half := symbol + "/" + strings.ToLower(strings.TrimSpace(name[at+1:]))
			switch n := symbols[symbol]; {
			case halves[half] != 0:
			case n == 0:
				symbols[symbol], halves[half] = len(symbols)+1, len(symbols)+1
			case list.Names[Colour(-n)] == "":
				halves[half] = -n
			default:
				return list, s.Errorf(l.number, "%q is a third half, after %q and %q", text.Clip(name), text.Clip(list.Names[Colour(n)]), text.Clip(list.Names[Colour(-n)]))
			}
			values, list.Names[Colour(halves[half])] = append(values, halves[half]), strings.TrimSpace(name)
		}
		rows = append(rows, row{l.number, values})
	}
	if slices.ContainsFunc(rows, func(r row) bool { return r.values[0] == 0 }) {
		for _, r := range rows {
			r.values[0]++
		}
	}
	s.signed = true
	numbered, err := s.numbered(rows)
	list.Pieces, list.Rules, list.rimKnown, list.turningKnown, list.orderKnown = numbered.Pieces, Rules{Rim: Free, Signed: true}, true, true, true
	return list, err
}
