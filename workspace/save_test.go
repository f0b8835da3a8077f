package workspace_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

const foreign = `<?xml version="1.0"?>
<!-- by hand -->
<Behavior Version="5" NoError="true" Fork="1">
	<Node Class="Behaviac.Design.Nodes.Behavior" Id="-1" AgentType="Npc">
		<Layout zoom="2" />
		<Connector Identifier="GenericChildren">
			<Node Class="Fork.Nodes.EveryN" Id="0" N="3">
				<Attachment Class="Fork.Events.Probe" Id="4" />
				<Connector Identifier="Body">
					<Node Mood="odd" Class="PluginBehaviac.Nodes.Wait" Id="1" Time="const float 1"><Extra /></Node>
					<Node Class="PluginBehaviac.Nodes.Action" Id="2" Method="Self.Gone::Fly( 1 )" />
				</Connector>
			</Node>
		</Connector>
	</Node>
</Behavior>
`

func TestWhatIsNotUnderstoodSurvives(t *testing.T) {
	for _, text := range []string{foreign, "\ufeff" + strings.ReplaceAll(foreign, "\n", "\r\n")} {
		d := open(t, text)
		equal(t, shape(d.Root()), "EveryN0[Probe4](Wait1 Action2)")
		ok(t, errors.Join(d.Set(d.Node(1), "Time", "const float 2"), d.Save()))
		equal(t, read(t, d.Path()), strings.Replace(text, "float 1", "float 2", 1))
	}
}

func TestOldFormsAreRead(t *testing.T) {
	event := "<Event Class='Behaviac.Design.Attachments.Event' Id='7' />"
	text := source("Npc", node("Sequence", event, node("Wait"), in("Renamed", noop)))
	d := open(t, text)
	equal(t, shape(d.Root()), "Sequence0[Event7](Wait1 Noop2)")
	ok(t, errors.Join(d.SetEnabled(d.Node(1), false), d.Save()))
	equal(t, model(reopen(t, d)), model(d))
}

func TestNoErrorFollowsTheChecks(t *testing.T) {
	d := open(t, tree(pair))
	marked := func() bool { ok(t, d.Save()); return strings.Contains(read(t, d.Path()), `NoError="true"`) }
	ok(t, d.SetEnabled(d.Node(1), false))
	equal(t, marked(), false)
	must(d.Insert(class("Wait"), at(d, workspace.AsChild, 0)))(t)
	equal(t, marked(), true)
	must(d.Insert(class("Action"), at(d, workspace.AsChild, 0)))(t)
	equal(t, marked(), false)
}

func TestAnUntouchedFileIsNotWritten(t *testing.T) {
	d := open(t, tree(pair))
	ok(t, errors.Join(d.Delete(d.Node(1)), d.Undo(), os.Remove(d.Path()), d.Save()))
	if _, err := os.Stat(d.Path()); err == nil {
		t.Error("the file was written")
	}
}

func TestAFileChangedOnDiskIsNotOverwrittenUnnoticed(t *testing.T) {
	d := open(t, tree(pair))
	ok(t, d.Delete(d.Node(1)))
	write(t, d.Path(), tree(noop))
	equal(t, workspace.IsConflict(d.Save()), true)
	equal(t, d.Modified() && read(t, d.Path()) == tree(noop), true)
	ok(t, d.Overwrite())
	equal(t, shape(reopen(t, d).Root()), "Sequence0(Noop2)")

	write(t, d.Path(), "<Behavior>")
	refused(t, d.Reload(), "main.xml:1")
	equal(t, shape(d.Root()), "Sequence0(Noop2)")
	write(t, d.Path(), tree(noop))
	ok(t, d.Reload())
	equal(t, shape(d.Root()), "Noop0")
}

func TestAFailedSaveKeepsTheEditsAndTheFile(t *testing.T) {
	d := open(t, tree(pair))
	ok(t, errors.Join(d.Delete(d.Node(1)), os.Chmod(d.Path(), 0o444)))
	refused(t, d.Save(), "read-only")
	equal(t, d.Modified() && read(t, d.Path()) == tree(pair), true)
}

func TestNewNodesAreWrittenAsTheDesignerDoes(t *testing.T) {
	d := must(open(t, tree(noop)).Workspace().CreateTree("fresh", "Npc"))(t)
	action := must(d.Insert(class("Action"), workspace.Place{Target: d.Root()}))(t)
	event := must(d.Attach(action, class("Event")))(t)
	ok(t, errors.Join(d.Set(action, "Method", "Self.Npc::Walk()"), d.Set(event, "ReferenceFilename", "main"),
		d.AddLocal(workspace.Local{Name: "pause", Type: d.Workspace().Meta().Type("float"), Default: "1.50"})))
	equal(t, string(d.Bytes()), "\ufeff"+`<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Npc" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <Parameters>
      <Parameter Name="pause" Type="System.Single" DefaultValue="1.5" DisplayName="pause" Desc="" Display="true" />
    </Parameters>
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="0" Method="Self.Npc::Walk()" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
        <Comment Background="NoColor" Text="" />
        <Attachment Class="Behaviac.Design.Attachments.Event" Enable="true" Id="1" PrefabAttachmentId="-1" ReferenceFilename="main" TriggeredOnce="false" TriggerMode="Transfer" />
      </Node>
    </Connector>
  </Node>
</Behavior>`)
}
