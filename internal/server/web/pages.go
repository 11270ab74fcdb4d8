package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"html/template"
	"net/http"
	"strings"
	"time"
)

//go:embed page slips.html
var embedded embed.FS

// pages are all that a browser loads.
type pages struct {
	byName map[string][]byte
	// version changes with any of them, so that a page that is open during an upgrade loads itself again.
	version string
	slips   *template.Template
}

func readPages() pages {
	p := pages{byName: map[string][]byte{}, slips: template.Must(template.ParseFS(embedded, "slips.html"))}
	hash := sha256.New()
	entries, _ := embedded.ReadDir("page")
	for _, entry := range entries {
		data, _ := embedded.ReadFile("page/" + entry.Name())
		p.byName[entry.Name()] = data
		hash.Write(data)
	}
	p.version = hex.EncodeToString(hash.Sum(nil)[:8])
	return p
}

func (p pages) serve(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || name == "plain" {
		name = "index.html"
	}
	data, found := p.byName[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	if strings.HasSuffix(name, ".js") { // Windows can have another type for it, which a browser would not run
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", `"`+p.version+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
