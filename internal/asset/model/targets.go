package model

// Targets implements [asset.Targeter].
func (*Client) Targets() []string { return []string{"texture"} }
