package edit

import (
	"fmt"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/source"
)

// The values of a param and the keys of an enum are ids if a type says so, which their tables cannot follow.
// They are not renumbered, but named.

// typedKind returns the kind that the type under a key of a config stands for, or "". The table of enums knows.
func typedKind(s *source.Source, value asset.Value, key string) string {
	if value == nil || s.Kind("enum") == nil {
		return ""
	}
	fields := value.Fields()
	i := slices.IndexFunc(fields, func(f asset.Field) bool { return f.Key == key })
	if i < 0 {
		return ""
	}
	probe, err := s.Kind("enum").Parse([]asset.Part{{Ext: ".yaml", Data: fmt.Appendf(nil, "value_type: %s\ndefault: 1\n", fields[i].Value)}})
	if err == nil {
		for _, ref := range probe.Refs() {
			return ref.Kind
		}
	}
	return ""
}

// paramKind returns the kind of asset that the values of a param are, or "".
func paramKind(s *source.Source, id uint32) string {
	value, _ := s.Load("param", id)
	return typedKind(s, value, "type")
}

// noteTyped lists the values of params and the keys of enums that are the id of an asset.
func (m *mover) noteTyped(moving Key) error {
	x, err := m.survey()
	if err != nil {
		return err
	}
	id, holders := fmt.Sprint(moving.ID), map[uint32]bool{}
	for _, param := range x.Kind("param").Assets {
		if paramKind(m.Source, param.ID) == moving.Kind {
			holders[param.ID] = true
		}
	}
	for a := range x.All {
		var params []string
		if len(holders) > 0 {
			for use := range a.Uses {
				if use.Kind == "param" && holders[use.ID] {
					params = append(params, fmt.Sprint("params.", use.ID))
				}
			}
		}
		if params == nil && a.Kind != "enum" {
			continue
		}
		value, _ := m.Load(a.Kind, a.ID)
		keyed := a.Kind == "enum" && typedKind(m.Source, value, "key_type") == moving.Kind
		if value == nil || params == nil && !keyed {
			continue
		}
		for _, f := range value.Fields() {
			if keyed && strings.HasSuffix(f.Key, "."+id) || f.Value == id && slices.Contains(params, f.Key) {
				m.result.Unsure = append(m.result.Unsure, Place{Asset: a.String(), Field: f.Key, Path: a.Path()})
			}
		}
	}
	return nil
}
