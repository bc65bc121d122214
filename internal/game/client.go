package game

import (
	"math"

	"cachetool/internal/asset"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/js5"
)

// A Client is what a game client can bear, beyond what the tables of its kinds say. A limit of 0 or nil is none.
type Client struct {
	asset.Binary
	// MaxFile, MaxTable and MaxDat2 are in stored bytes.
	MaxFile, MaxTable, MaxDat2          int64
	MaxFileID, MaxRevision, MaxProtocol int64
	// MaxIDs are the highest ids, by kind, that a server can send it.
	MaxIDs map[string]int64
	// Columns are indexes of [js5.FlagNames], and Compressions of [js5.CompressionNames].
	Columns, Compressions []int
	// Volumes is how many it opens, from volume 0.
	Volumes int64
	// Names are the files that it loads by name, by volume.
	Names map[uint8][]string
	// Squares are the sides, by kind, of the square pictures that it can refer to.
	Squares map[string][]uint16
	// Recursive are the fields, by kind, whose targets it follows for as long as they have such a field.
	Recursive map[string][]string
}

var clientFamily = &asset.Family{Name: "client", New: readClient, Keys: []string{
	"max_file", "max_table", "max_dat2", "max_file_id", "max_ids", "max_revision", "max_protocol", "columns", "compressions",
	"volumes", "names", "recursive", "squares",
}}

// Decode implements [asset.Kind]. A client's table has no places.
func (*Client) Decode([]asset.Child) (asset.Value, error) { return nil, asset.ErrNoForm }

// ClientOf returns the limits in the table named client, which are none if there is no such table.
func ClientOf(codecs *asset.Codecs) *Client {
	if codec := codecs.Named(clientFamily.Name); codec != nil && codec.Family == clientFamily {
		return codec.Kind.(*Client)
	}
	return &Client{}
}

func readClient(r *yamldoc.Reader, table asset.Table) asset.Kind {
	limit := func(key string, most int64) int64 { return table.Limit(r, key, most) }
	choices := func(key string, words []string) (chosen []int) {
		if table.Keys[key] != nil {
			chosen = []int{}
		}
		for _, n := range r.Items(table.Keys[key], key) {
			chosen = append(chosen, r.Choice(n, key, words...))
		}
		return chosen
	}
	texts := func(list *yamldoc.Node, what string) (texts []string) {
		for _, n := range r.Items(list, what) {
			texts = append(texts, r.Text(n, what))
		}
		return texts
	}
	c := &Client{
		MaxFile: limit("max_file", math.MaxInt64), MaxTable: limit("max_table", math.MaxInt64), MaxDat2: limit("max_dat2", math.MaxInt64),
		MaxFileID: limit("max_file_id", math.MaxUint32), MaxRevision: limit("max_revision", math.MaxUint32),
		MaxProtocol: limit("max_protocol", js5.MaxProtocol), Volumes: limit("volumes", js5.TableVolume),
		Columns: choices("columns", js5.FlagNames), Compressions: choices("compressions", js5.CompressionNames),
		MaxIDs: map[string]int64{}, Names: map[uint8][]string{}, Squares: map[string][]uint16{}, Recursive: map[string][]string{},
	}
	for kind, n := range r.Pairs(table.Keys["max_ids"], "max_ids") {
		c.MaxIDs[kind.Value] = r.Int(n, kind.Value, 1, math.MaxUint32)
	}
	for volume, names := range r.Pairs(table.Keys["names"], "names") {
		c.Names[uint8(r.Int(volume, "a volume", 0, js5.TableVolume-1))] = texts(names, "a name")
	}
	for kind, sides := range r.Pairs(table.Keys["squares"], "squares") {
		for _, n := range r.Items(sides, kind.Value) {
			c.Squares[kind.Value] = append(c.Squares[kind.Value], uint16(r.Int(n, "a side", 1, math.MaxUint16)))
		}
	}
	for kind, fields := range r.Pairs(table.Keys["recursive"], "recursive") {
		c.Recursive[kind.Value] = texts(fields, "a field")
	}
	return c
}
