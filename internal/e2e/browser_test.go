//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"image/png"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/testkit/browsertest"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/termtest"
)

// webServer is a running recess serve --web.
type webServer struct {
	server
	url string
}

// freeAddress is on loopback.
func freeAddress() string {
	listener := must.Get(net.Listen("tcp", "127.0.0.1:0"))
	must.Do(listener.Close())
	return listener.Addr().String()
}

func serveWeb(t testing.TB, data string, flags ...string) webServer {
	address := freeAddress()
	return webServer{serve(t, data, append([]string{"--web", address}, flags...)...), "http://" + address + "/"}
}

// restart has the same address for browsers.
func (s webServer) restart(t testing.TB, data string) webServer {
	return webServer{serve(t, data, "--web", must.Get(url.Parse(s.url)).Host), s.url}
}

func open(t *testing.T, url string, device browsertest.Device) *browsertest.Page {
	return browsertest.Open(t, t.TempDir(), url, device)
}

func signIn(page *browsertest.Page, code string) {
	page.See("The code on your slip")
	page.Type(code, browsertest.Enter)
}

// nextRound waits for a round of Sandcastles, and reports whether the game has got that far.
func nextRound(page *browsertest.Page, round int) bool {
	return page.Match(fmt.Sprintf("round %d · your move|game over", round))[0] != "game over"
}

func TestABrowserPlaysAGameByKeysThroughAReloadAndRestarts(t *testing.T) {
	t.Parallel()
	data, profile := t.TempDir(), t.TempDir()
	s := serveWeb(t, data)
	page := browsertest.Open(t, profile, s.url, browsertest.Laptop)
	page.See("You are a guest")
	page.Type(browsertest.Down, browsertest.Enter)
	for round := 1; nextRound(page, round); round++ {
		// The news has the heights at once, while the pictures are still growing.
		standing := page.Match(`You +\d+ ft`)[0]
		switch round {
		case 2:
			page.Reload()
		case 3, 4:
			must.Do(s.Process.Signal(map[int]syscall.Signal{3: syscall.SIGKILL, 4: syscall.SIGTERM}[round]))
			_ = s.Wait() // it was told to stop
			page.See("Reconnecting")
			s = s.restart(t, data)
			page.Until(`document.querySelector("#notice").hidden`)
		}
		page.See(standing, fmt.Sprint("round ", round))
		page.Type("4", browsertest.Enter)
	}

	page.Close()
	page = browsertest.Open(t, profile, s.url+"plain", browsertest.Laptop)
	page.See("Subtract a Square")
	page.Type("history", browsertest.Enter)
	page.Match(`Sandcastles.*Robin`)
}

func TestAPhonePlaysAGameByTouch(t *testing.T) {
	t.Parallel()
	page := open(t, serveWeb(t, t.TempDir()).url, browsertest.Phone)
	page.Tap("Settings")
	page.See("▸ Settings")
	page.Tap("Enter")
	page.Until(`document.activeElement.id === "typing"`)
	page.Type(strings.Repeat("\b", len("Guest")))
	page.Insert("<b>x</b>铲子")
	page.Tap("Enter")
	page.Match(`Recess +<b>x</b>铲子`)
	page.Until(`document.activeElement.id !== "typing" && document.querySelector("b") === null`)
	wantColumnsInLine(t, page)

	page.Tap("Sandcastles")
	page.See("▸ Sandcastles")
	page.Tap("Enter")
	for round := 1; nextRound(page, round); round++ {
		const spadesRow = "9 to 24"
		if round == 1 {
			page.Tap(spadesRow)
			page.See("▸ 2 spade")
		}
		page.Tap(spadesRow)
	}
	page.Tap("Back")
	page.See("Ladder")
}

func wantColumnsInLine(t *testing.T, page *browsertest.Page) {
	const spread = `(() => {
		const ends = [...document.querySelectorAll("#screen div")].map((row) => row.lastChild.getBoundingClientRect().right);
		return Math.max(...ends) - Math.min(...ends);
	})()`
	if pixels := browsertest.Value[float64](page, spread); pixels > 1 {
		t.Errorf("the rows end %.1f pixels apart", pixels)
	}
}

