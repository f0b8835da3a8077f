package engine

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// builtins are the methods that every agent has. Each finds its arguments in
// r.args, and returns its result as an integer.
var builtins = map[string]func(r *run) (result int, ok bool){
	meta.LogMessage: func(r *run) (int, bool) {
		r.log(r.args[0].Text())
		return 0, true
	},
	meta.VectorLength: func(r *run) (int, bool) { return r.args[0].Len(), true },
	meta.VectorContains: func(r *run) (int, bool) {
		return min(r.args[0].Index(r.args[1])+1, 1), true
	},
	meta.VectorAdd: func(r *run) (int, bool) { return 0, r.args[0].Append(r.args[1]) },
	meta.VectorRemove: func(r *run) (int, bool) {
		if i := r.args[0].Index(r.args[1]); i >= 0 {
			r.args[0].Remove(i)
		}
		return 0, true
	},
	meta.VectorClear: func(r *run) (int, bool) {
		r.args[0].Clear()
		return 0, true
	},
}

func (b *builder) builtin(method *meta.Method, args []operand) (fetcher, error) {
	if method.Params[0].Writes && args[0].Form != meta.Variable {
		return nil, diag.Say("%s is not a variable, so it cannot be assigned", args[0].Phrase())
	}
	do, shape, temp := builtins[method.Name], b.types.Native(method.Result), b.newTemps(1)
	return func(r *run) host.Cell {
		if !r.fetchAll(args) {
			return host.Cell{}
		}
		answer, ok := do(r)
		if !ok {
			r.fail(diag.Say("the object is not a %s", r.args[0].Shape.Go.Elem().String()))
		}
		if r.conclude(ok) == Failure {
			return host.Cell{}
		}
		if method.Result == meta.Void {
			return nothing
		}
		result := r.temp(shape, temp)
		result.SetInt(int64(answer))
		return result
	}, nil
}

func (r *run) log(text string) {
	r.tellInspector(Logged, text)
	r.passOn(text)
}

func (r *run) passOn(text string) {
	if r.world.log != nil && r.world.together {
		r.agent.rarely().deferred = append(r.agent.rarely().deferred, func(r *run) { r.passOn(text) })
	} else if r.world.log != nil {
		r.world.log(r.agent, text)
	}
}
