package passcode

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/recess/recess/internal/testkit/must"
)

func TestACodeIsReadHoweverItWasCopiedDown(t *testing.T) {
	for _, typed := range []string{"01V2A-BCDEF", "oiu2a bcdef", " OLV2A–BCDEF\n", "０１Ｖ２Ａ_bcd\u200bef"} {
		if got := Read(typed); got != "01V2ABCDEF" {
			t.Errorf("%q is read as %q", typed, got)
		}
	}
	for range 100 {
		for _, code := range []string{ForPupil(), ForGuest()} {
			if Read(Grouped(code)) != code || Redact(Grouped(code)) == Grouped(code) {
				t.Fatalf("%s is not known for a code", code)
			}
		}
	}
}

func TestAnOldCodeIsLookedUpOnlyWhileSomeAreLeft(t *testing.T) {
	old := must.Get(SharedSalt.Hash("ABCDE-FGHJK"))
	for _, hasShared := range []bool{true, false} {
		hashes := must.Get(Salts{Own: "this database", HasShared: hasShared}.Hashes("abcdefghjk"))
		if slices.Contains(hashes, old) != hasShared || hashes[0] != must.Get(Salt("this database").Issue("ABCDEFGHJK")).Hash {
			t.Errorf("with old codes %t the hashes are %v", hasShared, hashes)
		}
	}
}

func TestTyposAreFreeAndGuessesWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var guard Guard
		for wrong := 1; wrong <= 20; wrong++ {
			guard.Wrong()
			if waits := guard.Check() != nil; waits != (wrong > FreeTypos) {
				t.Errorf("after %d wrong codes the next waits: %t", wrong, waits)
			}
		}
		<-time.After(longestPause)
		must.Do(guard.Check())
	})
}

func TestAnAddressIsSlowedForAWhileAndNeverRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var throttle Throttle
		waitOf := func(address string) time.Duration {
			start := time.Now()
			must.Do(throttle.Wait(t.Context(), address))
			return time.Since(start)
		}
		for range 1000 {
			throttle.Wrong("school")
		}
		if school, home := waitOf("school"), waitOf("home"); school != longestWait || home != 0 {
			t.Errorf("the school waits %v, and another address %v", school, home)
		}
		<-time.After(forgetAfter)
		if later := waitOf("school"); later != 0 {
			t.Errorf("later the school still waits %v", later)
		}
	})
}
