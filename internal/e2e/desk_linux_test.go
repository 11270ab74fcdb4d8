package e2e

import (
	"fmt"
	"sync"
	"testing"
)

// BenchmarkDesk runs two servers at once, so that both meet the same noise. Only one has its desk open.
func BenchmarkDesk(b *testing.B) {
	for _, pupils := range []int{30, 300} {
		b.Run(fmt.Sprint(pupils), func(b *testing.B) {
			for b.Loop() {
				var closed, open load
				var both sync.WaitGroup
				both.Go(func() { closed = loadClass(b, pupils, 0) })
				both.Go(func() { open = loadClass(b, pupils, 1) })
				both.Wait()
				b.Log("closed", closed)
				b.Log("open  ", open)
				b.ReportMetric(open.cpuEachKey.Seconds()/closed.cpuEachKey.Seconds(), "cpu/closed")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func loadClass(b *testing.B, pupils, desks int) load {
	data := b.TempDir()
	enrolled := enrol(b, data, pupils)
	return apply(b, serverForCrowd(data), pupils+desks, connect, func(i int) habit {
		if i == pupils {
			return habit{command: "signin " + enrolled.Teacher}
		}
		usual := recessHabit(i)
		return habit{"signin " + enrolled.Pupils[i].Code + " " + usual.command, usual.keys}
	})
}
