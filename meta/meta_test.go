package meta_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/testdata/shared"
)

const castle = `<meta>
  <types>
    <enumtype Type="ai::Mood" Namespace="ai" DisplayName="Mood" Desc="">
      <enum Value="Calm" MemberValue="-1" />
      <enum Value="Angry" DisplayName="Furious" MemberValue="5" />
      <enum Value="Afraid" MemberValue="-1" />
    </enumtype>
    <struct Type="Point">
      <Member Name="x" Type="float" />
      <Member Name="tag" Type="string" />
    </struct>
    <struct Type="Route">
      <Member Name="points" Type="vector&lt;Point&gt;" />
      <Member Name="length" Type="int" Readonly="true" />
    </struct>
  </types>
  <agents>
    <agent classfullname="town::Person" base="behaviac::Agent">
      <Member Name="hp" Type="int" defaultvalue="7" Fork="kept" />
      <Member Name="count" Type="llong" Static="true" />
      <Method Name="Say" ReturnType="void">
        <Param Name="text" Type="const char*" />
        <Param Name="volume" Type="float" Default="0.5" />
      </Method>
    </agent>
    <agent classfullname="Guard" base="town::Person" OldName="Sentry">
      <Member Name="posts" Type="vector&lt;int&gt;" />
      <Member Name="buddy" Type="town::Person*" />
      <Member Name="rank" Type="int" Readonly="true" />
      <Method Name="Go" ReturnType="behaviac::EBTStatus">
        <Param Name="to" Type="const Point&amp;" />
      </Method>
      <Method Name="Alarm" ReturnType="void" istask="true" />
    </agent>
  </agents>
  <instances>
    <instance name="King" class="town::Person" />
  </instances>
</meta>`

func parse(t testing.TB, text string) *meta.Meta {
	t.Helper()
	m, err := meta.Parse("castle.meta.xml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func guardScope(t testing.TB) meta.Scope {
	m := parse(t, castle)
	pace := &meta.Member{About: meta.About{Name: "pace"}, Local: true, Type: meta.Float}
	return meta.Scope{Meta: m, Agent: m.Agent("Guard"), Locals: []*meta.Member{pace}}
}

func TestEveryCorpusMetaIsWrittenAsItWasRead(t *testing.T) {
	metas := 0
	err := filepath.WalkDir(shared.Path(t, "behaviac/corpus"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil || !bytes.Contains(data, []byte("</meta>")) || !strings.HasSuffix(path, ".xml") {
			return err
		}
		metas++
		m, err := meta.Parse(path, data)
		if err == nil && !bytes.Equal(m.Bytes(), data) {
			t.Errorf("%s changed", path)
		}
		return err
	})
	if err != nil || metas != 30 {
		t.Errorf("read %d metas (%v), want 30", metas, err)
	}
}

func TestOldLayoutIsReadAndKept(t *testing.T) {
	const old = "<metas version=\"5\">\n\t<agents>\n\t\t<agent classfullname=\"A\">\n" +
		"\t\t\t<Method Name=\"Hit\" ReturnType=\"void\" Flag=\"namedevent\">\n\t\t\t\t<Param Type=\"unsigned int\"/>\n" +
		"\t\t\t</Method>\n\t\t</agent>\n\t</agents>\n</metas>\n"
	m := parse(t, old)
	if hit := m.Agent("A").Method("Hit"); !hit.Task || hit.Params[0].Name != "param0" || hit.Params[0].Type.Name != "uint" {
		t.Errorf("read %+v with %+v", hit, hit.Params[0])
	}
	if got := string(m.Bytes()); got != old {
		t.Errorf("written as\n%s", got)
	}
}

func TestAnEditChangesOnlyItsLines(t *testing.T) {
	m := parse(t, castle)
	m.Agent("town::Person").Member("hp").Default = "9"
	guard := m.Agent("Guard")
	guard.Members = append(guard.Members, &meta.Member{About: meta.About{Name: "mood"}, Spelling: "ai::Mood", Custom: true})
	if problems := m.Link(); len(problems) > 0 {
		t.Fatal(problems)
	}
	want := strings.NewReplacer(`defaultvalue="7"`, `defaultvalue="9"`, `      <Method Name="Go"`,
		`      <Member Name="mood" DisplayName="" Desc="" Class="Guard" Type="ai::Mood" TypeFullName="XMLPluginBehaviac.ai_Mood" `+
			`IsCustomized="true" defaultvalue="" Static="false" Public="false" Readonly="false" />`+"\n"+`      <Method Name="Go"`).Replace(castle)
	if got := string(m.Bytes()); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestExportedMetaCarriesAVersion(t *testing.T) {
	exported := string(parse(t, castle).ExportBytes())
	if parse(t, exported).Agent("Guard").Method("Say") == nil {
		t.Error("the exported meta lost a method")
	}
	_, err := meta.Parse("new.xml", []byte(strings.Replace(exported, `<meta version="1">`, `<meta version="2">`, 1)))
	if err == nil || !strings.Contains(err.Error(), "newer Espalier") {
		t.Errorf("got %v", err)
	}
}

func TestTypeSpellings(t *testing.T) {
	m := parse(t, castle)
	for spelling, want := range map[string]string{
		"const char*": "cszstring", "unsigned short": "ushort", "long long": "llong", "const Point&": "Point", "Point*": "Point",
		"behaviac::vector<town::Person*>&": "vector<town::Person>", "System.Byte": "ubyte", "Sentry": "Guard",
		"XMLPluginBehaviac.ai_Mood": "ai::Mood", meta.VectorOf(m.Type("ai::Mood")).DotNet(): "vector<ai::Mood>",
	} {
		if got := m.Type(spelling); got.Name != want || got.Kind == meta.KindUnknown {
			t.Errorf("%s is %+v, want %s", spelling, got, want)
		}
	}
	guard, person := m.Type("Guard"), m.Type("town::Person")
	if !person.Accepts(guard) || guard.Accepts(person) || !guard.Casts(person) || !m.Type("long").Same(m.Type("llong")) {
		t.Error("a subclass must fit its base, a base its subclass only by a cast, and long must be llong")
	}
	if items := m.Type("ai::Mood").Enum.Items; items[0].Number != 0 || items[2].Number != 6 {
		t.Errorf("items are numbered %d and %d", items[0].Number, items[2].Number)
	}
}

func TestCyclesAreCutAndReported(t *testing.T) {
	m := parse(t, `<meta><types>
<struct Type="S"><Member Name="s" Type="S" /></struct></types><agents>
<agent classfullname="A" base="B" />
<agent classfullname="B" base="A"><Member Name="x" Type="Gone" /></agent></agents></meta>`)
	problems := m.Link().Error()
	for _, want := range []string{":2: error: the struct S contains itself", "B derives from itself", ":4: warning: the type Gone of x"} {
		if !strings.Contains(problems, want) {
			t.Errorf("%q is not in\n%s", want, problems)
		}
	}
	if len(m.Agent("A").AllMembers()) != 1 || len(meta.Zero(m.Type("S")).Items()) != 1 {
		t.Error("the meta cannot be used after the cycles are cut")
	}
}
