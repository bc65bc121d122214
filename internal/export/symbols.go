package export

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/index"
	"cachetool/layout"
)

// symbols returns the name and id of each asset of a kind, by ascending id.
//
// A name ends in its id. That makes it unique while it depends on no other asset, so that nothing else can change it.
// short leaves the id out where the label alone is unique.
func symbols(assets []*index.Asset, short bool) asset.Object {
	assets = slices.CompactFunc(slices.Clone(assets), func(a, b *index.Asset) bool { return a.ID == b.ID })
	list, labels, claims := make(asset.Object, len(assets)), make([]string, len(assets)), map[string]int{}
	for i, a := range assets {
		labels[i] = cmp.Or(layout.Label(a.Label), layout.Label(a.Name()))
		list[i] = asset.Member{Key: fmt.Sprint(cmp.Or(labels[i], layout.Label(a.Kind())), "_", a.ID), Value: a.ID}
		claims[labels[i]]++
		claims[list[i].Key]++
	}
	for i, label := range labels {
		if short && label != "" && claims[label] == 1 {
			list[i].Key = label
		}
	}
	return list
}

// symbolLines returns a format that has a line for each symbol. Its first argument is the name, and its second the id.
func symbolLines(line string) func(asset.Object) ([]byte, error) {
	return func(list asset.Object) (out []byte, _ error) {
		for _, symbol := range list {
			out = fmt.Appendf(out, line, symbol.Key, symbol.Value)
		}
		return out, nil
	}
}

// symbolFormat writes a file for each kind, even an empty one, so that no file is left out of date.
func symbolFormat(name string, encode func(asset.Object) ([]byte, error)) format {
	return format{"symbols", name, nil, func(r request) (files []file, err error) {
		single := r.Out == Stdout || strings.EqualFold(filepath.Ext(r.Out), "."+name)
		if single && name != "json" {
			return nil, fault.New("symbols make a .%s file for each kind", name).WithHint("give a folder and --format %s", name)
		}
		x, err := r.source.Index(nil)
		if err != nil {
			return nil, err
		}
		var kinds asset.Object
		for _, kind := range x.Kinds() {
			kinds = append(kinds, asset.Member{Key: kind, Value: symbols(x.Kind(kind).Assets, r.Short)})
		}
		if single {
			data, err := encode(kinds)
			return one(data), err
		}
		for _, kind := range kinds {
			data, err := encode(kind.Value.(asset.Object))
			if err != nil {
				return nil, err
			}
			files = append(files, file{name: kind.Key + "." + name, data: data})
		}
		return files, nil
	}}
}
