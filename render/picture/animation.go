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
	f := &animation{shown: newCanvas(r), next: newCanvas(r)}
	f.model = append(slices.Clone(f.shown.Palette), color.RGBA{})
	f.frames.Config = image.Config{ColorModel: f.model, Width: r.Dx(), Height: r.Dy()}
	return f
}

// add appends the frame that draw paints, which must cover the whole canvas.
func (f *animation) add(delay time.Duration, draw func(canvas)) {
	const tick = 10 * time.Millisecond
	draw(f.next)
	frame := f.change()
	if frame.Rect.Empty() {
		f.frames.Delay[len(f.frames.Delay)-1] += int(delay / tick)
		return
	}
	f.frames.Image = append(f.frames.Image, frame)
	f.frames.Delay = append(f.frames.Delay, int(delay/tick))
	f.frames.Disposal = append(f.frames.Disposal, gif.DisposalNone)
	f.shown, f.next = f.next, f.shown
}

// change returns the next frame, cropped to what is new and clear where nothing is.
func (f *animation) change() *image.Paletted {
	if len(f.frames.Image) == 0 {
		frame := image.NewPaletted(f.next.Rect, f.model)
		copy(frame.Pix, f.next.Pix)
		return frame
	}
	r, unchanged := f.changedArea(), uint8(len(f.model)-1)
	frame := image.NewPaletted(r, f.model)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		at := f.next.PixOffset(r.Min.X, y)
		was, out := f.shown.Pix[at:], frame.Pix[frame.PixOffset(r.Min.X, y):]
		for x, pixel := range f.next.Pix[at : at+r.Dx()] {
			if pixel == was[x] {
				pixel = unchanged
			}
			out[x] = pixel
		}
	}
	return frame
}

func (f *animation) changedArea() (r image.Rectangle) {
	stride := f.next.Stride
	for y := range f.next.Rect.Dy() {
		was, is := f.shown.Pix[y*stride:][:stride], f.next.Pix[y*stride:][:stride]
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

func (f *animation) gif() ([]byte, error) {
	var b bytes.Buffer
	if err := gif.EncodeAll(&b, &f.frames); err != nil {
		return nil, fmt.Errorf("encode animation: %w", err)
	}
	return b.Bytes(), nil
}
