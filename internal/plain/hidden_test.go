package plain

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/rig"
)

func TestADeskThatHidesNamesPrintsNoNameAndNoCode(t *testing.T) {
	t.Parallel()
	p := rig.Start(t)
	c := p.NewClass("9B", "Zelda", "Zorro")
	must.Do(c.Desk.List([]byte("Name,Form\nZeke,9B\n")))
	must.Do(c.Desk.HideNames(true))
	secret := regexp.MustCompile(`Zelda|Zorro|Zeke|[0-9A-Z]{4,5}-[0-9A-Z]{4,5}`)
	check := func(at route.Route, typed string) {
		var printed strings.Builder
		err := c.TeacherVisit.OpenWith(at)
		if err == nil {
			err = Run(c.TeacherVisit, Terminal{In: strings.NewReader(strings.ReplaceAll(typed, " ", "\n")), Out: &printed})
		}
		if secret.MatchString(printed.String()) || !strings.Contains(strings.ToLower(fmt.Sprint(&printed, err)), "names are hidden") {
			t.Errorf("%q at %s gave %v:\n%s", typed, at, err, &printed)
		}
	}
	for _, typed := range []string{"slips yes", "slips 2 yes", "1 code yes", "add Zeke", "1 rename Zeke", "roster Zeke done add"} {
		check(route.Desk, typed)
	}
	check(route.Roster, "Zeke done add")
	check(route.Preview, "add")
	check(route.DeskForm.With("columns"), "")
	for _, slip := range c.Pupils {
		must.Get(p.SignIn(slip.Code))
	}
}
