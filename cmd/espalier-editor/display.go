package main

import (
	"bytes"
	"cmp"
	"errors"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/jeandeaual/go-locale"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/meta/diag"
)

const usesX11 = runtime.GOOS != "windows" && runtime.GOOS != "darwin"

// checkDisplay says why no window can be opened, if so. Fyne would panic, or log it and carry on.
func checkDisplay() error {
	if usesX11 && os.Getenv("DISPLAY") == "" {
		return noWindow(diag.Say("there is no display to open a window on: DISPLAY is not set"),
			diag.Say("Start it from a desktop, or with ssh -X. On Wayland it needs XWayland."))
	}
	if cause := attempt(connect); cause != "" && usesX11 {
		return noWindow(diag.Say("the display %s does not answer (%s)", os.Getenv("DISPLAY"), cause),
			diag.Say("Check that DISPLAY names a running X server that you may use."))
	} else if cause != "" {
		return noWindow(diag.Say("the desktop cannot be reached (%s)", cause), diag.Say("Start it from a desktop."))
	}
	if cause := attempt(openHiddenWindow); cause != "" {
		return noWindow(diag.Say("the editor needs OpenGL 2.1, which this display lacks (%s)", cause), openGLAdvice())
	}
	return nil
}

func openGLAdvice() diag.Text {
	if runtime.GOOS == "windows" {
		return diag.Say("Install the graphics card's driver. In a virtual machine or on a remote desktop, put Mesa's opengl32.dll beside espalier-editor.exe.")
	}
	return diag.Say("Install the graphics card's driver, or Mesa's (libgl1-mesa-dri on Debian), and use an X server with GLX.")
}

// connect leaves GLFW initialised, which Fyne's own call then finds done.
func connect() error {
	err := glfw.Init()
	glfw.DefaultWindowHints() // Init hides most failures, and this panics after one
	return err
}

func openHiddenWindow() error {
	defer glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 2)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	window, err := glfw.CreateWindow(16, 16, "", nil, nil)
	if err != nil {
		return err
	}
	if window.Handle() == nil {
		return errors.New("no window was made")
	}
	window.Destroy()
	return nil
}

// attempt returns why a step failed, or "". GLFW's binding logs some causes, returns some and panics with others.
func attempt(step func() error) (cause string) {
	var logged bytes.Buffer
	output, flags := log.Writer(), log.Flags()
	log.SetOutput(&logged)
	log.SetFlags(0)
	defer func() {
		log.SetOutput(output)
		log.SetFlags(flags)
		if err, panicked := recover().(error); panicked {
			cause = err.Error()
		}
		if cause != "" {
			first, _, _ := strings.Cut(logged.String(), "\n")
			cause = cmp.Or(first, cause)
		}
	}()
	if err := step(); err != nil {
		return err.Error()
	}
	return ""
}

// noWindow words a refusal in the system's language, since there is no window yet to do that.
func noWindow(what, advice diag.Text) error {
	translate := func(source string) string { return source }
	preferred, _ := locale.GetLocales() // with none it is English
	if translator, err := assets.NewTranslator(preferred...); err == nil {
		translate = translator.Text
	}
	otherwise := diag.Say("The espalier command checks, runs and exports trees with no window.")
	return errors.New(what.In(translate) + "\n" + advice.In(translate) + "\n" + otherwise.In(translate))
}
