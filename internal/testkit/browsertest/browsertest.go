// Package browsertest looks at a page through a real Chromium, as a player would.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is long because only a failing test ever waits it out.
const patience = time.Minute

// The keys that are not text.
const (
	Enter = kb.Enter
	Esc   = kb.Escape
	Down  = kb.ArrowDown
	Right = kb.ArrowRight
)

// Device is a size of window in CSS pixels.
type Device struct {
	Width, Height int64
	Scale         float64
	Touch, Light  bool
}

// The usual devices.
var (
	Phone  = Device{Width: 390, Height: 760, Scale: 3, Touch: true}
	Tablet = Device{Width: 1080, Height: 740, Scale: 2, Touch: true}
	Laptop = Device{Width: 1366, Height: 660, Scale: 1}
)

// Page is the one tab of a browser of its own.
type Page struct {
	t   testing.TB
	ctx context.Context
	// Close quits the browser as its user would.
	Close func()
}

// findChromium skips the test if there is none, except in CI.
func findChromium(t testing.TB) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("there is no Chromium")
	}
	fmt.Fprintln(os.Stderr, t.Name(), "is skipped: it needs Chromium")
	t.SkipNow()
	return ""
}

// Open starts a browser that keeps its cookies in a folder.
func Open(t testing.TB, profile, url string, device Device) *Page {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.UserDataDir(profile),
		chromedp.Flag("no-sandbox", os.Getuid() == 0), // Chromium has no sandbox for root
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"))
	browser, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(browser) // releasing the browser ends it
	p := &Page{t: t, ctx: ctx}
	p.Close = sync.OnceFunc(func() { _ = chromedp.Cancel(ctx) }) // one that does not go is killed
	t.Cleanup(func() {
		p.Close()
		release()
	})
	p.Become(device)
	p.Go(url)
	return p
}

func (p *Page) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%v\n%s", err, p.Text())
	}
}

// Become changes the window's size and the device's setting of light or dark.
func (p *Page) Become(device Device) {
	options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(device.Scale)}
	if device.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	p.check(chromedp.Do(p.ctx, chromedp.EmulateViewport(device.Width, device.Height, options...)))
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "dark"}
	if device.Light {
		scheme.Value = "light"
	}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
	p.check(err)
}

// Go loads an address.
func (p *Page) Go(url string) { p.check(chromedp.Do(p.ctx, chromedp.Navigate(url))) }

// Reload loads the page again.
func (p *Page) Reload() { p.check(chromedp.Do(p.ctx, chromedp.Reload())) }

// Type presses keys.
func (p *Page) Type(keys ...string) {
	p.check(chromedp.Do(p.ctx, chromedp.KeyEvent(strings.Join(keys, ""))))
}

// Insert gives text as a device's own keyboard does, with no key pressed.
func (p *Page) Insert(text string) {
	_, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text})
	p.check(err)
}

// Value is that of some script, once it has one.
func Value[T any](p *Page, script string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	p.check(err)
	return value
}

// textScript reads the grid by rows, and all else as it is shown.
const textScript = `[...document.body.children].filter((part) => part.checkVisibility()).map((part) =>
	part.id === "stage" ? [...part.querySelectorAll("#screen div")].map((row) => row.textContent).join("\n") : part.innerText).join("\n")`

// Text is all that the page shows. It is empty while the page loads.
func (p *Page) Text() string {
	text, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string](textScript))
	return text
}

// nextFrame waits for the page to be drawn. It fails if another is being loaded, which is as good.
func (p *Page) nextFrame() {
	_, _ = chromedp.Run(p.ctx, chromedp.Evaluate[float64](`new Promise(requestAnimationFrame)`, chromedp.EvalAwaitPromise))
}

func (p *Page) until(what string, satisfied func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !satisfied(); p.nextFrame() {
		if time.Now().After(deadline) {
			p.t.Fatalf("never saw %s:\n%s", what, p.Text())
		}
	}
}

// Until waits for some script to be true.
func (p *Page) Until(script string) {
	p.t.Helper()
	p.until(script, func() bool {
		isTrue, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](script))
		return isTrue
	})
}

// See waits for each text to be shown.
func (p *Page) See(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.Match(regexp.QuoteMeta(text))
	}
}

// Match waits for a pattern, and returns the match and its groups.
func (p *Page) Match(pattern string) (groups []string) {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	p.until(pattern, func() bool {
		groups = wanted.FindStringSubmatch(p.Text())
		return groups != nil
	})
	return groups
}

// middleScript finds the middle of the first character of a text that is shown.
const middleScript = `((text) => {
	const nodes = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, NodeFilter.SHOW_TEXT);
	while (nodes.nextNode()) {
		const at = nodes.currentNode.data.indexOf(text);
		if (at >= 0 && nodes.currentNode.parentElement.checkVisibility()) {
			const range = new Range();
			range.setStart(nodes.currentNode, at);
			range.setEnd(nodes.currentNode, at + 1);
			const box = range.getBoundingClientRect();
			return [box.x + box.width / 2, box.y + box.height / 2];
		}
	}
	return [];
})(%q)`

// Tap waits for a text, and touches it.
func (p *Page) Tap(text string) {
	p.t.Helper()
	var middle []float64
	p.until(text, func() bool {
		middle, _ = chromedp.Run(p.ctx, chromedp.Evaluate[[]float64](fmt.Sprintf(middleScript, text)))
		return len(middle) == 2
	})
	p.check(chromedp.Do(p.ctx, chromedp.TapXY(middle[0], middle[1])))
}

// Screenshot is a PNG of the window.
func (p *Page) Screenshot() []byte {
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.check(err)
	return picture
}
