package exported_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/shared"
)

var withoutPlaces = cmp.Options{cmpopts.IgnoreFields(exported.Tree{}, "File"), cmpopts.IgnoreFields(exported.Node{}, "Line")}

func sample() *exported.Tree {
	type properties = exported.Properties
	return &exported.Tree{
		Name: "ai/守卫", AgentType: "Guard", FSM: true,
		Locals:      []exported.Local{{Name: "pace", Type: "string", Value: `a<"b`}},
		Properties:  properties{{Name: "TidyExits", Value: "true"}},
		Attachments: []*exported.Node{{Class: "Event", ID: 9, Properties: properties{{Name: "ReferenceFilename", Value: "alarm"}}}},
		Node: &exported.Node{Class: "Sequence", Custom: &exported.Node{Class: "True", ID: 1}, Children: []*exported.Node{
			{Class: "Noop", ID: 2},
			{Class: "State", ID: 3, Attachments: []*exported.Node{{
				Class: "Transition", ID: 4, Properties: properties{{Name: "Operator", Value: "Equal"}, {Name: "TargetFSMNodeId", Value: "3"}},
				Attachments: []*exported.Node{{Properties: properties{{Name: "Operator", Value: "Assign"}}}},
			}}},
		}},
	}
}

func encode(t testing.TB, format exported.Format, tree *exported.Tree) []byte {
	t.Helper()
	data, err := format.Encode(tree)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryFormatKeepsTheWholeTree(t *testing.T) {
	for _, format := range exported.Formats() {
		got, err := format.Decode("f", encode(t, format, sample()))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(sample(), got, withoutPlaces); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
}

func TestACutFileIsRefusedByName(t *testing.T) {
	for _, format := range exported.Formats() {
		data := encode(t, format, sample())
		for size := range len(data) {
			if _, err := format.Decode("cut", data[:size]); err == nil || !strings.HasPrefix(err.Error(), "cut:") {
				t.Fatalf("%s cut to %d bytes: got %v", format, size, err)
			}
		}
	}
}

func TestOtherVersionsAreRefused(t *testing.T) {
	var doc bson.M
	if err := bson.Unmarshal(encode(t, exported.BSON, sample()), &doc); err != nil {
		t.Fatal("the file is not standard BSON:", err)
	}
	doc["version"] = int32(2)
	newer, err := bson.Marshal(doc)
	if err != nil {
		t.Fatal(err)
	}
	for format, data := range map[exported.Format][]byte{
		exported.BSON:         newer,
		exported.XML:          bytes.Replace(encode(t, exported.XML, sample()), []byte(`version="5"`), []byte(`version="4"`), 1),
		exported.BehaviacBSON: bytes.Replace(encode(t, exported.BehaviacBSON, sample()), []byte("5\x00"), []byte("4\x00"), 1),
	} {
		if _, err := format.Decode("f", data); err == nil || !strings.Contains(err.Error(), "export-version") {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestBehaviacsOwnExportsConvertBothWays(t *testing.T) {
	corpus := shared.Path(t, "behaviac/corpus")
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(corpus, name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	pairs := 0
	for line := range strings.Lines(string(read("manifest.tsv"))) {
		row := strings.Split(line, "\t")
		if row[5] != "yes" || row[6] != "yes" {
			continue
		}
		pairs++
		files := map[exported.Format]string{exported.XML: row[3], exported.BehaviacBSON: row[4]}
		for from, to := range map[exported.Format]exported.Format{exported.XML: exported.BehaviacBSON, exported.BehaviacBSON: exported.XML} {
			tree, err := from.Decode(files[from], read(files[from]))
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(encode(t, to, tree), read(files[to])) {
				t.Errorf("%s does not convert to %s", files[from], files[to])
			}
		}
	}
	if pairs != 316 {
		t.Errorf("compared %d pairs, want 316", pairs)
	}
}

func FuzzDecode(f *testing.F) {
	for _, format := range exported.Formats() {
		f.Add(encode(f, format, sample()))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range exported.Formats() {
			if tree, err := format.Decode("f", data); (tree == nil) == (err == nil) {
				t.Errorf("%s: got %v and %v", format, tree, err)
			}
		}
	})
}
