package graph

import "image/color"

// A Palette is the colours of one theme.
type Palette struct {
	Canvas, Grid, Card, Border, Edge color.NRGBA
	Text, Muted, Accent              color.NRGBA
	Running, Success, Warning, Error color.NRGBA
	Tones                            [toneCount]color.NRGBA
}

// Dark returns the dark palette.
func Dark() Palette {
	return Palette{
		Canvas: rgb(0x16181d), Grid: rgb(0x2a2e37), Card: rgb(0x252932), Border: rgb(0x3a404c), Edge: rgb(0x5d6577),
		Text: rgb(0xe2e5ea), Muted: rgb(0x949cab), Accent: rgb(0x5b9cf5),
		Running: rgb(0xf5c542), Success: rgb(0x5fc77c), Warning: rgb(0xe8a33d), Error: rgb(0xef6461),
		Tones: [toneCount]color.NRGBA{
			Gray: rgb(0xa3abba), Blue: rgb(0x5b9cf5), Violet: rgb(0xb083f0), Teal: rgb(0x39c5bb),
			Pink: rgb(0xe887b6), Orange: rgb(0xe5a455), Green: rgb(0x7bc977),
			Indigo: rgb(0x8e9bff), Cyan: rgb(0x4cc6ee), Lime: rgb(0xb4d455), Red: rgb(0xef6461),
		},
	}
}

// Light returns the light palette.
func Light() Palette {
	return Palette{
		Canvas: rgb(0xf3f4f7), Grid: rgb(0xd3d7df), Card: rgb(0xffffff), Border: rgb(0xc5cad4), Edge: rgb(0x8d95a5),
		Text: rgb(0x1f232b), Muted: rgb(0x626b7b), Accent: rgb(0x2470d8),
		Running: rgb(0xc98a00), Success: rgb(0x23934a), Warning: rgb(0xc26f00), Error: rgb(0xd33a37),
		Tones: [toneCount]color.NRGBA{
			Gray: rgb(0x626b7b), Blue: rgb(0x2470d8), Violet: rgb(0x8049d4), Teal: rgb(0x0b8b83),
			Pink: rgb(0xc23f82), Orange: rgb(0xb3650b), Green: rgb(0x2f8a35),
			Indigo: rgb(0x4a55d6), Cyan: rgb(0x0b7fab), Lime: rgb(0x69820c), Red: rgb(0xd33a37),
		},
	}
}

func (p *Palette) result(r Result) color.NRGBA {
	switch r {
	case Running:
		return p.Running
	case Success:
		return p.Success
	case Failure:
		return p.Error
	}
	return p.Tones[Gray]
}

func (p *Palette) problem(worst Problem) color.NRGBA {
	if worst == Error {
		return p.Error
	}
	return p.Warning
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// mix returns the opaque colour that lies the share k of the way from a to b.
func mix(a, b color.NRGBA, k float32) color.NRGBA {
	part := func(x, y uint8) uint8 { return uint8(float32(x) + (float32(y)-float32(x))*k + 0.5) }
	return color.NRGBA{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: 0xff}
}

// faded returns the palette of a disabled item.
func (p Palette) faded() Palette {
	for _, c := range []*color.NRGBA{&p.Card, &p.Edge, &p.Text, &p.Muted} {
		*c = mix(*c, p.Canvas, 0.55)
	}
	for i := range p.Tones {
		p.Tones[i] = p.Muted
	}
	return p
}
