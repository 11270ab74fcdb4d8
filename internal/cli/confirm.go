package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
)

// yesFlag adds --yes, and returns how to ask without it. What is the rest of a sentence that starts with "This".
func yesFlag(command *cobra.Command, verb string) (confirm func(what string) error) {
	yes := command.Flags().Bool("yes", false, verb+" without asking")
	return func(what string) error {
		if *yes || ask("This "+what+".") {
			return nil
		}
		return errors.New("nothing was changed; answer yes, or add --yes")
	}
}

func ask(warning string) bool {
	const longestAnswer = 100
	fmt.Print(warning, " Go on? (yes or no) ")
	answer, _ := bufio.NewReader(io.LimitReader(os.Stdin, longestAnswer)).ReadString('\n')
	if !isTerminal(os.Stdin) || !strings.HasSuffix(answer, "\n") {
		fmt.Println()
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}
