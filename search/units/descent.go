package units

import (
	"encoding/json"
	"errors"
)

// DescentUnits is how many units the shards of a [Descent] share out.
const DescentUnits = 1 << 16

// A Descent is how far one shard of a search for the optimum has come. It tries its bound as a target:
// either a board reaches that, or the bound falls by one.
type Descent struct {
	// Bound is the best score that the shard has not ruled out.
	Bound int `json:"bound"`
	// Fingerprint, unless it is empty, is of tables that chose which one of some equivalent boards to look for.
	// Work with other tables cannot be added to this.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Done holds no board that reaches Bound.
	Done []Part `json:"done,omitempty"`
}

// ReadDescent returns the descent that the state of a proof holds, or nil if there is no state.
func ReadDescent(state json.RawMessage) (*Descent, error) {
	if state == nil {
		return nil, nil
	}
	var d Descent
	if json.Unmarshal(state, &d) != nil {
		return nil, errors.New("the checkpoint's search is not one for an optimum")
	}
	return &d, nil
}

// Settled reports whether the shard is known to have no board that beats a score. A nil descent has not begun.
func (d *Descent) Settled(score int) bool { return d != nil && d.Bound <= score }
