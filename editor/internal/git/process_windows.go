package git

import "syscall"

// windowless keeps a console from flashing up for each call.
func windowless() *syscall.SysProcAttr { return &syscall.SysProcAttr{HideWindow: true} }
