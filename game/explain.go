package game

// Explainer is a [State] whose coach can say why, as well as how good a move is.
type Explainer interface {
	// Explain says in a sentence or two why a legal move is right or wrong, or what decides the position.
	Explain(Move) string
}
