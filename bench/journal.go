package bench

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/edgewise/edgewise/internal/lock"
)

// A journal is the file of finished rows, one JSON object a line. It is only ever added to.
type journal struct {
	file    *os.File
	release func()
	rows    map[string]Row
}

type journalLine struct {
	Version int    `json:"version"`
	Kind    string `json:"kind"`
	Row
}

const rowKind = "bench-row"

func openJournal(path string) (*journal, error) {
	release, err := lock.Take(path)
	if err != nil {
		return nil, err
	}
	j := &journal{release: release}
	if err := j.read(path); err != nil {
		j.close()
		return nil, err
	}
	return j, nil
}

// read leaves the file ready for the next row, and unchanged if it is not a journal.
func (j *journal) read(path string) (err error) {
	if j.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return err
	}
	if info, err := j.file.Stat(); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s: a checkpoint must be a plain file", path)
	}
	data, err := io.ReadAll(j.file)
	if err != nil {
		return err
	}
	var whole int
	if j.rows, whole, err = parseJournal(data); err != nil {
		return fmt.Errorf("%s:%w", path, err)
	}
	_, err = j.file.Seek(int64(whole), io.SeekStart)
	if err = cmp.Or(err, j.file.Truncate(int64(whole))); err == nil && whole > 0 && data[whole-1] != '\n' {
		_, err = j.file.WriteString("\n")
	}
	return err
}

// parseJournal also returns the length of the data without a last line that a crash cut short.
func parseJournal(data []byte) (rows map[string]Row, whole int, err error) {
	rows = map[string]Row{}
	start, number := fmt.Appendf(nil, `{"version":%d,"kind":%q`, formatVersion, rowKind), 0
	for raw := range bytes.Lines(data) {
		number++
		if content := bytes.Trim(raw, "\ufeff \t\r\n\x00"); len(content) > 0 {
			var line journalLine
			err := json.Unmarshal(content, &line)
			switch {
			case err != nil && raw[len(raw)-1] != '\n' && (bytes.HasPrefix(content, start) || bytes.HasPrefix(start, content)):
				return rows, whole, nil
			case line.Kind == rowKind && line.Version > formatVersion:
				return nil, 0, fmt.Errorf("%d: this is format version %d, and this edgewise reads up to %d: upgrade it", number, line.Version, formatVersion)
			case err != nil || line.Kind != rowKind || line.Status == "":
				return nil, 0, fmt.Errorf("%d: this is not a row of a benchmark's checkpoint", number)
			}
			rows[line.ID()] = line.Row
		}
		whole += len(raw)
	}
	return rows, whole, nil
}

func (j *journal) add(row Row) error {
	j.rows[row.ID()] = row
	return cmp.Or(json.NewEncoder(j.file).Encode(journalLine{formatVersion, rowKind, row}), j.file.Sync())
}

// close has nothing to report, since every row was synced.
func (j *journal) close() {
	_ = j.file.Close()
	j.release()
}
