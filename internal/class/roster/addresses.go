package roster

import (
	"net/mail"
	"strings"

	"github.com/recess/recess/internal/text"
)

// addressRows reads a list of e-mail addresses, as the To line of a message has them. It returns nil for anything else.
func addressRows(content string) []row {
	if strings.Count(content, "@") > mostRows {
		return nil
	}
	rows := []row{{cells: []string{"Name"}}}
	for i, line := range strings.Split(strings.TrimPrefix(content, "To:"), "\n") {
		for entry := range strings.SplitSeq(line, ";") {
			addresses, err := readAddresses(strings.Trim(entry, ", \t"))
			if err != nil {
				return nil
			}
			for _, address := range addresses {
				rows = append(rows, row{i + 1, []string{nameOf(address)}})
			}
		}
	}
	return rows
}

func readAddresses(entry string) ([]*mail.Address, error) {
	if entry == "" {
		return nil, nil
	}
	// Outlook leaves the quotes off a name such as Lee, Ann.
	if name, address, isNamed := strings.Cut(entry, " <"); isNamed && strings.Count(name, ", ") == 1 && !strings.ContainsAny(name, `"@\`) {
		entry = `"` + name + `" <` + address
	}
	return mail.ParseAddressList(entry)
}

// nameOf makes Ann Lee of an address such as ann.lee@example.org that has no name.
func nameOf(address *mail.Address) string {
	if address.Name != "" && address.Name != address.Address {
		return strings.Trim(address.Name, "'")
	}
	mailbox, _, _ := strings.Cut(address.Address, "@")
	words := strings.FieldsFunc(mailbox, func(r rune) bool { return r == '.' || r == '_' })
	for i, word := range words {
		words[i] = text.Capital(word)
	}
	return strings.Join(words, " ")
}
