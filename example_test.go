package edgewise_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/edge"
)

func ExampleSolve() {
	puzzle, err := instances.Load("edge:6x6", instances.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	result, err := edgewise.Solve(ctx, puzzle, edgewise.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(result.Status, result.Score, "of", result.Bound)
	// Output: solved 60 of 60
}

func ExampleCount() {
	const pieces = "0 0 1 1\n0 0 1 1\n0 0 1 1\n0 0 1 1\n"
	puzzle, err := edge.Read(strings.NewReader(pieces), "pieces", edge.Reading{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := edgewise.Count(context.Background(), puzzle, edgewise.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Count, "picture,", result.Labelled, "labelled solutions")
	// Output: 1 picture, 24 labelled solutions
}
