package render

import "cachetool/internal/asset/terrain"

// slopeLights returns the strength of the light at the south-west corner of each tile.
func slopeLights(heights *grid[int64]) *grid[int64] {
	lights, l := new(grid[int64]), sceneryLight(nil, 0)
	divisor := l.divisor()
	for x := range lights {
		for z := range lights[x] {
			slope := vec{heights.near(x-1, z) - heights.near(x+1, z), 2 * tileSize, heights.near(x, z-1) - heights.near(x, z+1)}
			lights[x][z] = groundAmbient + slope.normal().dot(l.direction)/divisor
		}
	}
	return lights
}

// raise turns the heights of the level beneath into those of this one.
func (s *square) raise(heights *grid[int64], level int) {
	for x := range heights {
		for z, tile := range s.levels[level][x] {
			switch {
			case tile.HasHeight && tile.Height == 1:
			case tile.HasHeight:
				heights[x][z] += 8 * int64(tile.Height)
			case level > 0:
				heights[x][z] += 8 * 30
			default:
				heights[x][z] = 8 * NaturalHeight(int32(s.id>>8&0xff)*terrain.Size+int32(x), int32(s.id&0xff)*terrain.Size+int32(z))
			}
		}
	}
}

// NaturalHeight is what clients give a tile of the world that stores no height: three octaves of smoothed noise.
func NaturalHeight(x, z int32) int64 {
	x, z = x+932731, z+556238
	sum := octave(x+45365, z+91923, 4) + octave(x+10294, z+37821, 2)>>1 + octave(x, z, 1)>>2
	return clamp(sum*3/10+35, 10, 60)
}

func octave(x, z, period int32) int64 {
	ease := func(at int32, value func(cell int32) int64) int64 {
		if at%period == 0 {
			return value(at / period)
		}
		_, cos := sinCos(int64(at % period * (fullTurn / 2) / period))
		weight := (65536 - cos) >> 1
		return (65536-weight)*value(at/period)>>16 + weight*value(at/period+1)>>16
	}
	return ease(z, func(z int32) int64 { return ease(x, func(x int32) int64 { return smoothNoise(x, z) }) }) - 128
}

func smoothNoise(x, z int32) int64 {
	at := func(east, north int32) int64 {
		n := x + east + 57*(z+north)
		n ^= n << 13
		return int64((n*(n*n*15731+789221) + 1376312589) >> 19 & 0xff)
	}
	return at(0, 0)/4 + (at(-1, 0)+at(1, 0)+at(0, -1)+at(0, 1))/8 + (at(-1, -1)+at(1, -1)+at(-1, 1)+at(1, 1))/16
}
