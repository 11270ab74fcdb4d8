// Package must shortens the set-up steps of tests. A panic fails the test, and shows the step's line.
package must

// Do panics if a step has failed.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}

// Get returns what a step gave, and panics if it has failed.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}
