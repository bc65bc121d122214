package game

import (
	"cachetool/internal/asset"
	"cachetool/internal/asset/anim"
	"cachetool/internal/asset/config"
	"cachetool/internal/asset/iface"
	"cachetool/internal/asset/instrument"
	"cachetool/internal/asset/locations"
	"cachetool/internal/asset/model"
	"cachetool/internal/asset/record"
	"cachetool/internal/asset/script"
	"cachetool/internal/asset/song"
	"cachetool/internal/asset/sprite"
	"cachetool/internal/asset/terrain"
)

// families are what a table can give as its kind.
var families = []*asset.Family{
	config.Family,
	record.Family,
	clientFamily,
	iface.Family,
	sprite.Family,
	locations.Family,
	locations.UnderwaterFamily,
	script.Family,
	terrain.Family,
	terrain.UnderwaterFamily,
	model.Family,
	anim.Family,
	anim.BaseFamily,
	anim.KeyframesFamily,
	song.Family,
	instrument.Family,
	instrument.SampleFamily,
}

// Load reads tables, given by file name. The error is a fault.List with those names for paths.
func Load(tables map[string][]byte) (*asset.Codecs, error) { return asset.Load(tables, families...) }
