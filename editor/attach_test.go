package editor

import "testing"

func TestAnAddressIsCompleted(t *testing.T) {
	for typed, want := range map[string]string{
		"": "127.0.0.1:60636", " 7000 ": "127.0.0.1:7000", ":7000": "127.0.0.1:7000", "devkit": "devkit:60636", "devkit:1": "devkit:1",
		"::1": "[::1]:60636", "[::1]:9": "[::1]:9", "devkit:http": "", "70000": "", "0": "", "http://devkit:80": "", "dev kit": "",
	} {
		if got, err := withPort(typed, "127.0.0.1:60636"); got != want || (err == nil) == (want == "") {
			t.Errorf("%q gives %q, %v; want %q", typed, got, err, want)
		}
	}
}
