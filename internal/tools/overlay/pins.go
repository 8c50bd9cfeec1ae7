package overlay

import (
	"fmt"
	"math"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/gfx/pen"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/timeline"
	"github.com/gamehost/gamehost/internal/tools/values"
)

const (
	maxPins   = 6
	pinHeight = 44
	// pinSamples is at how many places of the past a new pin is evaluated.
	pinSamples = 400
)

// pins are the expressions that are plotted along the timeline.
type pins struct {
	line *timeline.Timeline
	game *game.Game
	list []*pin
	tick int64 // at which they were last evaluated
}

type pin struct {
	source, text string
	byTick       []float32 // NaN where it is not known, or no number
}

func (p *pins) any() bool { return len(p.list) > 0 }

func (p *pins) add(source string) (err error) {
	if len(p.list) == maxPins {
		return fmt.Errorf("%d expressions are pinned, which is the limit; unpin clears them", maxPins)
	}
	added := &pin{source: source}
	if p.line.ToolLua.Look(func() { err = added.evaluate(p.game) }); err != nil {
		return err
	}
	now := added.text
	p.line.Sample(pinSamples, func() { _ = added.evaluate(p.game) }) // there is a gap where it fails
	added.text, p.list = now, append(p.list, added)
	return nil
}

func (p *pins) follow() {
	if tick := p.game.Time.Tick(); p.any() && tick != p.tick {
		p.tick = tick
		p.line.ToolLua.Look(func() {
			for _, pinned := range p.list {
				_ = pinned.evaluate(p.game) // its text is then the error
			}
		})
	}
}

func (p *pin) evaluate(g *game.Game) error {
	number := math.NaN()
	results, err := values.Outermost(g).Evaluate(p.source)
	if p.text = values.Line(g, localWidth, results...); err != nil {
		p.text = values.Explain(err)
	} else if len(results) > 0 {
		if n, ok := vm.AsNumber(results[0]); ok && !math.IsInf(n, 0) {
			number = n
		} else if flag, ok := vm.AsBool(results[0]); ok {
			number = map[bool]float64{true: 1}[flag]
		}
	}
	for int64(len(p.byTick)) <= g.Time.Tick() {
		p.byTick = append(p.byTick, float32(math.NaN()))
	}
	p.byTick[g.Time.Tick()] = float32(number)
	return err
}

// draw stacks the plots upwards from bottom, and returns their top.
func (p *pins) draw(with pen.Pen, bottom float32) float32 {
	width, _ := with.Size()
	for _, pinned := range p.list {
		bottom -= pinHeight
		with.Box(pen.Shade, 0, bottom, width, pinHeight)
		pinned.byTick = pinned.byTick[:min(int64(len(pinned.byTick)), p.line.Last()+1)]
		low, high := pinned.plot(with, p.line, bottom)
		with.Box(pen.Faint, placeOf(p.line, p.line.Tick(), width), bottom, 1, pinHeight)
		with.Text(pen.Ink, pinned.source+" = "+pinned.text, barMargin, bottom+2)
		if scale := fmt.Sprintf("%.4g to %.4g", low, high); low <= high {
			with.Text(pen.Faint, scale, barMargin, bottom+2+with.LineHeight())
		}
	}
	return bottom
}

// plot draws a box for each column of pixels that has values, and returns their range.
func (p *pin) plot(with pen.Pen, line *timeline.Timeline, top float32) (low, high float32) {
	low, high = math.MaxFloat32, -math.MaxFloat32
	for _, v := range p.byTick {
		if !math.IsNaN(float64(v)) {
			low, high = min(low, v), max(high, v)
		}
	}
	width, _ := with.Size()
	var x0, y0, least, most float32 // of the last column, and the range of y since
	started, scale := false, placeOf(line, 1, width)-barMargin
	for tick, v := range p.byTick {
		if math.IsNaN(float64(v)) {
			continue
		}
		x, y := barMargin+scale*float32(tick), top+pinHeight-4-(pinHeight-8)*(v-low)/max(high-low, math.SmallestNonzeroFloat32)
		if !started {
			started, x0, y0, least, most = true, x, y, y, y
		}
		least, most = min(least, y), max(most, y)
		if x-x0 < 2 && x-x0 >= 1 {
			with.Box(pen.Green, x0, least, x-x0, most-least+1)
		}
		for column := x0; column < x && x-x0 >= 2; column++ { // between samples that lie apart
			from, to := y0+(y-y0)*(column-x0)/(x-x0), y0+(y-y0)*min((column+1-x0)/(x-x0), 1)
			with.Box(pen.Green, column, min(from, to), 1, max(from, to)-min(from, to)+1)
		}
		if x-x0 >= 1 {
			x0, y0, least, most = x, y, y, y
		}
	}
	return low, high
}
