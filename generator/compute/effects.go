package compute

import (
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Effects are what a piece of code may do to the top-level names. They are read
// from its text, so a branch that was not taken counts too: that it was not
// taken may be just what depends on a param.
type effects struct {
	reads map[string]bool
	// changes holds the names whose values may be changed in place; true means
	// that the change may lie deeper than the outermost list or dict.
	changes map[string]bool
	// inDoubt marks a change that could be to anything the code can reach.
	inDoubt bool
}

func newEffects() effects { return effects{reads: map[string]bool{}, changes: map[string]bool{}} }

func (e *effects) add(other effects) {
	maps.Copy(e.reads, other.reads)
	for name, deep := range other.changes {
		e.changes[name] = e.changes[name] || deep
	}
	e.inDoubt = e.inDoubt || other.inDoubt
}

// mutators are the methods that change a list, a dict or a set.
var mutators = []string{"add", "append", "clear", "discard", "extend", "insert", "pop", "popitem", "remove", "setdefault", "update"}

// A change is a place where a value may be changed in place.
type change struct {
	root *syntax.Ident // the name it is reached through, if there is one
	deep bool
}

func (r *rewriter) noteChange(of syntax.Expr) {
	for deep := false; ; deep = true {
		switch e := of.(type) {
		case *syntax.IndexExpr:
			of = e.X
			continue
		case *syntax.CallExpr: // d.setdefault(k, []).append(x)
			if method, ok := e.Fn.(*syntax.DotExpr); ok {
				of = method.X
				continue
			}
		}
		root, _ := of.(*syntax.Ident)
		r.changes = append(r.changes, change{root, deep})
		return
	}
}

// A freshness says how much of a value is new, and so known to no other name.
type freshness int

const (
	shared       freshness = iota // it may be another name's value
	freshOutside                  // it is new, but what it holds may not be
	fresh
)

func freshnessOf(e syntax.Expr) freshness {
	holding := func(parts ...syntax.Expr) freshness {
		if slices.ContainsFunc(parts, func(part syntax.Expr) bool { return freshnessOf(part) != fresh }) {
			return freshOutside
		}
		return fresh
	}
	switch e := unparen(e).(type) {
	case *syntax.Literal, *syntax.UnaryExpr:
		return fresh
	case *syntax.Ident:
		if e.Name == "None" || e.Name == "True" || e.Name == "False" {
			return fresh
		}
	case *syntax.ListExpr:
		return holding(e.List...)
	case *syntax.DictExpr:
		return holding(e.List...)
	case *syntax.DictEntry:
		return holding(e.Value)
	case *syntax.Comprehension:
		return holding(e.Body)
	case *syntax.SliceExpr:
		return freshOutside
	case *syntax.BinaryExpr:
		if _, isList := e.X.(*syntax.ListExpr); isList && e.Op == syntax.STAR {
			return freshnessOf(e.X)
		} else if e.Op != syntax.AND && e.Op != syntax.OR {
			return holding(e.X, e.Y)
		}
	case *syntax.CallExpr:
		if fn, ok := e.Fn.(*syntax.Ident); ok && slices.Contains([]string{"list", "dict", "set", "sorted", "len", "str", "int"}, fn.Name) {
			return holding(e.Args...)
		}
	}
	return shared
}

func bindingOf(name *syntax.Ident) *resolve.Binding { return name.Binding.(*resolve.Binding) }

func isTopLevel(name *syntax.Ident) bool {
	binding, resolved := name.Binding.(*resolve.Binding)
	return resolved && binding.Scope == resolve.Predeclared
}

// effects sums up the statement. It must have been resolved.
func (r *rewriter) effects() effects {
	e, own := newEffects(), map[*syntax.Ident]bool{}
	for _, use := range r.reads {
		if own[use.name] = use.own; isTopLevel(use.name) && !use.own {
			e.reads[use.name.Name] = true
		}
	}
	for _, c := range r.changes {
		if c.root == nil {
			e.inDoubt = true
			continue
		}
		if isTopLevel(c.root) && !own[c.root] {
			e.changes[c.root.Name] = e.changes[c.root.Name] || c.deep
		}
		if value := r.freshnessOfName(c.root); value == shared || value == freshOutside && c.deep {
			e.inDoubt = true
		}
	}
	return e
}

// freshnessOfName is the least freshness of what the statement assigns to name.
func (r *rewriter) freshnessOfName(name *syntax.Ident) freshness {
	least, declared := fresh, isTopLevel(name)
	for _, a := range r.assignments {
		if a.topLevel && isTopLevel(name) && a.name.Name == name.Name {
			least = min(least, a.value)
		} else if !a.topLevel && !isTopLevel(name) && bindingOf(a.name).First == bindingOf(name).First {
			least, declared = min(least, a.value), declared || a.name == bindingOf(name).First
		}
	}
	if !declared {
		return shared // a parameter, or the variable of a comprehension
	}
	return least
}

const maxReach = 300_000

// reach calls visit on each list, dict, set and function that v is or holds,
// until visit returns false. It reports whether it got to the end, which it
// also does not if there are too many: callers then assume the worst.
func reach(v starlark.Value, visit func(starlark.Value) bool) bool {
	seen := map[any]bool{}
	for todo := []starlark.Value{v}; len(todo) > 0; {
		v, todo = todo[len(todo)-1], todo[:len(todo)-1]
		if tuple, ok := v.(starlark.Tuple); ok {
			if slices.ContainsFunc(tuple, isHolder) && !seen[&tuple[0]] {
				seen[&tuple[0]] = true
				todo = appendHolders(todo, tuple)
			}
			continue
		}
		if !isHolder(v) || seen[v] {
			continue
		}
		if seen[v] = true; !visit(v) || len(seen) > maxReach {
			return false
		}
		switch v := v.(type) {
		case *starlark.List:
			todo = appendHolders(todo, v)
		case *starlark.Dict:
			for _, item := range v.Entries() {
				todo = append(todo, item)
			}
		case *starlark.Builtin:
			todo = append(todo, v.Receiver())
		case *starlark.Function:
			for i := range v.NumParams() {
				todo = append(todo, v.ParamDefault(i))
			}
			for i := range v.NumFreeVars() {
				_, captured := v.FreeVar(i)
				todo = append(todo, captured)
			}
		}
	}
	return true
}

func isHolder(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set, *starlark.Function, *starlark.Builtin, starlark.Tuple:
		return true
	}
	return false
}

func appendHolders(todo []starlark.Value, items starlark.Indexable) []starlark.Value {
	for i := range items.Len() {
		if item := items.Index(i); isHolder(item) {
			todo = append(todo, item)
		}
	}
	return todo
}

func isCallable(v starlark.Value) bool {
	_, ok := v.(starlark.Callable)
	return ok
}

func holdsCode(v starlark.Value) bool {
	return !reach(v, func(part starlark.Value) bool { return !isCallable(part) })
}
