//go:build unix

package e2e

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/recess/recess/internal/must"
	"github.com/recess/recess/internal/store"
)

// The files in testdata/released were written by release f160d0f: a data folder,
// the records that it exported, and what its history and results printed.
// They prove that stored data outlives an upgrade, so never regenerate them.
const (
	releasedFolder    = "testdata/released"
	releasedRecords   = 7
	releasedGuestCode = "98RR-KMR4-Q91G-3KDQ"
)

func released(name string) string {
	return string(must.Get(os.ReadFile(filepath.Join(releasedFolder, name))))
}

// releasedData copies the data folder, as if its players had just left.
func releasedData(t *testing.T) string {
	data := filepath.Join(t.TempDir(), "data")
	must.Do(os.CopyFS(data, os.DirFS(filepath.Join(releasedFolder, "data"))))
	db := must.Get(sql.Open("sqlite", filepath.Join(data, store.FileName)))
	must.Get(db.Exec("UPDATE players SET seen = ?1; UPDATE games SET updated = ?1", time.Now().UnixMilli()))
	must.Do(db.Close())
	return data
}

func TestAReleasedDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	data := releasedData(t)
	printed := map[string]string{
		"results.csv":  output(data, "", "results", "--csv"),
		"history.json": output(data, "", "history", "--json"),
	}
	for id := 1; id <= releasedRecords; id++ {
		printed[fmt.Sprintf("records/%d.json", id)] = output(data, "", "export", fmt.Sprint(id))
	}
	for name, got := range printed {
		if got != released(name) {
			t.Errorf("%s has changed to:\n%s", name, got)
		}
	}
	wantText(t, output(data, "4\n1\n7\n1\n", "--plain"),
		"[8] Opponent: Pip", "[10] Continue Beach", "Skill 2", "Turret Point",
		"Subtract a Square against level 5: won 1 of 1.", "Your streak is 1")
	wantText(t, output(data, "crane\n", "resume", "5"), "You picked the crane.", "Saved.")
	wantText(t, output(data, "pail\n", "resume", "6"), "Player 2's turn.", "== Round 3 ==")
}

func TestReleasedWinsEarnTheirStars(t *testing.T) {
	t.Parallel()
	// A third star comes from grading the stored moves. The win in the career and the losses earn none.
	wantText(t, output(releasedData(t), "ladder\n", "--plain"), "You have 5 of 45 stars.",
		"Subtract a Square against Sage: 3 of 3", "Beach against Robin: 2 of 3", "Sandcastles against Robin: 0 of 3")
}

func TestAReleasedServerKeepsItsPlayersAndRooms(t *testing.T) {
	t.Parallel()
	port := serve(t, releasedData(t)).port
	wantText(t, remoteOutput(dial(port, "someone", keyNamed("bob")), "11\n10\n1\n", ""),
		"1. ann: 8 points, won 2 of 3", "2. sam: 5 points, won 1 of 1", "3. bob: 3 points, won 1 of 2",
		"Room MFPG: Sandcastles with ann, 1 free", "Room SZCD: Subtract a Square with ann, bob, 0 free")
	wantText(t, remoteOutput(dial(port, "bob", keyNamed("bob")), "1\n1\n", "join SZCD"), "You took 1 from heap 1.")
	wantText(t, remoteOutput(dial(port, "anybody"), "12\n"+releasedGuestCode+"\n13\n", ""),
		"Welcome back, sam.", "== Round 2 ==")
	for _, serial := range []uint64{1, 2} { // the certificate that the release stored, and its renewal
		certificate := &gossh.Certificate{Key: keyNamed("cat").PublicKey(), Serial: serial, CertType: gossh.UserCert, ValidBefore: gossh.CertTimeInfinity}
		must.Do(certificate.SignCert(bytes.NewReader(make([]byte, 32)), keyNamed("authority")))
		client := dial(port, "cat", must.Get(gossh.NewCertSigner(certificate, keyNamed("cat"))))
		wantText(t, remoteOutput(client, "", ""), "[12] Continue Sandcastles")
	}
}

func TestReleasedRecordsImportWhole(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	for id := 1; id <= releasedRecords; id++ {
		record := released(fmt.Sprintf("records/%d.json", id))
		wantText(t, output(data, record, "import", "-"), fmt.Sprintf("Imported as game %d.", id))
		if again := output(data, "", "export", fmt.Sprint(id)); again != record {
			t.Errorf("record %d came back as:\n%s", id, again)
		}
	}
}
