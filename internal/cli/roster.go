package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/class/roster"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/text"
)

func (a *app) addClass() *cobra.Command {
	command := &cobra.Command{
		Use:   "add CLASS [ROSTER]",
		Short: "Make a class, or add a roster's new names to it, and print their slips",
		Long:  "Make a class, or add a roster's new names to it, and print their slips.\nA roster is a list of names, or a spreadsheet's CSV or text export. - reads standard input.",
		Args:  cobra.RangeArgs(1, 2),
	}
	command.ValidArgsFunction = completions("FILE")
	asJSON := jsonFlag(command)
	var options roster.Options
	command.Flags().IntSliceVar(&options.Columns, "columns", nil, "the `NUMBERS` of the columns that make up a name, such as 2,1")
	command.Flags().StringVar(&options.Encoding, "encoding", "", "the roster's `ENCODING`, if it is not Unicode or Western, such as windows-1251")
	command.RunE = func(_ *cobra.Command, args []string) error {
		var names []string
		if len(args) == 2 {
			var err error
			names, err = readRoster(args[1], options)
			if err != nil {
				return failed(err)
			}
		}
		ctx := command.Context()
		return a.withSchool(ctx, writesStore, func(s *store.Store, school *class.School) error {
			enrolment, err := school.Enrol(ctx, args[0], names)
			if err != nil {
				return err
			}
			return printEnrolment(ctx, s, enrolment, *asJSON)
		})
	}
	return command
}

func readRoster(path string, options roster.Options) ([]string, error) {
	data, err := readInput(path, roster.MaxSize)
	if err != nil {
		return nil, err
	}
	read, err := roster.Read(data, options)
	if err == nil && len(read.Names) > class.MostPupils {
		err = fmt.Errorf("it has %d names, and a class can have %d; split it", len(read.Names), class.MostPupils)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	const mostNotes = 20
	for _, note := range read.Notes[:min(len(read.Notes), mostNotes)] {
		warn(note)
	}
	if more := len(read.Notes) - mostNotes; more > 0 {
		warn(fmt.Sprint("and so for ", text.Count(more, "more line")))
	}
	return read.Names, nil
}

func (a *app) slips() *cobra.Command {
	var confirm func(what string) error
	var asJSON *bool
	command := a.classCommand("slips", "Print a class's slips again, with new codes", func(ctx context.Context, h hostDesk) error {
		if err := confirm(fmt.Sprintf("replaces the codes of all %s in %s", text.Count(len(h.class.Pupils()), "pupil"), h.class.Name)); err != nil {
			return err
		}
		enrolment, err := h.RecodeAll(ctx)
		if err != nil {
			return err
		}
		return printEnrolment(ctx, h.store, enrolment, *asJSON)
	})
	confirm = yesFlag(command, "replace the codes")
	asJSON = jsonFlag(command)
	return command
}

func printEnrolment(ctx context.Context, s *store.Store, enrolment class.Enrolment, asJSON bool) error {
	if asJSON {
		return printJSON(enrolment)
	}
	addresses, _ := s.Addresses(ctx) // the codes are printed whatever happens, as they cannot be seen again
	if addresses.SSH == "" {
		addresses = model.Addresses{SSH: sshAddress(hostName(), usualPort)}
		warn("no server has run on this data yet, so the slips guess its address; start recess serve first to have the real one")
	}
	cutHere := strings.Repeat("- ", 32)
	var lines []string
	slip := func(heading, code string) {
		lines = append(lines, cutHere, "", "  "+heading, "  Your code:  "+code, "")
		for _, way := range class.WaysIn(addresses, code) {
			lines = append(lines, "  "+way)
		}
		lines = append(lines, "")
	}
	if enrolment.Teacher != "" {
		slip("The teacher of "+enrolment.Class+". Keep this slip to yourself.", enrolment.Teacher)
	}
	for _, pupil := range enrolment.Pupils {
		slip(pupil.Name+", "+enrolment.Class, pupil.Code)
	}
	if lines == nil {
		return printLines(enrolment.Class + " has all those names already.")
	}
	return printLines(append(lines, cutHere)...)
}
