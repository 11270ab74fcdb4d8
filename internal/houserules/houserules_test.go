// Package houserules checks the rules of style that no linter has a setting for.
package houserules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// hiddenStatements finds each statement that sits in the head of an if or a
// switch, where a reader does not look for one. An if may declare its own variables there.
func hiddenStatements(file *ast.File) []ast.Stmt {
	var hidden []ast.Stmt
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.IfStmt:
			assignment, isAssignment := node.Init.(*ast.AssignStmt)
			if node.Init != nil && (!isAssignment || assignment.Tok != token.DEFINE) {
				hidden = append(hidden, node.Init)
			}
		case *ast.SwitchStmt:
			if node.Init != nil {
				hidden = append(hidden, node.Init)
			}
		}
		return true
	})
	return hidden
}

func TestNoStatementHidesInAnIfOrASwitch(t *testing.T) {
	positions := token.NewFileSet()
	checked := 0
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		checked++
		for _, statement := range hiddenStatements(file) {
			t.Errorf("%s: give this statement a line of its own", positions.Position(statement.Pos()))
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}
