// Package workspace holds the source documents of a project: it loads, edits,
// checks and saves them, in the files of behaviac's designer.
//
// [Open] gives a [Workspace], whose trees and prefabs are [Document]s made of
// [Node]s. What a node can hold and say comes from the catalog in package meta.
// Every method of Document that edits is one titled command that can be undone;
// [Workspace.Group] makes one command of several, in any number of documents. A
// refused edit changes nothing, and its error is a diag.Text for the designer. The
// meta is edited in the same way through [Workspace.Types].
// A rename is one command in every file that it reaches; see [Types.Change] and [Document.Rename].
//
// Saving writes back whatever was not understood, and changes only the lines
// that edits touched.
//
// A Workspace and its documents are for one goroutine at a time.
package workspace
