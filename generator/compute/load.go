package compute

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"saltus/generator/problem"
	"saltus/generator/source"
)

// load binds the names of a load statement, each with what it rests on in its file.
func (s *scope) load(stmt *syntax.LoadStmt) {
	module, fault := s.page.module(s.file, stmt)
	for i, to := range stmt.To {
		from, failure := stmt.From[i], fault
		if failure == nil {
			failure = s.vetBinding(to)
		}
		if failure == nil {
			failure = s.page.vetExport(module, from)
		}
		if failure != nil {
			s.page.Problems = append(s.page.Problems, *failure)
			s.names[to.Name].basis.failure = failure
			continue
		}
		s.values[to.Name] = module.values[from.Name]
		// The file's own names mean nothing here, but its functions may change their arguments.
		use, n := newEffects(), new(name)
		use.reads[from.Name] = true
		use = module.follow(use)
		n.absorb(module.basisOf(use), effects{inDoubt: use.inDoubt, inClosures: use.inClosures}, s.values[to.Name])
		s.names[to.Name] = n
	}
}

func (p *Page) vetExport(module *scope, from *syntax.Ident) *problem.Problem {
	switch n := module.names[from.Name]; {
	case strings.HasPrefix(from.Name, "_"):
		return new(problem.New(p.position(from.NamePos), "%s is private to %s, as it begins with _", from.Name, module.file))
	case n == nil && module.unreadable != nil:
		return module.unreadable
	case n == nil:
		known := slices.Collect(maps.Keys(module.names))
		return new(problem.New(p.position(from.NamePos), "%s does not define %s%s", module.file, from.Name, problem.Suggest(from.Name, known)))
	}
	return nil
}

// module runs the file that stmt names, unless it has been run already.
func (p *Page) module(from string, stmt *syntax.LoadStmt) (*scope, *problem.Problem) {
	site, at := p.engine.site, p.position(stmt.Module.TokenPos)
	file, err := site.Find(source.Name(from), stmt.ModuleName())
	if err != nil {
		return nil, new(problem.New(at, "load: %v", err))
	}
	if module, ok := p.loaded[file]; ok {
		if module == nil {
			return nil, new(problem.New(at, "load: %s loads itself, directly or through other files", source.File(file)))
		}
		return module, nil
	}
	key := fmt.Sprint(file, starlark.StringDict(p.params))
	if module, ok := p.engine.modules.Load(key); ok {
		return module.(*scope), nil
	}
	code, err := site.Code(file)
	if fault, ok := errors.AsType[problem.Problem](err); ok {
		return nil, &fault
	} else if err != nil {
		return nil, new(problem.New(at, "load: %v", err))
	}
	p.loaded[file] = nil
	module := p.newScope(source.File(file))
	module.run([]source.Text{{Content: code, Pos: problem.Start(module.file)}})
	for id := range module.names {
		if v := module.values[id]; v != nil {
			v.Freeze()
		}
	}
	p.loaded[file] = module
	if p.subject.Ties() == 0 && len(p.Problems) == 0 {
		p.engine.modules.Store(key, module)
	}
	return module, nil
}
