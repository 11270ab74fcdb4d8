package route

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/recess/recess/internal/text"
)

// Address returns the route as it follows the # in a page's address, such as "learn/values".
func (r Route) Address() string {
	words := append(strings.Fields(r.words), r.Args()...)
	for i, word := range words {
		words[i] = url.PathEscape(word)
	}
	return strings.Join(words, "/")
}

// Link returns the address of the route on a server's page.
func (r Route) Link(page string) string { return strings.TrimSuffix(page, "/") + "/#" + r.Address() }

// PassMark stands between a page's address and the code of a pass to the desk. The page takes the code out of its address at once.
const PassMark = "/#pass/"

// ParseAddress reads what [Route.Address] writes. It forgives a slash at either end, and capitals in the first word.
func ParseAddress(address string) (Route, error) {
	words := strings.FieldsFunc(address, func(r rune) bool { return r == '/' })
	for i, word := range words {
		unescaped, err := url.PathUnescape(word)
		if err != nil {
			return Menu, Unknown(address)
		}
		words[i] = unescaped
	}
	if len(words) > 0 {
		words[0] = strings.ToLower(words[0])
	}
	to, err := Parse(words)
	if err != nil {
		return Menu, Unknown(address)
	}
	return to, nil
}

// Unknown refuses an address that leads nowhere.
func Unknown(address string) error {
	return fmt.Errorf("there is no place called %s", text.Excerpt(address))
}
