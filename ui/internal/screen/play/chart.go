package play

import (
	"github.com/recess/recess/ui/internal/keys"
	"github.com/recess/recess/ui/internal/view"
)

// checkChart is asked after every change, because a teacher can lock help while the chart is open.
func (p *playScreen) checkChart() { p.hasChart = p.Menus.CheckChart(p.handle, p.snap) == nil }

func (p *playScreen) showsChart() bool { return p.hasChart && p.wantsChart && p.snap.Playing() }

// chartAction keeps its key where the chart is refused, so that the game can say why.
func (p *playScreen) chartAction() view.Action {
	return view.On(keys.Chart, p.toggleChart).ListedIf(p.hasChart)
}

func (p *playScreen) toggleChart() view.Command {
	if err := p.Menus.CheckChart(p.handle, p.snap); err != nil {
		return view.Fail(err)
	}
	p.wantsChart = !p.wantsChart
	return nil
}
