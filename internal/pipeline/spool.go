package pipeline

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"

	"github.com/klauspost/compress/s2"
)

const (
	// maxHeldBytes is the limit on what is held back until a run has succeeded.
	maxHeldBytes = 1 << 30
	// memoryBytes is many times the largest real chart, so that those never touch a disk.
	memoryBytes = 32 << 20
	// chunkOverhead keeps a stream that comes a few bytes at a time from filling the memory.
	chunkOverhead = 128
)

var errTooMuchHeld = errors.New("the manifests exceed the limit of 1 GiB that is held until success; pass --stream to the filter, or split them")

// Spool holds chunks in order: the first in memory, the rest in a temporary file.
type Spool struct {
	size   int
	memory []Chunk

	file    *os.File
	records int
	packer  *s2.Writer
	encoder *gob.Encoder
}

func (s *Spool) add(chunk Chunk) error {
	hasRoom := s.size+len(s.memory)*chunkOverhead < memoryBytes
	if s.size += chunk.patchedSize(); s.size > maxHeldBytes {
		return errTooMuchHeld
	}
	if hasRoom {
		chunk.Block = chunk.Kept()
		s.memory = append(s.memory, chunk)
		return nil
	}
	if s.file == nil {
		if err := s.createFile(); err != nil {
			return spoolError(err)
		}
	}
	// The text follows as it is, which spares it the encoder's copy.
	text := chunk.Text
	chunk.Text = nil
	s.records++
	if err := s.encoder.Encode(record{chunk, len(text)}); err != nil {
		return spoolError(err)
	}
	_, err := s.packer.Write(text)
	return spoolError(err)
}

// record is a chunk in the file.
type record struct {
	Chunk      Chunk
	TextLength int
}

func (s *Spool) createFile() (err error) {
	if s.file, err = os.CreateTemp("", "podmoor-"); err != nil {
		return err
	}
	// It holds Secrets, so it must not outlive a killed process. Windows refuses, and leaves it to Close.
	_ = os.Remove(s.file.Name())
	// Packing costs about the time that it saves, and spares a temporary directory that is itself memory.
	s.packer = s2.NewWriter(s.file)
	s.encoder = gob.NewEncoder(s.packer)
	return nil
}

func spoolError(err error) error {
	if err != nil {
		return fmt.Errorf("cannot hold more than 32 MiB of manifests: %w; point TMPDIR to a directory with room, or pass --stream to the filter", err)
	}
	return nil
}

// seal ends the adding, so that a full disk shows before any output.
func (s *Spool) seal() error {
	if s.file == nil {
		return nil
	}
	return spoolError(s.packer.Close())
}

// Chunks yields what the spool holds. It ends at its first error.
func (s *Spool) Chunks() iter.Seq2[Chunk, error] {
	return func(yield func(Chunk, error) bool) {
		for _, chunk := range s.memory {
			if !yield(chunk, nil) {
				return
			}
		}
		if s.file == nil {
			return
		}
		// The decoder does not read ahead, since the unpacker is an io.ByteReader.
		unpacker := s2.NewReader(io.NewSectionReader(s.file, 0, math.MaxInt64))
		decoder := gob.NewDecoder(unpacker)
		for range s.records {
			var r record
			err := decoder.Decode(&r)
			if err == nil {
				r.Chunk.Text = make([]byte, r.TextLength)
				_, err = io.ReadFull(unpacker, r.Chunk.Text)
			}
			if !yield(r.Chunk, spoolError(err)) || err != nil {
				return
			}
		}
	}
}

// Write writes the patched manifests.
func (s *Spool) Write(w io.Writer) error {
	buffered := newBuffer(w)
	for chunk, err := range s.Chunks() {
		if err != nil {
			return err
		}
		chunk.writeTo(buffered)
	}
	return flush(buffered)
}

// Close removes the temporary file, if there is one.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.packer.Close()
		s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
