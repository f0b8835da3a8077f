// Package export turns source documents into what a game loads.
//
// [Tree] converts one document in memory, unsaved edits included, which is how
// the preview runs it. [Prepare] does so for a workspace and its meta, and the
// [Job] that it returns writes the files, with a Go package for the workspace's
// types if that is asked for.
package export
