package main

import (
	"cmp"
	"math"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
)

func mergeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "merge PATH...", Short: "Join the checkpoints of a search's shards, or name those that are missing", Args: takes(1, math.MaxInt)}
	outputs := addAnswerFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := outputs.check(paths...); err != nil {
			return err
		}
		result, err := edgewise.Merge(cmd.Context(), paths, edgewise.Options{Seed: 1, Notice: notify, Visit: outputs.visit()})
		return outputs.deliver(result, err, func() error { return printResult(result, *outputs.json) })
	}
	return cmd
}

// answerFlags say where an answer goes that was searched for elsewhere.
type answerFlags struct {
	json *bool
	out  string
	list listFile
}

func addAnswerFlags(cmd *cobra.Command) *answerFlags {
	a := &answerFlags{json: addJSONFlag(cmd)}
	cmd.Flags().StringVar(&a.out, "out", "", "write the result to `FILE`, as JSON")
	cmd.Flags().StringVar(&a.list.path, "list", "", "write the solutions of a complete count to `FILE`, one JSON object a line")
	return a
}

func (a *answerFlags) check(inputs ...string) error {
	return cmp.Or(checkOutput(a.out, inputs...), checkOutput(a.list.path, append(inputs, a.out)...))
}

func (a *answerFlags) visit() func(edgewise.Result) error {
	if a.list.path == "" {
		return nil
	}
	return a.list.add
}

// deliver leaves the files alone if there is no answer to put in them.
func (a *answerFlags) deliver(result edgewise.Result, err error, show func() error) error {
	if err != nil {
		return cmp.Or(err, a.list.abandon())
	}
	if result.Status != edgewise.Unknown {
		err = a.list.close()
	}
	if result.Status != edgewise.Unknown || result.Board != nil {
		err = cmp.Or(err, saveResult(a.out, result))
	}
	return cmp.Or(err, show(), error(exitFor(result.Status)))
}
