package engine

import "github.com/espalier-bt/espalier/runtime/internal/host"

// nursery allocates a crowd's agents and instances in slabs. A round then reads memory at an even
// stride, which the processor fetches ahead. A slab is only freed with the last of its agents, so
// slabs are used only once many have been spawned with no despawn in between.
type nursery struct {
	spawned   int
	agents    []Agent
	instances map[*program]*instanceSlab
}

type instanceSlab struct {
	spawned int
	blocks  []host.Pointer
}

const (
	spawnsBeforeSlabs = 2048
	slabLength        = 512
)

func (n *nursery) newAgent() *Agent {
	if n.spawned++; n.spawned <= spawnsBeforeSlabs {
		return new(Agent)
	}
	if len(n.agents) == 0 {
		n.agents = make([]Agent, slabLength)
	}
	a := &n.agents[0]
	n.agents = n.agents[1:]
	return a
}

func (n *nursery) newInstance(p *program) *instance {
	if n.spawned <= spawnsBeforeSlabs {
		return p.newInstance()
	}
	slab := n.instances[p]
	if slab == nil {
		if slab = (&instanceSlab{}); n.instances == nil {
			n.instances = map[*program]*instanceSlab{}
		}
		n.instances[p] = slab
	}
	if slab.spawned++; len(slab.blocks) == 0 {
		slab.blocks = p.instance.NewMany(min(slab.spawned, slabLength)) // a tree that few run wastes little
	}
	inst := host.At[instance](slab.blocks[0], 0)
	inst.program, slab.blocks = p, slab.blocks[1:]
	return inst
}
