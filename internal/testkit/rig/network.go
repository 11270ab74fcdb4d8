package rig

import (
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/recess/recess/internal/testkit/must"
)

// FreeAddress returns an address on loopback that nothing is listening on.
func FreeAddress() string {
	listener := must.Get(net.Listen("tcp", "127.0.0.1:0"))
	must.Do(listener.Close())
	return listener.Addr().String()
}

// AwaitListener waits until an address takes connections. It is for a program that does not say when it is ready.
func AwaitListener(t testing.TB, address string) {
	tries := time.NewTicker(10 * time.Millisecond)
	defer tries.Stop()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); <-tries.C {
		if conn, err := net.Dial("tcp", address); err == nil {
			must.Do(conn.Close())
			return
		}
	}
	t.Fatal("nothing listens on", address)
}

// Certificate is one for 127.0.0.1, in two files.
type Certificate struct {
	Cert, Key string
	// Trusting is a client's transport that accepts the certificate.
	Trusting http.RoundTripper
}

// NewCertificate writes out the standard library's test certificate.
func NewCertificate(t testing.TB) Certificate {
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	folder := t.TempDir()
	c := Certificate{Cert: filepath.Join(folder, "cert.pem"), Key: filepath.Join(folder, "key.pem"), Trusting: lender.Client().Transport}
	key := must.Get(x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey))
	must.Do(os.WriteFile(c.Cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600))
	must.Do(os.WriteFile(c.Key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return c
}
