package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// A tracer sees one thread, so the program has to stay on it.
func init() {
	if os.Getenv(asProgram) != "" {
		runtime.LockOSThread()
	}
}

// A verdict is what becomes of a system call: it runs, the process dies before it, or it fails with this error.
type verdict syscall.Errno

const (
	proceed verdict = 0
	kill    verdict = 1 << 16
)

// A change is a system call that changes a file or folder.
type change struct {
	index int
	call  uint64
}

func (c change) isRename() bool { return c.call == syscall.SYS_RENAMEAT }

// at gives a verdict on one change, and lets the others proceed.
func at(index int, v verdict) func(change) verdict {
	return func(c change) verdict {
		if c.index == index {
			return v
		}
		return proceed
	}
}

// traced runs espalier as a real process, which stands still before each change that it makes until judge has
// spoken. So the program needs no hooks for tests. The status is -1 if it was killed.
func traced(t *testing.T, judge func(change) verdict, args ...string) (result outcome, changes int) {
	t.Helper()
	runtime.LockOSThread() // only the thread that started it can trace it
	defer runtime.UnlockOSThread()
	messages, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	must(t, err)
	defer func() { must(t, messages.Close()) }()
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	must(t, err)
	defer func() { must(t, null.Close()) }()
	pid, err := syscall.ForkExec(os.Args[0], append([]string{"espalier"}, args...), &syscall.ProcAttr{
		Env: append(os.Environ(), asProgram+"=1"), Files: []uintptr{null.Fd(), null.Fd(), messages.Fd()},
		Sys: &syscall.SysProcAttr{Ptrace: true, Pdeathsig: syscall.SIGKILL},
	})
	if err == syscall.EPERM {
		t.Skip("processes cannot be traced here")
	}
	must(t, err)
	status := waitFor(t, pid)
	must(t, syscall.PtraceSetOptions(pid, syscall.PTRACE_O_TRACESYSGOOD))
	for signal, entering, pending := 0, true, proceed; status.Stopped(); {
		_ = syscall.PtraceSyscall(pid, signal) // it fails only if the process has ended, which the wait shows
		if status, signal = waitFor(t, pid), 0; status.StopSignal() != syscall.SIGTRAP|0x80 {
			signal = int(status.StopSignal())
			continue
		}
		var regs syscall.PtraceRegs
		if syscall.PtraceGetRegs(pid, &regs) != nil {
			continue
		}
		if entering && isChange(pid, regs) {
			if pending, changes = judge(change{changes, regs.Orig_rax}), changes+1; pending == kill {
				must(t, syscall.Kill(pid, syscall.SIGKILL))
			} else if pending != proceed {
				regs.Orig_rax = ^uint64(0) // no call at all
				must(t, syscall.PtraceSetRegs(pid, &regs))
			}
		} else if !entering && pending != proceed {
			regs.Rax, pending = -uint64(pending), proceed
			must(t, syscall.PtraceSetRegs(pid, &regs))
		}
		entering = !entering
	}
	said, err := os.ReadFile(messages.Name())
	must(t, err)
	return outcome{status: status.ExitStatus(), stderr: string(said)}, changes
}

func waitFor(t *testing.T, pid int) (status syscall.WaitStatus) {
	t.Helper()
	for {
		if _, err := syscall.Wait4(pid, &status, syscall.WALL, nil); err != syscall.EINTR {
			must(t, err)
			return status
		}
	}
}

func isChange(pid int, regs syscall.PtraceRegs) bool {
	switch regs.Orig_rax {
	case syscall.SYS_RENAMEAT, syscall.SYS_LINKAT, syscall.SYS_UNLINKAT, syscall.SYS_MKDIRAT:
		return true
	case syscall.SYS_OPENAT:
		return regs.Rdx&syscall.O_CREAT != 0
	case syscall.SYS_WRITE:
		file, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", pid, regs.Rdi))
		return regs.Rdi > 2 && strings.HasPrefix(file, "/")
	}
	return false
}
