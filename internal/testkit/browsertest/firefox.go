package browsertest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/recess/recess/internal/testkit/longrun"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/needs"
)

// firefoxSettings keep it to this machine, and have it save downloads in a folder without asking.
const firefoxSettings = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
user_pref("browser.download.alwaysOpenPanel", false);
`

// firefox is driven by WebDriver BiDi, which it has built in.
type firefox struct {
	conn *websocket.Conn
	// tab is the ID of its one tab, and sent counts the commands.
	tab  string
	sent int
}

// OpenFirefox starts a Firefox that saves its downloads in a folder.
func OpenFirefox(t testing.TB, downloads, url string) *Tab {
	longrun.Only(t)
	program := needs.Program(t, "Firefox", "firefox-esr", "firefox")
	profile := t.TempDir()
	must.Do(os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxSettings, downloads), 0o600))
	browser := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	browser.Env = append(os.Environ(), "HOME="+profile)
	address := startAndRead(t, browser, `BiDi listening on (ws://\S+)`)
	conn, _, err := websocket.Dial(t.Context(), address+"/session", nil)
	must.Do(err)
	conn.SetReadLimit(-1)
	f := &firefox{conn: conn}
	t.Cleanup(func() {
		_, _ = f.ask("browser.close", bidiParams{}) // it goes before it answers
		_ = browser.Wait()
		_ = conn.CloseNow()
	})
	must.Get(f.ask("session.new", bidiParams{Capabilities: &struct{}{}}))
	f.tab = must.Get(f.ask("browsingContext.getTree", bidiParams{})).Contexts[0].Context
	p := &Tab{t, f}
	p.Go(url)
	return p
}

// bidiParams and bidiResult have the fields of all the commands that are used.
type bidiParams struct {
	Capabilities *struct{}        `json:"capabilities,omitempty"`
	Context      string           `json:"context,omitempty"`
	URL          string           `json:"url,omitempty"`
	Wait         string           `json:"wait,omitempty"`
	Expression   string           `json:"expression,omitempty"`
	Target       *bidiParams      `json:"target,omitempty"`
	AwaitPromise bool             `json:"awaitPromise,omitempty"`
	Actions      []pointerActions `json:"actions,omitempty"`
}

type bidiResult struct {
	Contexts         []struct{ Context string }
	Result           struct{ Value string }
	ExceptionDetails *struct{ Text string }
}

func (f *firefox) ask(method string, params bidiParams) (bidiResult, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	f.sent++
	command := struct {
		ID     int        `json:"id"`
		Method string     `json:"method"`
		Params bidiParams `json:"params"`
	}{f.sent, method, params}
	var answer struct {
		Result  bidiResult
		Message string
	}
	err := wsjson.Write(ctx, f.conn, command)
	if err == nil {
		err = wsjson.Read(ctx, f.conn, &answer)
	}
	switch {
	case answer.Message != "":
		err = errors.New(answer.Message)
	case answer.Result.ExceptionDetails != nil:
		err = errors.New(answer.Result.ExceptionDetails.Text)
	}
	return answer.Result, err
}

func (f *firefox) evaluate(script string) (string, error) {
	answer, err := f.ask("script.evaluate", bidiParams{Expression: script, Target: &bidiParams{Context: f.tab}, AwaitPromise: true})
	return answer.Result.Value, err
}

func (f *firefox) navigate(url string) error {
	_, err := f.ask("browsingContext.navigate", bidiParams{Context: f.tab, URL: url, Wait: "complete"})
	return err
}

func (f *firefox) reload() error {
	_, err := f.ask("browsingContext.reload", bidiParams{Context: f.tab, Wait: "complete"})
	return err
}

func (f *firefox) tap(x, y float64) error {
	_, err := f.ask("input.performActions", bidiParams{Context: f.tab, Actions: clickAt(x, y)})
	return err
}
