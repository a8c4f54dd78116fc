package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"time"
)

// An animation writes a GIF, keeping of each frame only what changed. Frames are compressed
// as they come, since those of a long turn would take tens of megabytes together.
type animation struct {
	file        []byte
	shown, next canvas
	model       color.Palette // the palette and then one clear entry
	// latest waits to be written, since a frame that changes nothing adds to its delay.
	latest *image.Paletted
	delay  time.Duration
}

func newAnimation(r image.Rectangle) *animation {
	a := &animation{shown: newCanvas(r), next: newCanvas(r)}
	a.model = append(slices.Clone(a.shown.Palette), color.RGBA{})
	return a
}

// add appends the frame that has been painted over the whole of a.next.
func (a *animation) add(delay time.Duration) {
	if a.latest == nil {
		a.latest = image.NewPaletted(a.next.Rect, a.model)
		copy(a.latest.Pix, a.next.Pix)
	} else if r := a.changedArea(); !r.Empty() {
		a.write()
		a.keepChange(r)
	}
	a.delay += delay
	a.shown, a.next = a.next, a.shown
}

// keepChange makes the next frame the latest, cropped to r and clear where nothing is new.
func (a *animation) keepChange(r image.Rectangle) {
	frame, unchanged := a.latest, uint8(len(a.model)-1)
	frame.Rect, frame.Stride, frame.Pix, a.delay = r, r.Dx(), frame.Pix[:r.Dx()*r.Dy()], 0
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

// The parts of a GIF that are not frames. The header has a palette of 256 colours.
const (
	gifHeaderSize = 13 + 3*256
	gifLoop       = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer    = "\x3b"
)

// write adds the latest frame to the file. Package gif writes only whole files, so the frame is cut out of one.
func (a *animation) write() {
	const tick = 10 * time.Millisecond
	var single bytes.Buffer
	err := gif.EncodeAll(&single, &gif.GIF{
		Image: []*image.Paletted{a.latest}, Delay: []int{int(a.delay / tick)}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{ColorModel: a.model, Width: a.next.Rect.Dx(), Height: a.next.Rect.Dy()},
	})
	if err != nil {
		panic(err) // the palette is fixed, the frame lies on the canvas, and a buffer takes any write
	}
	if header := single.Next(gifHeaderSize); a.file == nil {
		a.file = slices.Concat(header, []byte(gifLoop))
	}
	a.file = append(a.file, single.Next(single.Len()-len(gifTrailer))...)
}
