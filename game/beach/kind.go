package beach

import "slices"

// Kind is a family of prizes that suit one way of playing. Every prize is of one kind.
type Kind string

// The kinds.
const (
	Water    Kind = "water"
	Thrift   Kind = "thrift"
	Mischief Kind = "mischief"
	Fortress Kind = "fortress"
)

// SetSize is how many prizes of one kind make a set. A builder has slots for only one set.
const SetSize = 3

type kindSpec struct {
	kind   Kind
	prizes []Prize
	// rule and bonus are what a set adds to its prizes.
	rule  string
	bonus func(*terms)
}

// Records rely on a set's bonus, so none may ever change.
var kindSpecs = []kindSpec{
	{
		Water, []Prize{"digger", "watering can", "barrel", "shell", "fountain", "yoke"},
		"Your tank starts full, and every round adds 1 water to it.",
		func(t *terms) {
			t.startingWater = t.tank
			t.refill++
		},
	},
	{
		Thrift, []Prize{"sieve", "spade", "whistle", "parasol", "clay", "wellies"},
		"A build that mixes no water gains 7 feet.",
		func(t *terms) { t.unmixedFeet = 7 },
	},
	{
		Mischief, []Prize{"sponge", "mallet", "horseshoe", "crowbar", "kite", "beach ball"},
		"You have two more knocks, and every knock gains 10 more feet.",
		func(t *terms) {
			t.knocks += 2
			t.knockBonus += 10
		},
	},
	{
		Fortress, []Prize{"sandbags", "crab", "bunting", "stencil", "stepladder", "dune"},
		"Making a turret adds 4 feet.",
		func(t *terms) { t.turretFeet += 4 },
	},
}

// Kinds lists all the kinds.
func Kinds() []Kind {
	kinds := make([]Kind, len(kindSpecs))
	for i, spec := range kindSpecs {
		kinds[i] = spec.kind
	}
	return kinds
}

func (k Kind) spec() kindSpec {
	if i := slices.IndexFunc(kindSpecs, func(spec kindSpec) bool { return spec.kind == k }); i >= 0 {
		return kindSpecs[i]
	}
	return kindSpec{}
}

// Rule says what a set of this kind does, in a sentence.
func (k Kind) Rule() string { return k.spec().rule }

// Kind returns the prize's kind.
func (p Prize) Kind() Kind {
	for _, spec := range kindSpecs {
		if slices.Contains(spec.prizes, p) {
			return spec.kind
		}
	}
	return ""
}

// Of returns those of the prizes that are of one kind.
func (s Prizes) Of(kind Kind) Prizes {
	var ofKind Prizes
	for _, prize := range kind.spec().prizes {
		ofKind |= s & prize.alone()
	}
	return ofKind
}

// Set returns the kind of which the first seat holds a set, or false if it has none or the setup has no sets.
func (s Setup) Set() (Kind, bool) {
	for _, spec := range kindSpecs {
		if s.Sets && s.Prizes.Of(spec.kind).Count() >= SetSize {
			return spec.kind, true
		}
	}
	return "", false
}