func TestThePageFollowsItsDevice(t *testing.T) {
	t.Parallel()
	page := open(t, serveWeb(t, t.TempDir()).url, browsertest.Phone)
	const fills = `(() => {
		const [grid, stage] = ["canvas", "#stage"].map((part) => document.querySelector(part).getBoundingClientRect());
		return [stage.width - grid.width, stage.height - grid.height].every((spare) => spare >= 0 && spare < 40);
	})()`
	isLight := func(light bool) string {
		return fmt.Sprint(`document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1).data[0] > 128 === `, light)
	}
	page.See("Ladder")
	turned := browsertest.Device{Width: 760, Height: 390, Scale: 3, Touch: true, Light: true}
	for _, device := range []browsertest.Device{turned, {Width: 1920, Height: 1080, Scale: 1.25}} {
		page.Become(device)
		page.Until(fills + "&&" + isLight(device.Light))
	}

	// A seam would show the dark page through the sky.
	page.Type("j", browsertest.Enter)
	page.See("your move")
	picture := must.Get(png.Decode(bytes.NewReader(page.Screenshot())))
	size := picture.Bounds().Size()
	for i := range 200 {
		if r, g, b, _ := picture.At(size.X/2+i, size.Y/8+i/2).RGBA(); max(r, g, b) < 0xC000 {
			t.Fatalf("pixel %d of the sky is dark", i)
		}
	}

	const isLeftAlone = `window.dispatchEvent(new KeyboardEvent("keydown", {key: "l", ctrlKey: %t, cancelable: true}))`
	if !browsertest.Value[bool](page, fmt.Sprintf(isLeftAlone, true)) || browsertest.Value[bool](page, fmt.Sprintf(isLeftAlone, false)) {
		t.Error("ctrl+l is to be the browser's, and l the game's")
	}
	page.Until(`!document.cookie`)
	if browsertest.Value[bool](page, `(() => { try { document.body.innerHTML = "<b>x</b>"; return true; } catch { return false; } })()`) {
		t.Error("the page may write markup from text")
	}
}

func TestABrowserPlaysAnSSHClient(t *testing.T) {
	t.Parallel()
	s := serveWeb(t, t.TempDir())
	page := open(t, s.url, browsertest.Tablet)
	page.See("Rooms")
	page.Type("jjjj", browsertest.Enter)
	page.See("Press n to host")
	page.Type("nl", browsertest.Enter)
	rival := overSSH(t, s.port, "join "+page.Match(`join ([A-Z]{4})`)[1], false)
	for round := 1; nextRound(page, round); round++ {
		if round == 2 {
			page.Reload()
			nextRound(page, round)
		}
		page.Type("4", browsertest.Enter)
		rival.See("Guest picked the pail", fmt.Sprintf("round %d · your move", round))
		rival.Type("2", enter)
	}
	rival.See("game over")
}

func TestAClassInBrowsers(t *testing.T) {
	t.Parallel()
	data, profile := t.TempDir(), t.TempDir()
	roster := filepath.Join(t.TempDir(), "names.txt")
	must.Do(os.WriteFile(roster, []byte("<b>x</b>\nKid Ab\n"), 0o600))
	enrolled := runJSON[class.Enrolment](data, "class", "add", "9B", roster)
	s := serveWeb(t, data, "--class-only")
	teacher := open(t, s.url, browsertest.Laptop)
	signIn(teacher, enrolled.Teacher)
	teacher.See("Desk 9B", "0 of 2 here", "<b>x</b>")

	pupil := browsertest.Open(t, profile, s.url, browsertest.Tablet)
	signIn(pupil, "AAAAA-AAAAA")
	pupil.See("Nobody has that code")
	pupil.Reload()
	signIn(pupil, strings.ToLower(enrolled.Pupils[0].Code))
	pupil.See("Leaderboard")
	teacher.See("1 of 2 here")

	// From 5 the one way to beat Sage is to take 4.
	teacher.Type("s")
	teacher.See("Set a task")
	teacher.Type(browsertest.Down, "h", browsertest.Down, browsertest.Down)
	teacher.Until(`document.activeElement.id === "typing"`)
	teacher.Type("5", browsertest.Enter)
	teacher.See("Task 1 is set")
	pupil.See("Your teacher has set Task 1")
	pupil.Reload()
	pupil.See("task 1", "your move")
	pupil.Type("4", browsertest.Enter)
	pupil.See("You win!")

	const marks = `fetch("marks.csv").then((answer) => answer.text())`
	wantText(t, browsertest.Value[string](teacher, marks), "<b>x</b>", ",won,")
	if answer := browsertest.Value[string](pupil, marks); strings.Contains(answer, "Kid Ab") {
		t.Errorf("a pupil has the marks: %s", answer)
	}

	pupil.Tap("Sign out")
	signIn(pupil, enrolled.Pupils[1].Code)
	pupil.See("Kid Ab")
	pupil.Close()
	browsertest.Open(t, profile, s.url, browsertest.Tablet).See("The code on your slip")

	teacher.Type("h")
	teacher.See(strings.TrimSuffix(s.url, "/"))
	teacher.Go(s.url + "slips")
	teacher.Tap("Give everybody a new code")
	code := teacher.Match(`<b>x</b>, 9B\s+Open http\S+ and sign in with\s+(\S+)`)[1]
	overSSH(t, s.port, "signin "+code, false).See("<b>x</b>")
}

