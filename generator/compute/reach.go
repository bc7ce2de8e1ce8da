package compute

import (
	"slices"

	"go.starlark.net/starlark"
)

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
