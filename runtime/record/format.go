package record

import (
	"errors"
	"fmt"

	"github.com/espalier-bt/espalier/meta/diag"
)

// A recording is magic, a byte for the version, and blocks. A block is its length and its CRC-32,
// each in four big-endian bytes, and then entries compressed with DEFLATE. A block of length 0 ends
// the recording. No block depends on another, so that damage costs nothing before it.
// encode.go spells out the entries.
const (
	magic   = "\x89ESPALIER RECORDING\n"
	version = 1
	// blockSize is the size, before compression, at which a block is closed.
	blockSize = 64 << 10
	// maxBlock and maxItems bound the memory that a damaged file can ask for.
	maxBlock = 8 << 20
	maxItems = 1 << 18
)

// Extension ends the names of recordings.
const Extension = ".esrec"

const (
	agentsEntry = iota + 1
	frameEntry
)

// These bits say which of an event's fields follow its kind, status and place.
const (
	hasCause = 1 << iota
	hasScore
	hasTexts
	hasTook
)

// A diag.Text cannot be compared, so those that callers test for are wrapped.
var (
	// ErrNotRecording says that a file is of some other sort.
	ErrNotRecording = fmt.Errorf("%w", diag.Say("it is not an Espalier recording"))
	// ErrDamaged ends a recording that was cut short or has been corrupted. All before it is sound.
	ErrDamaged = fmt.Errorf("%w", diag.Say("the recording is cut short or damaged"))
	// ErrTooLarge says that one entry has been left out. The recording can go on.
	ErrTooLarge = errors.New("the entry is too large for a recording")
)