func TestPlainModeInABrowser(t *testing.T) {
	t.Parallel()
	page := open(t, serveWeb(t, t.TempDir()).url, browsertest.Phone)
	page.See("Ladder")
	page.Tap("Plain mode")
	page.See("[1]")
	page.Type("2", browsertest.Enter)
	page.Until(`document.querySelector("#line").labels[0].textContent.startsWith("Which tool?")`)
	page.Type("<b>x</b>", browsertest.Enter, "pail", browsertest.Enter)
	page.Until(`/<b>x<\/b>.*You picked the pail/.test(document.querySelector("[role=log][aria-label]").textContent) && !document.querySelector("b")`)
	page.Tap("Full screen")
	page.See("round 2 · your move")
}

func TestAnotherSiteCannotPlayAsItsVisitor(t *testing.T) {
	t.Parallel()
	s := serveWeb(t, t.TempDir())
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "another site") }))
	defer other.Close()
	opens := fmt.Sprintf(`new Promise((answer) => {
		const socket = new WebSocket(%q);
		socket.onopen = () => answer(true);
		socket.onerror = () => answer(false);
	})`, "ws"+strings.TrimPrefix(s.url, "http")+"play")

	page := open(t, s.url, browsertest.Laptop)
	page.See("Ladder")
	if !browsertest.Value[bool](page, opens) {
		t.Error("the page itself is refused")
	}
	page.Go(other.URL)
	if browsertest.Value[bool](page, opens) {
		t.Error("another site is let in")
	}
}

func TestATournamentBetweenABrowserAndAnSSHClient(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	roster := filepath.Join(t.TempDir(), "names.txt")
	must.Do(os.WriteFile(roster, []byte("Ann\nBob\n"), 0o600))
	enrolled := runJSON[class.Enrolment](data, "class", "add", "9B", roster)
	s := serveWeb(t, data, "--class-only")
	teacher := open(t, s.url, browsertest.Laptop)
	signIn(teacher, enrolled.Teacher)
	ann := open(t, s.url, browsertest.Tablet)
	signIn(ann, enrolled.Pupils[0].Code)
	bob := overSSH(t, s.port, "signin "+enrolled.Pupils[1].Code, false)
	teacher.See("2 of 2 here")

	// With a single marble whoever moves first loses, so each pupil wins one of the two games.
	teacher.Type("n")
	teacher.See("Own heaps")
	teacher.Type(browsertest.Down, "h", browsertest.Down)
	teacher.Until(`document.activeElement.id === "typing"`)
	teacher.Type("1", browsertest.Enter)
	teacher.See("Round 1 has begun")
	for leg := 1; leg <= model.Legs; leg++ {
		status := fmt.Sprintf("game %d of 2 · ", leg)
		ann.See(status)
		if bob.Match(status + "(your|Ann's) move")[1] == "your" {
			bob.Type(termtest.Enter)
		} else {
			ann.Type(browsertest.Enter)
		}
	}
	teacher.Match(`Ann +1\.0[\s\S]*Bob +1\.0|Bob +1\.0[\s\S]*Ann +1\.0`)
	teacher.Reload()
	teacher.See("[Tournament]")
}
