package edge

// The links of the e2.bucas.name viewer, in which records are announced. They are parsed, never fetched.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

const viewerLetters = "abcdefghijklmnopqrstuvw"

// motifOrders gives, for each letter of a link, the default letter that it stands for.
var motifOrders = map[string]string{"jblackwood": "abglqejotchmrfkpudinsvw", "marie": "abglqejotchmrfkpudinsvw", "jef": "atojeqlgbupkfrmhcwvsnid"}

var parameter = regexp.MustCompile(`(?:^|[#?&;"'(<\[])(\w+)=([\w.-]*\w)`)

// hasViewerURL is false for a file of numbers that only cites a link.
func hasViewerURL(s *sheet) bool {
	return len(s.rows) < 2 && strings.Contains(strings.ToLower(s.Text), "board_edges=")
}

func parseViewerURLs(s *sheet) (layouts []layout, err error) {
	number := 0
	for line := range strings.Lines(s.Text) {
		number++
		for link := range strings.FieldsSeq(line) {
			if !strings.Contains(strings.ToLower(link), "board_edges=") {
				continue
			}
			l, err := parseViewerURL(link)
			if err != nil {
				return nil, s.Errorf(number, "%w", err)
			}
			layouts = append(layouts, l)
		}
	}
	if len(layouts) == 0 {
		return nil, s.Errorf(0, "found no link with board_edges")
	}
	return layouts, nil
}

func parseViewerURL(link string) (l layout, err error) {
	values := map[string]string{}
	for _, match := range parameter.FindAllStringSubmatch(link, -1) {
		values[strings.ToLower(match[1])] = match[2]
	}
	edges := strings.ToLower(values["board_edges"])
	side := cmp.Or(values["puzzle_size"], strconv.Itoa(root(len(edges)/4)))
	size, err := parseFields([]string{cmp.Or(values["board_h"], side), cmp.Or(values["board_w"], side)})
	if err != nil {
		return l, fmt.Errorf("the size in the link: %w", err)
	}
	if name := values["motifs_order"]; motifOrders[strings.ToLower(name)] != "" {
		edges = strings.Map(func(r rune) rune {
			if at := strings.IndexRune(viewerLetters, r); at >= 0 {
				return rune(motifOrders[strings.ToLower(name)][at])
			}
			return r
		}, edges)
	}
	if l.shown, err = boardOfLetters(edges, size[0], size[1]); err != nil {
		return l, err
	}
	l.id = values["puzzle"]
	l.number(values["board_pieces"])
	for hint := range strings.SplitSeq(values["hints"], "-") {
		pos, _, _ := strings.Cut(hint, ".")
		if cell, err := strconv.Atoi(pos); err == nil && cell < len(l.shown.Cells) {
			l.pinned = append(l.pinned, cell)
		} else if hint != "" {
			return l, fmt.Errorf("the hint %q is not a cell of the board", text.Clip(hint))
		}
	}
	return l, nil
}

// number takes the piece numbers of a link, if it has three digits for each cell.
func (l *layout) number(digits string) {
	cells := l.shown.Cells
	if len(digits) != 3*len(cells) || strings.Trim(digits, "0123456789") != "" {
		return
	}
	numbers, first := make([]int, len(cells)), 1
	for i, cell := range cells {
		if numbers[i], _ = strconv.Atoi(digits[3*i:][:3]); cell.Piece != 0 && numbers[i] == 0 {
			first = 0 // as in the viewer's own small sample
		}
	}
	for i := range cells {
		if cells[i].Piece != 0 {
			cells[i].Piece = numbers[i] + 1 - first
		}
	}
	l.suggestsNumbers = true
}

func boardOfLetters(edges string, rows, cols int) (*Board, error) {
	if err := checkSize(rows, cols); err != nil {
		return nil, err
	}
	if len(edges) != 4*rows*cols {
		return nil, fmt.Errorf("a %dx%d board needs %d letters, found %d: is the link cut short?", rows, cols, 4*rows*cols, len(edges))
	}
	pieces := make([]Piece, rows*cols)
	for i, letter := range []byte(edges) {
		if letter < 'a' || letter > 'z' {
			return nil, fmt.Errorf("the edges are letters, found %q", letter)
		}
		pieces[i/4][i%4] = Colour(letter - 'a')
	}
	return boardOfPieces(rows, cols, pieces), nil
}

// ViewerURL returns the link that shows a board at e2.bucas.name, or why the viewer cannot.
func (b *Board) ViewerURL() (string, error) {
	if err := b.checkShape(); err != nil {
		return "", err
	}
	pieces, mostPieces := b.withGreyZero(len(viewerLetters)-1), 999
	if b.Rules.Rim != Framed || b.Rules.Signed || slices.Max(coloursOf(pieces)) >= Colour(len(viewerLetters)) {
		return "", errors.New("the viewer shows only framed boards of at most 22 colours, with no signed halves")
	}
	var edges, numbers strings.Builder
	for i, piece := range pieces {
		for _, colour := range piece {
			edges.WriteByte(viewerLetters[colour])
		}
		fmt.Fprintf(&numbers, "%03d", b.Cells[i].Piece)
	}
	link := fmt.Sprintf("https://e2.bucas.name/#puzzle=edgewise&board_w=%d&board_h=%d&board_edges=%s", b.Cols, b.Rows, &edges)
	if !slices.ContainsFunc(b.Cells, func(c Cell) bool { return c.Piece < 0 || c.Piece > mostPieces }) {
		link += "&board_pieces=" + numbers.String()
	}
	return link, nil
}
