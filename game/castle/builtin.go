package castle

import (
	"embed"
	"sync"
)

//go:embed kits/*.toml
var kitFiles embed.FS

var builtIn = sync.OnceValue(func() []Kit {
	var kits []Kit
	for _, name := range []string{"standard", "classic", "machinery", "contest"} {
		data, _ := kitFiles.ReadFile("kits/" + name + ".toml")
		kit, err := ParseKit(data)
		if err != nil {
			panic("castle: built-in kit " + name + ": " + err.Error())
		}
		kits = append(kits, kit)
	}
	return kits
})

// Kits returns the built-in kits. The first, "standard", is the default.
func Kits() []Kit {
	var kits []Kit
	for _, kit := range builtIn() {
		kits = append(kits, kit.clone())
	}
	return kits
}
