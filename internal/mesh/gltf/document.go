// Package gltf reads and writes meshes as glTF 2.0, in JSON (.gltf) or binary (.glb).
package gltf

import (
	"bytes"
	"encoding/binary"

	"cachetool/internal/base/fault"
)

// A document is the part of glTF that meshes need. An empty struct stands for something that is only looked for.
type document struct {
	Asset struct {
		Version   string `json:"version"`
		Generator string `json:"generator"`
	} `json:"asset"`
	ExtensionsRequired []string     `json:"extensionsRequired,omitempty"`
	ExtensionsUsed     []string     `json:"extensionsUsed,omitempty"`
	Scene              int          `json:"scene"`
	Scenes             []scene      `json:"scenes"`
	Nodes              []node       `json:"nodes"`
	Meshes             []geometry   `json:"meshes"`
	Skins              []skin       `json:"skins,omitempty"`
	Materials          []material   `json:"materials"`
	Textures           []texture    `json:"textures,omitempty"`
	Images             []picture    `json:"images,omitempty"`
	Accessors          []accessor   `json:"accessors"`
	BufferViews        []bufferView `json:"bufferViews"`
	Buffers            []buffer     `json:"buffers"`
	Animations         []struct{}   `json:"animations,omitempty"`
}

type scene struct {
	Nodes []int `json:"nodes"`
}

type node struct {
	Name        string       `json:"name"`
	Children    []int        `json:"children,omitempty"`
	Mesh        *int         `json:"mesh,omitempty"`
	Skin        *int         `json:"skin,omitempty"`
	Matrix      *[16]float64 `json:"matrix,omitempty"`
	Translation *[3]float64  `json:"translation,omitempty"`
	Rotation    *[4]float64  `json:"rotation,omitempty"`
	Scale       *[3]float64  `json:"scale,omitempty"`
}

type geometry struct {
	Name       string      `json:"name"`
	Primitives []primitive `json:"primitives"`
}

type primitive struct {
	Attributes map[string]int `json:"attributes"`
	Indices    *int           `json:"indices,omitempty"`
	Material   *int           `json:"material,omitempty"`
	Mode       *int           `json:"mode,omitempty"`
	Targets    []struct{}     `json:"targets,omitempty"`
}

type skin struct {
	Joints              []int `json:"joints"`
	InverseBindMatrices *int  `json:"inverseBindMatrices,omitempty"`
}

type material struct {
	Name string `json:"name"`
	PBR  struct {
		Color    *[4]float64 `json:"baseColorFactor"`
		Texture  *textureUse `json:"baseColorTexture,omitempty"`
		Metallic float64     `json:"metallicFactor"`
	} `json:"pbrMetallicRoughness"`
	AlphaMode string `json:"alphaMode,omitempty"`
}

type textureUse struct {
	Index    int `json:"index"`
	TexCoord int `json:"texCoord,omitempty"`
}

type texture struct {
	Source *int `json:"source"`
}

type picture struct {
	Name       string `json:"name"`
	URI        string `json:"uri,omitempty"`
	MimeType   string `json:"mimeType"`
	BufferView *int   `json:"bufferView"`
}

type accessor struct {
	BufferView    *int      `json:"bufferView"`
	ByteOffset    uint32    `json:"byteOffset,omitempty"`
	ComponentType int       `json:"componentType"`
	Normalized    bool      `json:"normalized,omitempty"`
	Count         uint32    `json:"count"`
	Type          string    `json:"type"`
	Min           []float64 `json:"min,omitempty"`
	Max           []float64 `json:"max,omitempty"`
	Sparse        *struct{} `json:"sparse,omitempty"`
}

type bufferView struct {
	Buffer     int    `json:"buffer"`
	ByteOffset uint32 `json:"byteOffset"`
	ByteLength uint32 `json:"byteLength"`
	ByteStride uint8  `json:"byteStride,omitempty"`
	Target     int    `json:"target,omitempty"`
}

type buffer struct {
	ByteLength int    `json:"byteLength"`
	URI        string `json:"uri,omitempty"`
}

// The types of an accessor's components.
const (
	typeInt8 = 5120 + iota
	typeUint8
	typeInt16
	typeUint16
	_
	typeUint32
	typeFloat
)

// The second UV map holds the numbers of a corner's vertex and face, plus numberBase, which no real UV map reaches.
const numberBase = 1000

// The marks of a .glb and of its chunks.
const (
	magic     = "glTF"
	chunkJSON = "JSON"
	chunkData = "BIN\x00"
)

var le = binary.LittleEndian

func joinGLB(text, data []byte) []byte {
	text = append(text, bytes.Repeat([]byte{' '}, -len(text)&3)...)
	out := le.AppendUint32(le.AppendUint32([]byte(magic), 2), uint32(28+len(text)+len(data)))
	out = append(append(le.AppendUint32(out, uint32(len(text))), chunkJSON...), text...)
	return append(append(le.AppendUint32(out, uint32(len(data))), chunkData...), data...)
}

func splitGLB(file []byte) (text, data []byte, err error) {
	chunks := map[string][]byte{}
	for rest := file[min(12, len(file)):]; len(rest) >= 8 && chunks[chunkData] == nil; {
		size := int64(le.Uint32(rest))
		if size > int64(len(rest)-8) {
			return nil, nil, fault.New("the file is cut short").WithHint("export or copy it again")
		} else if name := string(rest[4:8]); name == chunkJSON || name == chunkData {
			chunks[name] = rest[8 : 8+size]
		}
		rest = rest[8+size:]
	}
	return chunks[chunkJSON], chunks[chunkData], nil
}
