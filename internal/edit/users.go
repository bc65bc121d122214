package edit

// referredIDs returns the ids of a kind that some asset refers to, whether or not they exist.
func (t *Tree) referredIDs(kind string) (map[uint32]bool, error) {
	if t.referred == nil {
		referred := map[string]map[uint32]bool{}
		for _, codec := range t.Kinds() {
			assets, err := t.Assets(codec.Name)
			if err != nil {
				return nil, err
			}
			for _, a := range assets {
				value, err := a.Value()
				if err != nil {
					continue // it is absent or locked, or pack will report it
				}
				for _, ref := range value.Refs() {
					if referred[ref.Kind] == nil {
						referred[ref.Kind] = map[uint32]bool{}
					}
					referred[ref.Kind][ref.ID] = referred[ref.Kind][ref.ID] || !ref.Unsure
				}
			}
		}
		t.referred = referred
	}
	return t.referred[kind], nil
}
