package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"time"
)

// An animation collects the frames of a GIF, keeping of each only what changed.
type animation struct {
	frames      gif.GIF
	shown, next canvas
	model       color.Palette // the palette and then one clear entry
}

func newAnimation(r image.Rectangle) *animation {
	a := &animation{shown: newCanvas(r), next: newCanvas(r)}
	a.model = append(slices.Clone(a.shown.Palette), color.RGBA{})
	a.frames.Config = image.Config{ColorModel: a.model, Width: r.Dx(), Height: r.Dy()}
	return a
}

// add appends the frame that draw paints, which must cover the whole canvas.
func (a *animation) add(delay time.Duration, draw func(canvas)) {
	const tick = 10 * time.Millisecond
	draw(a.next)
	frame := a.change()
	if frame.Rect.Empty() {
		a.frames.Delay[len(a.frames.Delay)-1] += int(delay / tick)
		return
	}
	a.frames.Image = append(a.frames.Image, frame)
	a.frames.Delay = append(a.frames.Delay, int(delay/tick))
	a.frames.Disposal = append(a.frames.Disposal, gif.DisposalNone)
	a.shown, a.next = a.next, a.shown
}

// change returns the next frame, cropped to what is new and clear where nothing is.
func (a *animation) change() *image.Paletted {
	if len(a.frames.Image) == 0 {
		frame := image.NewPaletted(a.next.Rect, a.model)
		copy(frame.Pix, a.next.Pix)
		return frame
	}
	r, unchanged := a.changedArea(), uint8(len(a.model)-1)
	frame := image.NewPaletted(r, a.model)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		at := a.next.PixOffset(r.Min.X, y)
		was, out := a.shown.Pix[at:], frame.Pix[frame.PixOffset(r.Min.X, y):]
		for x, pixel := range a.next.Pix[at : at+r.Dx()] {
			if pixel == was[x] {
				pixel = unchanged
			}
			out[x] = pixel
		}
	}
	return frame
}

func (a *animation) changedArea() (r image.Rectangle) {
	stride := a.next.Stride
	for y := range a.next.Rect.Dy() {
		was, is := a.shown.Pix[y*stride:][:stride], a.next.Pix[y*stride:][:stride]
		if bytes.Equal(was, is) {
			continue
		}
		left, right := 0, stride-1
		for was[left] == is[left] {
			left++
		}
		for was[right] == is[right] {
			right--
		}
		r = r.Union(image.Rect(left, y, right+1, y+1))
	}
	return r
}

func (a *animation) gif() ([]byte, error) {
	var b bytes.Buffer
	if err := gif.EncodeAll(&b, &a.frames); err != nil {
		return nil, fmt.Errorf("encode animation: %w", err)
	}
	return b.Bytes(), nil
}
