// Package text turns users' files into numbered lines, and reports errors by file and line.
package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"unicode"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size limit of a puzzle, hint or board file.
const MaxBytes = 16 << 20

// A File is decoded text whose lines end in \n.
type File struct {
	Name string
	Text string
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "")

// Open parses the file at path, or standard input for "-". On an error it returns the zero T,
// never a typed nil.
func Open[T any](path string, parse func(r io.Reader, name string) (T, error)) (value T, err error) {
	r, name := os.Stdin, "standard input"
	if path != "-" {
		if r, err = os.Open(path); err != nil {
			return value, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
		}
		defer r.Close()
		name = path
	}
	parsed, err := parse(r, name)
	if err != nil {
		return value, err
	}
	return parsed, nil
}

// Read reads a whole file of UTF-8, or of UTF-16 where a byte-order mark says so.
// It refuses one that is empty, binary or over MaxBytes.
func Read(r io.Reader, name string) (*File, error) { return ReadUpTo(r, name, MaxBytes) }

// ReadUpTo is [Read] with another limit.
func ReadUpTo(r io.Reader, name string, limit int) (*File, error) {
	f := &File{Name: name}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, xunicode.BOMOverride(transform.Nop)), int64(limit)+1))
	if err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	if len(data) > limit {
		return nil, f.Errorf(0, "the file is larger than the limit of %d MB", limit>>20)
	}
	f.Text = lineEnds.Replace(string(data))
	if at := strings.IndexFunc(f.Text, isBinary); at >= 0 {
		return nil, f.Errorf(f.LineAt(at), "not a text file: it holds the byte 0x%02x", f.Text[at])
	}
	if strings.TrimSpace(f.Text) == "" {
		return nil, f.Errorf(0, "the file is empty")
	}
	return f, nil
}

func isBinary(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }

// Lines yields each line with its number, without its # comment and outer blanks.
// It passes over lines with nothing left.
func (f *File) Lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(f.Text) {
			number++
			line, _, _ = strings.Cut(line, "#")
			if line = strings.TrimSpace(line); line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// IsJSON reports whether the file looks like a JSON object.
func (f *File) IsJSON() bool { return strings.HasPrefix(strings.TrimSpace(f.Text), "{") }

// Errorf returns an error that names the file and, unless it is 0, the line.
func (f *File) Errorf(line int, format string, args ...any) error {
	place := f.Name
	if line > 0 {
		place = fmt.Sprintf("%s:%d", f.Name, line)
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}

// LineAt returns the line of a byte.
func (f *File) LineAt(offset int) int {
	return 1 + strings.Count(f.Text[:max(0, min(offset, len(f.Text)))], "\n")
}

// JSON decodes the file into a T.
func JSON[T any](f *File) (T, error) {
	var value T
	err := json.Unmarshal([]byte(f.Text), &value)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return value, f.Errorf(f.LineAt(int(syntax.Offset)-1), "bad JSON: %w", err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return value, f.Errorf(f.LineAt(int(mismatch.Offset)), "%q cannot be a JSON %s", strings.ToLower(mismatch.Field), Clip(mismatch.Value))
	}
	if err != nil {
		return value, f.Errorf(0, "%w", err)
	}
	return value, nil
}

// CheckVersion refuses a stored format that is newer than this release knows.
func (f *File) CheckVersion(version, newest int) error {
	if version > newest {
		return f.Errorf(0, "this is format version %d, and this edgewise reads up to %d: upgrade it", version, newest)
	}
	return nil
}

// Clip shortens a user's text to fit in a message.
func Clip(s string) string {
	const most = 40
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[:most], "") + "..."
}

// List joins words as a sentence does: "a, b and c". A long list is cut short.
func List[T any](items []T) string {
	const most = 12
	var words []string
	for _, item := range items[:min(most, len(items))] {
		words = append(words, fmt.Sprint(item))
	}
	if len(items) > most {
		words = append(words, fmt.Sprintf("%d more", len(items)-most))
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// Count spells n things: "1 piece", "2 pieces".
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// OneLine replaces control characters, so that a user's text cannot break a line or steer a terminal.
func OneLine(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsControl), " ") }

// Words splits a line at blanks, commas and semicolons, and drops a spreadsheet's quotes.
func Words(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"' })
}

// HasLine reports whether the words of one of a file's first lines match.
func HasLine(r io.Reader, matches func(words []string) bool) bool {
	const mostLines, longest = 1000, 1000
	f, err := Read(r, "")
	if err != nil {
		return false
	}
	for number, line := range f.Lines() {
		if number > mostLines || matches(Words(line[:min(len(line), longest)])) {
			return number <= mostLines
		}
	}
	return false
}
