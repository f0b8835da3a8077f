//go:build !windows

package git

import "syscall"

func windowless() *syscall.SysProcAttr { return nil }
