package compute

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"saltus/generator/problem"
	"saltus/generator/source"
	"saltus/generator/vocabulary"
)

// A scope is the top level of a page or of a loaded file.
type scope struct {
	page   *Page
	file   string
	values starlark.StringDict
	// names holds the params, and every name that a statement binds, from the start.
	names map[string]*name
	// unreadable is the first block that could not be parsed.
	unreadable *problem.Problem
}

// A name is what is known of one top-level name.
type name struct {
	basis   Basis
	isParam bool
	// latent are the effects of calling the functions in its value.
	latent *effects
	// sources are the names whose values it might have been given instead, had a
	// param or a search turned out otherwise.
	sources map[string]bool
	// definition is the expression it was last given by a plain assignment.
	definition syntax.Expr
}

func (p *Page) newScope(file string) *scope {
	s := &scope{page: p, file: file, values: maps.Clone(p.engine.builtins), names: map[string]*name{}}
	s.values[scopeName] = setter(s.values)
	for param, value := range p.params {
		s.values[param] = value
		s.names[param] = &name{isParam: true, basis: Basis{params: map[string]bool{param: true}}}
	}
	return s
}

// A statement is a top-level statement, as written and as it will run.
type statement struct {
	syntax.Stmt
	rewriter
	code []syntax.Stmt
}

func newStatement(stmt syntax.Stmt) *statement {
	st := &statement{Stmt: stmt, rewriter: rewriter{assigned: map[string]bool{}}}
	if load, ok := stmt.(*syntax.LoadStmt); ok {
		for _, to := range load.To {
			st.target(to, nil)
		}
	} else {
		st.code = st.stmt(stmt)
	}
	return st
}

func (st *statement) binds() (names []*syntax.Ident) {
	for _, a := range st.assignments {
		if a.topLevel {
			names = append(names, a.name)
		}
	}
	return names
}

// wordsBound matches what a block that cannot be parsed was probably to bind.
var wordsBound = regexp.MustCompile(`(?m)^(?:def +(\w+)|(\w+) *=)`)

func (s *scope) run(blocks []source.Text) {
	var steps []func()
	for _, block := range blocks {
		stmts, fault := s.page.parseBlock(block)
		if fault != nil {
			s.page.Problems = append(s.page.Problems, *fault)
			s.unreadable = fault
			steps = append(steps, func() {
				for _, m := range wordsBound.FindAllStringSubmatch(block.Content, -1) {
					s.names[m[1]+m[2]] = &name{basis: Basis{failure: fault}}
				}
			})
		}
		for _, stmt := range stmts {
			st := newStatement(stmt)
			for _, id := range st.binds() {
				if s.names[id.Name] == nil {
					s.names[id.Name] = new(name)
				}
			}
			steps = append(steps, func() { s.execute(st) })
		}
	}
	for _, step := range steps {
		step()
	}
}

// execute runs a statement of a block, and reports it if it fails of itself.
func (s *scope) execute(st *statement) {
	if load, ok := st.Stmt.(*syntax.LoadStmt); ok {
		s.load(load)
	} else if _, fault := s.attempt(st); fault != nil {
		s.page.Problems = append(s.page.Problems, *fault)
	}
}

// eval evaluates an expression as an assignment to a name of its own.
func (s *scope) eval(expr syntax.Expr) Result {
	const result = "$value"
	pos := syntax.Start(expr)
	s.names[result] = new(name)
	defer delete(s.names, result)
	basis, fault := s.attempt(newStatement(&syntax.AssignStmt{OpPos: pos, Op: syntax.EQ, LHS: ident(result, pos), RHS: expr}))
	switch {
	case fault != nil:
		return Result{Basis: basis, Problem: fault}
	case basis.failure != nil:
		fault := problem.Fail(s.page.position(pos), "not evaluated: it needs %s, which failed at %s", s.failedName(expr), basis.failure.Pos)
		return Result{Basis: basis, Problem: &fault}
	}
	return Result{Basis: basis, Value: s.values[result]}
}

// failedName returns the first name in expr that a failure has reached.
func (s *scope) failedName(expr syntax.Expr) string {
	failed := ""
	syntax.Walk(expr, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok && failed == "" && s.names[id.Name] != nil && s.names[id.Name].basis.failure != nil {
			failed = id.Name
		}
		return true
	})
	return cmp.Or(failed, "a statement")
}

// attempt runs st unless it needs a statement that failed, and passes what it
// rests on to the names that it binds or may change. fault is its own failure.
func (s *scope) attempt(st *statement) (basis Basis, fault *problem.Problem) {
	program, err := starlark.FileProgram(&syntax.File{Path: s.file, Stmts: st.code, Options: dialect}, func(string) bool { return true })
	if err != nil {
		fault = s.page.resolveProblem(err, syntax.Start(st))
		s.bind(st, Basis{failure: fault}, newEffects())
		return Basis{}, fault
	}
	all := s.follow(st.effects())
	basis = s.basisOf(all)
	if fault = s.vet(st); fault != nil && fault == s.unreadable {
		basis.failure, fault = fault, nil
	}
	_, isDef := st.Stmt.(*syntax.DefStmt)
	var exposed map[starlark.Value]bool
	if !isDef {
		exposed = s.exposed(all)
	}
	if fault == nil && basis.failure == nil {
		s.page.noted = map[vocabulary.Evidence]bool{}
		fault = s.page.runProgram(program, s.values, syntax.Start(st))
		basis = basis.with(Basis{evidence: s.page.noted})
		s.page.noted = nil
	}
	basis = basis.with(Basis{failure: fault})
	if !isDef {
		s.passOn(basis, all, exposed)
	}
	s.bind(st, basis, all)
	return basis, fault
}

// A setter is the value of $scope. Setting a field of it binds a top-level name.
type setter starlark.StringDict

func (s setter) SetField(name string, v starlark.Value) error {
	s[name] = v
	return nil
}

func (s setter) Attr(name string) (starlark.Value, error) { return s[name], nil }
func (s setter) AttrNames() []string                      { return nil }
func (s setter) String() string                           { return scopeName }
func (s setter) Type() string                             { return "scope" }
func (s setter) Freeze()                                  {}
func (s setter) Truth() starlark.Bool                     { return true }
func (s setter) Hash() (uint32, error)                    { return 0, fmt.Errorf("unhashable type: %s", s.Type()) }
