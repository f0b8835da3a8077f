// Package e2e tests the editor in a real window, with the mouse and keys of
// an X server of its own. The tests have the build tag e2e: run "make e2e".
package e2e
