// Package cnf builds formulas in conjunctive normal form. A formula is written to a sink, so one
// encoding serves a solver, a file, a counter or a model checker.
package cnf

import "context"

// A Lit is a variable, numbered from 1, or with a minus sign its negation.
type Lit int32

// A Sink takes clauses. It must not keep the slice.
type Sink interface {
	AddClause(lits ...Lit)
}

// A Model holds the value of variable v at index v.
type Model []bool

// Holds reports whether a literal is true. A variable that the model lacks is false.
func (m Model) Holds(l Lit) bool {
	v := int(max(l, -l))
	return (v < len(m) && m[v]) == (l > 0)
}

// A Builder hands out every variable of a formula and passes its clauses on.
type Builder struct {
	Vars, Clauses int
	ctx           context.Context
	sink          Sink
}

// NewBuilder returns a builder that writes to sink, or only counts if sink is nil. Once ctx has
// ended it drops clauses, so a formula is whole only if [Builder.Err] is nil after it is built.
func NewBuilder(ctx context.Context, sink Sink) *Builder { return &Builder{ctx: ctx, sink: sink} }

// Err returns the context's error.
func (b *Builder) Err() error { return b.ctx.Err() }

// Var returns a new variable.
func (b *Builder) Var() Lit {
	b.Vars++
	return Lit(b.Vars)
}

func (b *Builder) vars(n int) []Lit {
	lits := make([]Lit, n)
	for i := range lits {
		lits[i] = b.Var()
	}
	return lits
}

// AddClause requires one of lits to be true.
func (b *Builder) AddClause(lits ...Lit) {
	b.Clauses++
	if b.sink != nil && b.Err() == nil {
		b.sink.AddClause(lits...)
	}
}

// Implies requires one of then to be true when l is.
func (b *Builder) Implies(l Lit, then ...Lit) {
	b.AddClause(append([]Lit{-l}, then...)...)
}
