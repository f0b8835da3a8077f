package gosource

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/meta"
)

const surveyedMeta = `<meta><agents>
	<agent classfullname="Guard">
		<Member Name="made" Type="int" /><Member Name="wide" Type="int" /><Member Name="wrong" Type="int" /><Member Name="got" Type="int" />
		<Member Name="behind" Type="int" /><Member Name="stored" Type="int" IsCustomized="true" /><Member Name="shared" Type="int" Static="true" />
		<Method Name="Skeleton" ReturnType="float"><Param Name="n" Type="int" IsRef="true" /></Method>
		<Method Name="Fallible" ReturnType="behaviac::EBTStatus" /><Method Name="Fewer"><Param Name="n" Type="int" /></Method>
		<Method Name="Other" GoMethod="Other"><Param Name="n" Type="string" GoType="int32" /></Method>
		<Method Name="Spread"><Param Name="n" Type="vector&lt;int&gt;" /></Method><Method Name="Cycle" GoName="cycle" />
	</agent>
	<agent classfullname="Captain" base="Guard" />
	<agent classfullname="Tank" GoPackage="example.com/keep" GoName="Tank">
		<Member Name="hp" Type="int" GoField="HP" GoType="example.com/keep.Points" /><Member Name="new" Type="int" />
		<Member Name="secret" Type="int" GoField="Secret" GoType="example.com/keep.secret" /><Member Name="got" Type="int" GoGetter="Got" GoType="int" />
		<Method Name="Fire" ReturnType="bool" GoMethod="Fire" GoType="(bool, error)" /><Method Name="Dropped" GoMethod="Dropped" IsPlaceholder="true" />
	</agent>
	<agent classfullname="Sergeant" base="Guard" GoPackage="example.com/keep" GoName="Sergeant">
		<Member Name="retyped" Type="string" GoField="Retyped" GoType="int32" />
	</agent>
	<agent classfullname="Scout" base="Tank" /><agent classfullname="Loner" base="Tank" />
	<agent classfullname="Hidden" GoPackage="main" GoName="Hidden" />
</agents></meta>`

const surveyedCode = `package agents
import rt "github.com/espalier-bt/espalier/runtime"
type points int64
type Loner struct{}
type legs struct{ Behind int32 }
type Guard struct { guardProperties; *legs; Wide points; Wrong string }
type Captain struct { Guard; captainProperties; Made string }
func (g *Guard) Got() int32
func (g *Guard) Fallible() (rt.Status, error)
func (g *Guard) Fewer()
func (g *Guard) Other(int32)
func (g *Guard) Spread(...int32)
func (c *Captain) Fallible(int)`

func TestTargetsHoldOnlyWhatSurelyCompiles(t *testing.T) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	check(os.WriteFile(filepath.Join(dir, "guard.go"), []byte(surveyedCode), 0o666))
	m, err := meta.Parse("", []byte(surveyedMeta))
	check(err)
	f, err := readFolder(dir, "")
	check(err)
	p := newPlan(m, f, nil)
	files, err := render(append(p.skeletons(), p.typesSource()))
	check(err)
	got := map[string][]string{}
	for _, target := range (surveyor{p, f.checkPackage(files), f}).targets() {
		var members []string
		for _, field := range target.Fields {
			members = append(members, fmt.Sprint(field))
		}
		for _, method := range target.Methods {
			members = append(members, fmt.Sprint(method))
		}
		got[target.Struct] = slices.Sorted(slices.Values(members))
	}
	guard := []string{"{Fallible [] " + runtimePackage + ".Status true}", "{Made int32}", "{Skeleton [*int32] float32 false}", "{Wide points}"}
	tank := []string{"{Fire [] bool true}", "{HP example.com/keep.Points}"}
	if diff := cmp.Diff(map[string][]string{
		"Guard": guard, "Captain": guard[2:], "example.com/keep.Sergeant": guard, "example.com/keep.Tank": tank, "Scout": tank, "Loner": nil,
	}, got); diff != "" {
		t.Error(diff)
	}
}
