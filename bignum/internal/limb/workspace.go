package limb

import "sync"

// Scratch returns the first n limbs of buf, or n new ones if buf is too short.
// With buf on the stack, low precisions allocate nothing.
func Scratch(buf []Word, n int) []Word {
	if n <= len(buf) {
		return buf[:n]
	}
	return make([]Word, n)
}

// A Workspace hands out scratch limbs to one goroutine.
type Workspace struct {
	block []Word
	used  int
}

var workspaces = sync.Pool{New: func() any { return new(Workspace) }}

// NewWorkspace takes a workspace from a pool; Release returns it.
func NewWorkspace() *Workspace { return workspaces.Get().(*Workspace) }

// Take returns n zeroed limbs, valid until Release.
func (w *Workspace) Take(n int) []Word {
	if w.used+n > len(w.block) {
		w.block, w.used = make([]Word, 2*(len(w.block)+n)), 0
	}
	z := w.block[w.used : w.used+n : w.used+n]
	w.used += n
	clear(z)
	return z
}

// Release gives back the workspace and all that was taken from it.
func (w *Workspace) Release() {
	w.used = 0
	workspaces.Put(w)
}
