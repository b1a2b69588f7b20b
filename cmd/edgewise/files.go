package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"

	"github.com/edgewise/edgewise"
)

const fileMode = 0o644

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its path is that of a temporary file
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// checkOutput refuses a path that cannot be written or that would replace one of the command's
// other files. It leaves an existing file as it is. An empty path is not checked.
func checkOutput(path string, others ...string) error {
	if path == "" {
		return nil
	}
	target, targetErr := os.Stat(path)
	for _, other := range others {
		info, err := os.Stat(other)
		if other != "" && filepath.Clean(other) == filepath.Clean(path) || targetErr == nil && err == nil && os.SameFile(target, info) {
			return fmt.Errorf("will not write %s: the command also reads or writes it", path)
		}
	}
	w, err := atomicwriter.New(path, fileMode)
	if err == nil {
		err = w.Close()
	}
	return cannotWrite(path, err)
}

// saveResult does nothing for an empty path.
func saveResult(path string, result edgewise.Result) error {
	if path == "" {
		return nil
	}
	data, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return cannotWrite(path, atomicwriter.WriteFile(path, append(data, '\n'), fileMode))
}

// writeOutput sends what write produces to standard output, or in place of the file at path.
func writeOutput(path string, write func(io.Writer) error) error {
	if path == "" {
		return write(os.Stdout)
	}
	w, err := atomicwriter.New(path, fileMode)
	if err != nil {
		return cannotWrite(path, err)
	}
	return cmp.Or(write(w), cannotWrite(path, w.Close()))
}

// A listFile streams solutions to a file, which it makes only once there is something to put in
// its place. With no path it does nothing.
type listFile struct {
	path   string
	file   *os.File
	buffer *bufio.Writer
}

func (l *listFile) open() (err error) {
	if l.file == nil {
		l.file, err = os.Create(l.path)
		l.buffer = bufio.NewWriter(l.file)
	}
	return cannotWrite(l.path, err)
}

func (l *listFile) add(solution edgewise.Result) error {
	if err := l.open(); err != nil {
		return err
	}
	return cannotWrite(l.path, json.NewEncoder(l.buffer).Encode(solution))
}

// close ends the list of a count that ran, which may be empty.
func (l *listFile) close() error {
	if l.path == "" {
		return nil
	}
	return cmp.Or(l.open(), l.abandon())
}

// abandon keeps what has been listed.
func (l *listFile) abandon() error {
	if l.file == nil {
		return nil
	}
	return cannotWrite(l.path, cmp.Or(l.buffer.Flush(), l.file.Close()))
}
