//go:build !linux

package cli

func widenStdin() {}
