package export

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/locations"
	"cachetool/internal/asset/terrain"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/source"
	"cachetool/layout"
)

func encodeJSON(object asset.Object, indent string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(object)
	return out.Bytes(), err
}

func indentedJSON(object asset.Object) ([]byte, error) { return encodeJSON(object, "  ") }

func writeAssetJSON(r request) ([]file, error) {
	object, err := r.object(r.assets)
	if err != nil {
		return nil, err
	}
	data, err := indentedJSON(object)
	return one(data), err
}

func writeKindJSON(r request) ([]file, error) {
	groups, err := r.assetsByID()
	return []file{{stream: func(w io.Writer) error { return r.writeList(w, groups) }}}, err
}

// assetsAtOnce bounds memory, as the JSON of a world is hundreds of megabytes.
const assetsAtOnce = 32

// writeList writes a list with an asset to a line, which suits grep and diff.
// It leaves out what the source cannot give, but a mistake in a tree's text stops it.
func (r request) writeList(w io.Writer, groups [][]*source.Asset) error {
	meter := progress.Start(r.Progress, "exporting", int64(len(groups)))
	var faults fault.Collector
	out, before := bufio.NewWriter(w), "\n"
	_ = out.WriteByte('[') // Flush returns any error
	for batch := range slices.Chunk(groups, assetsAtOnce) {
		lines := make([][]byte, len(batch))
		err := parallel.ForEach(r.ctx, len(batch), func(i int) error {
			defer meter.Add(1)
			object, err := r.object(batch[i])
			if unreadable, ok := errors.AsType[source.UnreadableError](err); ok {
				r.skipped.Add(1)
				r.warnings.Add(unreadable.Fault)
				return nil
			} else if err == nil {
				lines[i], err = encodeJSON(object, "")
			}
			faults.Add(err)
			return nil
		})
		if err != nil {
			return err
		}
		for _, line := range lines {
			if line != nil {
				_, _ = out.WriteString(before)
				_, _ = out.Write(bytes.TrimSpace(line))
				before = ",\n"
			}
		}
	}
	if int(r.skipped.Load()) == len(groups) {
		faults.Add(r.warnings.Err())
	}
	_, _ = out.WriteString("\n]\n")
	return cmp.Or(faults.Err(), out.Flush())
}

// object returns one asset, or as much as can be read of the parts of a map square. It names the others under "unread".
func (r request) object(parts []*source.Asset) (asset.Object, error) {
	var fields asset.Object
	var unread []string
	var warnings fault.List
	label := parts[0].Label
	for _, a := range parts {
		value, err := a.Value()
		if unreadable, ok := errors.AsType[source.UnreadableError](err); ok && len(unread) < len(parts)-1 {
			unread, warnings = append(unread, a.Kind), append(warnings, unreadable.Fault)
			continue
		} else if err != nil {
			return nil, err
		}
		fields, label = append(fields, members(value, a.ID)...), cmp.Or(label, layout.Label(value.Name()))
	}
	r.warnings.AddAll(warnings)
	object := asset.Object{{Key: "id", Value: parts[0].ID}}
	if label != "" {
		object = append(object, asset.Member{Key: "label", Value: label})
	}
	if unread != nil {
		object = append(object, asset.Member{Key: "unread", Value: unread})
	}
	return object.With(fields...), nil
}

func members(value asset.Value, id uint32) asset.Object {
	switch v := value.(type) {
	case asset.Exporter:
		return v.Export()
	case *locations.Square:
		return objectsOf(v, id)
	case *terrain.Square:
		return tilesOf(v, id)
	}
	var root any = asset.Object{}
	for _, field := range value.Fields() {
		var typed any = field.Value
		if y, err := yamldoc.Parse([]byte(field.Value)); err == nil && y != nil {
			typed = fromYAML(y)
		}
		root = nest(root, strings.Split(strings.ReplaceAll(field.Key, "[", ".["), "."), typed)
	}
	return root.(asset.Object)
}

// nest puts value at a path such as frames, [3]. The fields of one list or object come together and in order.
// A list or an object takes the place of the count that comes before it.
func nest(into any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	if index, ok := strings.CutPrefix(path[0], "["); ok {
		list, _ := into.([]any)
		if index != strconv.Itoa(len(list)-1)+"]" {
			list = append(list, nil)
		}
		list[len(list)-1] = nest(list[len(list)-1], path[1:], value)
		return list
	}
	object, _ := into.(asset.Object)
	i := slices.IndexFunc(object, func(m asset.Member) bool { return m.Key == path[0] })
	if i < 0 {
		i, object = len(object), append(object, asset.Member{Key: path[0]})
	}
	object[i].Value = nest(object[i].Value, path[1:], value)
	return object
}

func fromYAML(y *yamldoc.Node) any {
	switch y.Kind {
	case yamldoc.List:
		list := make([]any, len(y.Content))
		for i := range list {
			list[i] = fromYAML(y.Content[i])
		}
		return list
	case yamldoc.Mapping:
		object := asset.Object{}
		for pair := range slices.Chunk(y.Content, 2) {
			object = append(object, asset.Member{Key: pair[0].Value, Value: fromYAML(pair[1])})
		}
		return object
	}
	if n, ok := yamldoc.ParseInt(y.Value); ok && y.Style == 0 {
		return n
	} else if y.Style == 0 && json.Valid([]byte(y.Value)) { // true, false, or a fraction
		return json.RawMessage(y.Value)
	}
	return y.Value
}
