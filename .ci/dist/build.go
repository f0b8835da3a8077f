package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/espalier-bt/espalier/assets"
)

// A program is a folder of cmd.
type program struct {
	name, description string
	window            bool // it needs cgo, and on Windows has no console
}

var (
	editor      = program{"espalier-editor", "Espalier", true}
	commandLine = program{"espalier", "Espalier command line", false}
)

// A target is one archive.
type target struct {
	system, goos, arch string
	compiler           string // for C
	programs           []program
}

// The editor for macOS needs Apple's SDK, so it can only be built there.
var targets = []target{
	{"linux", "linux", "amd64", "gcc", []program{editor, commandLine}},
	{"windows", "windows", "amd64", "x86_64-w64-mingw32-gcc", []program{editor, commandLine}},
	{"macos", "darwin", "amd64", "", []program{commandLine}},
	{"macos", "darwin", "arm64", "", []program{commandLine}},
}

func (t target) isWindows() bool { return t.goos == "windows" }

func (t target) archiveEnding() string {
	if t.isWindows() {
		return ".zip"
	}
	return ".tar.gz"
}

// goCommand runs go on a program as it is built for the target.
func (t target) goCommand(p program, args ...string) *exec.Cmd {
	command := exec.Command("go", append(args, "github.com/espalier-bt/espalier/cmd/"+p.name)...)
	command.Env = append(os.Environ(), "GOOS="+t.goos, "GOARCH="+t.arch, "CGO_ENABLED=0")
	if p.window {
		command.Env = append(command.Env, "CGO_ENABLED=1", "CC="+t.compiler)
	}
	return command
}

func (r release) build(t target, p program, dir string) error {
	file, linking := p.name, "-s -w -X github.com/espalier-bt/espalier/cmd/internal/version.stamp="+r.version
	if t.isWindows() {
		if file += ".exe"; p.window {
			linking += " -H windowsgui"
		}
		// Go links such a file only from the program's own folder.
		resources := filepath.Join("cmd", p.name, "rsrc_windows_"+t.arch+".syso")
		defer func() { _ = os.Remove(resources) }()
		if err := r.writeResources(t, p, resources); err != nil {
			return err
		}
	}
	_, err := output(t.goCommand(p, "build", "-trimpath", "-ldflags", linking, "-o", filepath.Join(dir, file)))
	return err
}

// writeResources gives no manifest, which would overrule how GLFW scales a window on each monitor.
func (r release) writeResources(t target, p program, path string) error {
	picture, err := logo()
	if err != nil {
		return err
	}
	icon := filepath.Join(r.dir, "icon.png")
	defer func() { _ = os.Remove(icon) }()
	if err := os.WriteFile(icon, picture, 0o666); err != nil {
		return err
	}
	_, err = output(exec.Command(r.winres, "simply", "--arch", t.arch, "--out", path, "--no-suffix", "--manifest", "none", "--icon", icon,
		"--product-name", "Espalier", "--file-description", p.description, "--original-filename", p.name+".exe",
		"--product-version", r.version, "--file-version", r.version))
	return err
}

// logo is the window's icon as a PNG, in a green that shows on light and dark desktops.
func logo() ([]byte, error) {
	mask, err := assets.Icon("root", 256)
	if err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(mask.Bounds())
	draw.DrawMask(picture, picture.Bounds(), image.NewUniform(color.NRGBA{0x2f, 0xa8, 0x5a, 0xff}), image.Point{}, mask, image.Point{}, draw.Src)
	var encoded bytes.Buffer
	err = png.Encode(&encoded, picture)
	return encoded.Bytes(), err
}
