package cli

import (
	"os"

	"golang.org/x/sys/unix"
)

// widenStdin lets a writer run ahead of podmoor. It fails, harmlessly, for anything but a pipe.
func widenStdin() { _, _ = unix.FcntlInt(os.Stdin.Fd(), unix.F_SETPIPE_SZ, 1<<20) }
