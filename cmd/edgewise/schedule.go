package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// scheduleFlags are --breaks and --order. Either gives the options a schedule.
type scheduleFlags struct {
	opts *edgewise.Options
	// orderFile is empty unless the fill order is to be read from it.
	orderFile string
}

func addScheduleFlags(cmd *cobra.Command, opts *edgewise.Options) *scheduleFlags {
	s := &scheduleFlags{opts: opts}
	cmd.Flags().Func("breaks",
		"edge: the backtracker may make one more mismatch from each depth of `LIST` on; or auto, or none", s.setBreaks)
	cmd.Flags().Func("order",
		"edge: it fills the cells in `ORDER`: rows, columns, spiral, diagonal, or that of a file", s.setOrder)
	return s
}

func (s *scheduleFlags) schedule() *backtrack.Schedule {
	if s.opts.Schedule == nil {
		s.opts.Schedule = &backtrack.Schedule{}
	}
	return s.opts.Schedule
}

func (s *scheduleFlags) setBreaks(list string) error {
	schedule := s.schedule()
	schedule.Breaks = []int{}
	switch strings.ToLower(strings.TrimSpace(list)) {
	case "auto":
		schedule.Breaks = nil
		return nil
	case "none", "":
		return nil
	}
	for _, word := range text.Words(list) {
		depth, err := strconv.Atoi(word)
		if err != nil {
			return errors.New("want depths with commas between them, such as 201,206,211, or auto, or none")
		}
		schedule.Breaks = append(schedule.Breaks, depth)
	}
	return nil
}

func (s *scheduleFlags) setOrder(order string) error {
	schedule := s.schedule()
	schedule.Order = backtrack.Order(strings.ToLower(order))
	s.orderFile = ""
	if !slices.Contains(backtrack.Orders(), schedule.Order) {
		schedule.Order = ""
		s.orderFile = order
	}
	return nil
}

// load reads the file of the fill order, if there is one.
func (s *scheduleFlags) load(p puzzle.Instance) (err error) {
	if s.orderFile == "" {
		return nil
	}
	s.opts.Schedule.Cells, err = instances.LoadFillOrder(s.orderFile, p)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; the orders with a name are %s", err, text.List(backtrack.Orders()))
	}
	return err
}
