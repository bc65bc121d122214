package shape

import (
	"fmt"
	"strconv"
	"strings"

	"cachetool/internal/base/yamldoc"
)

const rgbOpen = "rgb("

// HSL returns the game colour for an RGB colour: 6 bits of hue, 3 of saturation and 7 of lightness.
// Trees hold colours that go through it, so it must never change.
func HSL(red, green, blue uint8) uint16 {
	r, g, b := int(red), int(green), int(blue)
	high, low := max(r, g, b), min(r, g, b)
	sum, span := high+low, high-low
	if span == 0 {
		return uint16(sum / 4)
	}
	sixths := 4*span + r - g // of a turn, times span
	switch high {
	case r:
		sixths = (6*span + g - b) % (6 * span)
	case g:
		sixths = 2*span + b - r
	}
	return uint16(64*sixths/(6*span)<<10 | min(8*span/min(sum, 512-sum), 7)<<7 | sum/4)
}

// RGB returns the colour that a client shows for a game colour, before it applies its brightness setting.
func RGB(hsl uint16) (red, green, blue uint8) {
	// In 384ths, 16ths and 128ths. The client takes the middle of each step of hue and saturation.
	hue, saturation, light := 6*int(hsl>>10)+3, 2*int(hsl>>7&7)+1, int(hsl&127)
	high := 16*light + saturation*min(light, 128-light)
	low := 32*light - high
	channel := func(turn int) uint8 {
		turn %= 384
		return uint8(min((64*low+(high-low)*max(min(turn, 256-turn, 64), 0))/512, 255))
	}
	return channel(hue + 128), channel(hue), channel(hue + 256)
}

// RGBText returns [RGB] as rgb(255, 68, 0).
func RGBText(hsl uint16) string {
	r, g, b := RGB(hsl)
	return fmt.Sprintf("rgb(%d, %d, %d)", r, g, b)
}

// parseColor reads rgb(255, 68, 0).
func parseColor(n notation, text string) (int64, bool) {
	inner, opened := strings.CutPrefix(strings.ToLower(text), rgbOpen)
	inner, closed := strings.CutSuffix(inner, ")")
	parts := strings.SplitN(inner, ",", 4)
	if n < rgbColor || !opened || !closed || len(parts) != 3 {
		return 0, false
	}
	var rgb int64
	for _, part := range parts {
		channel, err := strconv.ParseUint(strings.TrimSpace(part), 10, 8)
		if err != nil {
			return 0, false
		}
		rgb = rgb<<8 | int64(channel)
	}
	if n == hslColor {
		return int64(HSL(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb))), true
	}
	return rgb, true
}

// joinColors mends each rgb(1, 2, 3) that YAML has split at its commas, because it stands within brackets.
func joinColors(y *yamldoc.Node) {
	step := 1
	if y.Kind == yamldoc.Mapping {
		step = 2 // the pieces have become keys
	}
	joined := y.Content[:0]
	for i := 0; i < len(y.Content); i++ {
		item := y.Content[i]
		joined = append(joined, item)
		joinColors(item)
		opens := item.Style == 0 && strings.HasPrefix(strings.ToLower(item.Value), rgbOpen) && !strings.Contains(item.Value, ")")
		if opens && i%step == step-1 && i+2*step < len(y.Content) && strings.HasSuffix(y.Content[i+1+step].Value, ")") {
			item.Value += ", " + y.Content[i+1].Value + ", " + y.Content[i+1+step].Value
			i += 2 * step
		}
	}
	y.Content = joined
}
