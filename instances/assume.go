package instances

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/text"
)

// Assume settles what a file's numbers cannot tell, in the words of the command line.
// What is empty is detected, or has its default.
type Assume struct {
	// Rim is "grey", "free" or "uniform", and Turning "yes" or "no". They apply to generated puzzles too.
	Rim     string `json:"rim,omitempty"`
	Turning string `json:"turning,omitempty"`
	// Signed generates halves in place of colours. A file shows that by itself.
	Signed bool `json:"signed,omitempty"`
	// Size is rows by columns, as in "6x12", and Grey the number of that colour.
	Size string `json:"size,omitempty"`
	Grey string `json:"grey,omitempty"`
	// Wrap is for a cable file that cannot say so. Unique and Barriers, a share from 0 to 1, are for generated cables.
	Wrap     bool    `json:"wrap,omitempty"`
	Unique   bool    `json:"unique,omitempty"`
	Barriers float64 `json:"barriers,omitempty"`
	// HintFormat is the dialect of the hint file.
	HintFormat string `json:"hint_format,omitempty"`
}

func (o Options) reading() (as edge.Reading, err error) {
	as.Dialect, as.Order = edge.Dialect(o.Format), o.EdgeOrder
	if o.Rim != "" {
		rim, known := map[string]edge.Rim{"grey": edge.Framed, "gray": edge.Framed, "free": edge.Free, "uniform": edge.Uniform}[strings.ToLower(o.Rim)]
		if as.Rim = &rim; !known {
			return as, fmt.Errorf("unknown rim %q: want grey, free or uniform", text.Clip(o.Rim))
		}
	}
	if o.Turning != "" {
		turning, known := map[string]bool{"yes": true, "no": false}[strings.ToLower(o.Turning)]
		if as.Turning = &turning; !known {
			return as, fmt.Errorf("turning is yes or no, found %q", text.Clip(o.Turning))
		}
	}
	if o.Grey != "" {
		grey, err := strconv.ParseUint(o.Grey, 10, 15)
		if as.Grey = new(edge.Colour(grey)); err != nil {
			return as, fmt.Errorf("grey is the number of a colour, found %q", text.Clip(o.Grey))
		}
	}
	if o.Size != "" {
		as.Rows, as.Cols, err = parseSize(strings.ToLower(o.Size))
	}
	return as, err
}

func (o Options) checkEdge() error {
	if o.Wrap || o.Unique || o.Barriers != 0 {
		return errors.New("--wrap, --unique and --barriers apply only to cables")
	}
	return nil
}

func (o Options) rules() (rules edge.Rules, err error) {
	as, err := o.reading()
	err = cmp.Or(err, o.checkEdge())
	if rules.Signed, rules.Fixed = o.Signed, as.Turning != nil && !*as.Turning; as.Rim != nil {
		rules.Rim = *as.Rim
	}
	return rules, err
}
