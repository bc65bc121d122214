package asset

// Binary is embedded in a [Kind] whose assets stay as bytes in a tree. Its [Family] has no extensions.
type Binary struct{}

// Parse implements [Kind].
func (Binary) Parse([]Part) (Value, error) { return nil, ErrNoForm }
