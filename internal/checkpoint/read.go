package checkpoint

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"

	"github.com/edgewise/edgewise/internal/text"
	"github.com/edgewise/edgewise/search/units"
)

// Read reads a checkpoint, which may be in use.
func Read(path string) (Contents, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Contents{}, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() {
		return Contents{}, fmt.Errorf("%s: a checkpoint must be a plain file", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return Contents{}, err
	}
	return parse(data, &text.File{Name: path})
}

// A parser takes a checkpoint line by line. Its file serves to word errors.
type parser struct {
	file      *text.File
	contents  Contents
	headerSum uint32
	// damaged has the numbers of the lines with a wrong checksum.
	damaged []int
}

const blanks = "\ufeff \t\r\n"

func parse(data []byte, f *text.File) (Contents, error) {
	p := parser{file: f}
	number := 0
	for raw := range bytes.Lines(data) {
		number++
		line := bytes.Trim(raw, blanks)
		var err error
		switch {
		case len(line) == 0:
		case p.contents.Header == nil:
			err = p.header(line, number, bytes.HasSuffix(raw, []byte("\n")))
		default:
			err = p.record(line, number)
		}
		if err != nil {
			return Contents{}, err
		}
	}
	return p.finish()
}

var headerStart = regexp.MustCompile(`^\{"version":(\d{1,9}),"kind":"` + kind + `"`)

// header reads the first line. ended is whether a line break follows it.
func (p *parser) header(line []byte, number int, ended bool) error {
	body, sum, intact := splitLine(line, 0)
	if !intact && !ended && isCutHeader(line) {
		return nil
	}
	start := headerStart.FindSubmatch(body)
	if start == nil {
		return p.file.Errorf(number, "this is not the start of a checkpoint")
	}
	stored, _ := strconv.Atoi(string(start[1])) // the pattern admits only digits
	if err := p.file.CheckVersion(stored, version); err != nil {
		return err
	}
	var h Header
	err := json.Unmarshal(body, &h)
	if !intact || err != nil || !h.complete() {
		return p.file.Errorf(number,
			"the header is damaged: put in its place the first line of a new checkpoint from the same command")
	}
	p.contents.Header = &h
	p.headerSum = sum
	return nil
}

// complete reports whether a header has all that its goal needs.
func (h *Header) complete() bool {
	switch {
	case !h.Shard.Valid():
		return false
	case h.Goal == units.Optimise:
		return h.Prisoners != nil
	}
	return h.Goal == units.Evolve || h.Goal == units.Prove || h.Plan != nil && h.Edge != nil
}

// isCutHeader reports whether a file's only line is the start of a header, and so holds no work.
func isCutHeader(line []byte) bool {
	start := fmt.Appendf(nil, `{"version":%d,"kind":%q`, version, kind)
	if bytes.HasPrefix(start, line) {
		return true
	}
	holdsRecords := bytes.Contains(line, []byte(`{"part"`)) || bytes.Contains(line, []byte(`{"best"`))
	return bytes.HasPrefix(line, start) && !holdsRecords
}

func (p *parser) record(line []byte, number int) error {
	body, _, intact := splitLine(line, p.headerSum)
	if !intact && headerStart.Match(line) {
		return p.file.Errorf(number,
			"a second checkpoint starts here: keep each in a file of its own, and let merge join them")
	}
	if !intact {
		p.damaged = append(p.damaged, number)
		return nil
	}
	var r Record
	err := json.Unmarshal(body, &r)
	if err != nil || r.Part != nil && !p.contents.Header.covers(*r.Part) {
		return p.file.Errorf(number, "this is not a record of this checkpoint")
	}
	switch {
	case r.Part != nil:
		p.contents.Parts = append(p.contents.Parts, *r.Part)
	case r.Best != nil:
		p.contents.Best = r.Best
	case r.Proof != nil:
		p.contents.Proof = r.Proof
	default:
		p.contents.Population = r.Population
	}
	return nil
}

func (h *Header) covers(part units.Part) bool {
	return h.Plan != nil && part.Within(units.Range(0, h.Plan.Units))
}

func (p *parser) finish() (Contents, error) {
	contents := p.contents
	if len(p.damaged) > 0 {
		records := text.Count(len(p.damaged), "record")
		contents.Damage = p.file.Errorf(p.damaged[0], "%s cut short or damaged, from here on, and left out", records).Error()
	}
	parts, err := units.Gather(contents.Parts)
	if err != nil {
		return Contents{}, p.file.Errorf(0, "%v", err)
	}
	contents.Parts = parts
	return contents, nil
}
