//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"github.com/coder/websocket"
	gossh "golang.org/x/crypto/ssh"

	"github.com/recess/recess/internal/testkit/must"
)

// plainPlay reads plain mode and types its answers, until the reading ends.
type plainPlay func(screen io.Reader, keyboard io.Writer)

// visitOverSSH runs a command again and again, until the server has gone.
func visitOverSSH(port, name, command string, killed <-chan struct{}, play plainPlay) {
	client, err := gossh.Dial("tcp", "127.0.0.1:"+port, &gossh.ClientConfig{
		User: name, Auth: []gossh.AuthMethod{gossh.PublicKeys(keyNamed(name))},
		HostKeyCallback: gossh.InsecureIgnoreHostKey(), // a server that we have just started
	})
	if err != nil {
		return
	}
	defer func() { _ = client.Close() }()
	for {
		session := openSession(client, killed)
		if session == nil {
			return
		}
		keyboard, _ := session.StdinPipe() // these fail only once the session has started
		screen, _ := session.StdoutPipe()
		if session.Start(command) != nil {
			return
		}
		play(screen, keyboard)
		_ = session.Close()
	}
}

// openSession returns nil once the server has been killed. The library's own
// call can wait for ever if the connection ends just as it begins.
func openSession(client *gossh.Client, killed <-chan struct{}) *gossh.Session {
	opened := make(chan *gossh.Session, 1)
	go func() {
		session, _ := client.NewSession()
		opened <- session
	}()
	select {
	case session := <-opened:
		return session
	case <-killed:
		return nil
	}
}

// visitAsPage signs in and plays as plain mode's page does, until the server has gone.
func visitAsPage(site, code string, play plainPlay) {
	client := &http.Client{Jar: must.Get(cookiejar.New(nil)), Transport: &http.Transport{}}
	defer client.CloseIdleConnections()
	answer, err := client.PostForm(site+"signin", url.Values{"code": {code}})
	if err != nil {
		return
	}
	_ = answer.Body.Close()
	for {
		conn, _, err := websocket.Dial(context.Background(), site+"play", &websocket.DialOptions{HTTPClient: client})
		if err != nil {
			return
		}
		page := &plainPage{conn: conn}
		if page.send(`{"plain":true}`) == nil {
			play(page, page)
		}
		_ = conn.CloseNow()
	}
}

// plainPage reads what a page is told to say, and writes lines as the page sends them.
type plainPage struct {
	conn *websocket.Conn
	said strings.Reader
}

func (p *plainPage) send(message string) error {
	return p.conn.Write(context.Background(), websocket.MessageText, []byte(message))
}

func (p *plainPage) Write(line []byte) (int, error) {
	return len(line), p.send(fmt.Sprintf(`{"line":%q}`, strings.TrimSpace(string(line))))
}

func (p *plainPage) Read(into []byte) (int, error) {
	for p.said.Len() == 0 {
		_, data, err := p.conn.Read(context.Background())
		if err != nil {
			return 0, err
		}
		var message struct{ Say string }
		must.Do(json.Unmarshal(data, &message))
		p.said.Reset(message.Say)
	}
	return p.said.Read(into)
}
