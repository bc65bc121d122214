package export

import "cachetool/internal/render"

// A format is one way to write one subject.
type format struct {
	// subject is anAsset, aKind, or a word that WHAT can be, such as "keys".
	subject string
	// name is the extension, without the dot, and the value of --format.
	name string
	// kinds are those whose assets it can write, or nil for all.
	kinds []string
	// write returns the main file first, and then those that go beside it. With no main file, OUT is their folder.
	// It is called from many goroutines.
	write func(r request) ([]file, error)
}

const (
	anAsset = "an asset"
	// A kind can also be written in any format of an asset, as a folder of files.
	aKind = "a kind"
)

// usualFormats are for the subjects that need no --format.
var usualFormats = map[string]string{"keys": "json", "symbols": "sym"}

var formats = []format{
	{anAsset, "png", render.Kinds(), writePicture},
	{anAsset, "glb", render.ModelKinds, writeGLTF(true)},
	{anAsset, "gltf", render.ModelKinds, writeGLTF(false)},
	{anAsset, "obj", render.ModelKinds, writeOBJ},
	{anAsset, "json", nil, writeAssetJSON},
	{aKind, "json", nil, writeKindJSON},
	{"keys", "json", nil, writeKeys},
	symbolFormat("sym", symbolLines("%[2]d\t%[1]s\n")),
	symbolFormat("rscm", symbolLines("%s=%d\n")),
	symbolFormat("json", indentedJSON),
}
