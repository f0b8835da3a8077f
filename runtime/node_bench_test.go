package runtime_test

import (
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/workloads"
)

// sampler has methods that do next to nothing, so that its trees time the runtime alone.
type sampler struct {
	Count int32
	Wide  int
	Mask  uint32
	Ratio float32
	Name  string
}

func (s *sampler) Run() runtime.Status                   { return runtime.Running }
func (s *sampler) Play(string) runtime.Status            { return runtime.Success }
func (s *sampler) Aim(x int32, y float32) runtime.Status { return runtime.Success }
func (s *sampler) Sense() int32                          { return s.Count }
func (s *sampler) Near(distance float32) bool            { return s.Ratio < distance }

const samplerMeta = `<meta>
  <agents><agent classfullname="Sampler" base="behaviac::Agent">
    <Member Name="Count" Type="int" /><Member Name="Wide" Type="int" /><Member Name="Mask" Type="uint" />
    <Member Name="Ratio" Type="float" /><Member Name="Name" Type="string" />
    <Method Name="Run" ReturnType="behaviac::EBTStatus" />
    <Method Name="Play" ReturnType="behaviac::EBTStatus"><Param Name="clip" Type="string" /></Method>
    <Method Name="Aim" ReturnType="behaviac::EBTStatus"><Param Name="x" Type="int" /><Param Name="y" Type="float" /></Method>
    <Method Name="Sense" ReturnType="int" />
    <Method Name="Near" ReturnType="bool"><Param Name="distance" Type="float" /></Method>
  </agent></agents>
  <blackboards><blackboard Name="Board"><key Name="n" Type="int" /></blackboard></blackboards>
</meta>`

// tenTimes makes the outline of a sequence of one node.
func tenTimes(node string) string {
	return "Sequence" + strings.Repeat("\n  "+strings.ReplaceAll(node, "\n", "\n  "), 10)
}

// BenchmarkNodes times kinds of node that the workloads have few or none of, each against a tree of the simplest kind.
func BenchmarkNodes(b *testing.B) {
	const isZero = "Opl=int Count; Opr2=const int 0; Operator=Equal"
	b.Run("finishing", func(b *testing.B) {
		compareTrees(b, tenTimes("Condition; Opl=int Count; Opr=const int 1; Operator=Less"), [][2]string{
			{"uint", tenTimes("Compute; Opl=uint Mask; Opr1=uint Mask; Opr2=const uint 3; Operator=Add")},
			{"wider-field", tenTimes("Compute; Opl=int Wide; Opr1=int Wide; Opr2=const int 3; Operator=Add")},
			{"float-equality", tenTimes("Condition; Opl=float Ratio; Opr=const float 0")},
			{"string-equality", tenTimes(`Condition; Opl=string Name; Opr=const string ""`)},
			{"compared-call", tenTimes("Condition; Opl=Sense(); Opr=const int 0")},
			{"compared-call-with-argument", tenTimes("Condition; Opl=Near(2); Opr=const bool true")},
			{"string-argument", tenTimes(`Play("walk")`)},
			{"two-arguments", tenTimes("Aim(int Count,2)")},
			{"key", tenTimes("Condition; Opl=int n; Opr=const int 0")},
			{"precondition", tenTimes("Noop\n  @Precondition; Phase=Enter; " + isZero)},
			{"guard", tenTimes("Noop\n  @BlackboardGuard; Opl=int n; Opr2=const int 0; Operator=Equal")},
			{"decorator", tenTimes("DecoratorNot\n  False")},
			{"subtree", tenTimes(`ReferencedBehavior; ReferenceBehavior=const string "finishing"`)},
		})
	})
	b.Run("running", func(b *testing.B) {
		compareTrees(b, "Run()", [][2]string{
			{"wait", "Wait; Time=const float 1e9"},
			{"precondition", "Sequence\n  @Precondition; Phase=Both; " + isZero + "\n  Run()"},
			{"decorator", "DecoratorLoop; Count=const int -1\n  Run()"},
			{"parallel", "Parallel\n  Run()\n  Run()\n  Run()"},
			{"selector-loop", "SelectorLoop\n  WithPrecondition\n    False\n    Run()\n  WithPrecondition\n    True\n    Run()"},
			{"subtree", `ReferencedBehavior; ReferenceBehavior=const string "running"`},
			{"machine", "FSM; initialid=1\n  State; Method=Run()\n    @Transition; TargetFSMNodeId=1; Opl=int Count; Opr2=const int 1; Operator=Equal"},
		})
	})
}

func compareTrees(b *testing.B, simplest string, others [][2]string) {
	const agents = 1000
	types, err := meta.Parse("sampler.meta.xml", []byte(samplerMeta))
	check(b, err)
	ticking := func(b *testing.B, tree string) func(*workloads.Laps) error {
		outline := "tree finishing Sampler\n  Noop\ntree running Sampler\n  Run()\ntree main Sampler; TidyExits=true; Blackboard=Board\n  "
		world := libraryOf(b, types, outline+strings.ReplaceAll(tree, "\n", "\n  "), runtime.Bind[sampler]("Sampler")).NewWorld(runtime.Options{})
		for range agents {
			_, err := world.Spawn(&sampler{}, "main")
			check(b, err)
		}
		return func(laps *workloads.Laps) error {
			world.Advance(time.Millisecond)
			return laps.Run(1, world.Tick)
		}
	}
	for _, other := range others {
		b.Run(other[0], func(b *testing.B) {
			laps := inTurns(b, 1, ticking(b, other[1]), ticking(b, simplest))
			report(b, laps[0].Per(agents), "ns/tick")
			report(b, laps[0].Per(1)/laps[1].Per(1), "x-simplest")
		})
	}
}
