package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
)

func usageError(command *cli.Command, format string, args ...any) *fault.Fault {
	return fault.New(format, args...).WithHint("see cachetool %s --help", command.Name)
}

// suggest puts the word that was likely meant, if there is one, before the hint.
func suggest(f *fault.Fault, word string, known []string) error {
	if near := prose.Nearest(word, known); near != "" {
		f.WithHint("did you mean %s? %s", near, f.Hint)
	}
	return f
}

// flagsFirst moves a command's flags ahead of its arguments, where the flag parser looks for them.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	if len(args) < 3 || app.Command(args[1]) == nil {
		return args, nil
	}
	command := app.Command(args[1])
	flags := slices.Clone(args[:2])
	var arguments []string
	for rest := args[2:]; len(rest) > 0; rest = rest[1:] {
		word := rest[0]
		name, _, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
		i := slices.IndexFunc(command.Flags, func(flag cli.Flag) bool { return flag.Names()[0] == name })
		switch {
		case word == "--":
			return slices.Concat(flags, []string{"--"}, arguments, rest[1:]), nil
		case len(word) < 2 || word[0] != '-':
			arguments = append(arguments, word)
		case name == "help" || name == "h":
			return []string{args[0], "help", args[1]}, nil
		case i < 0:
			return nil, unknownFlag(command, name)
		case hasValue || !command.Flags[i].(cli.DocGenerationFlag).TakesValue():
			flags = append(flags, word)
		case len(rest) == 1:
			return nil, usageError(command, "%s needs a value", word)
		default:
			flags, rest = append(flags, word, rest[1]), rest[1:]
		}
	}
	return slices.Concat(flags, []string{"--"}, arguments), nil
}

func unknownFlag(command *cli.Command, name string) error {
	var known []string
	for _, flag := range command.Flags {
		known = append(known, "--"+flag.Names()[0])
	}
	return suggest(usageError(command, "%s has no flag --%s", command.Name, name), "--"+name, known)
}

// checkArguments holds a command to its ArgsUsage, in which words in brackets are optional, and one that ends in ... repeats.
func checkArguments(c *cli.Context) error {
	usage := c.Command.ArgsUsage
	words := strings.Fields(usage)
	required, _, _ := strings.Cut(usage, "[")
	wrong := usageError(c.Command, "usage: %s %s", c.Command.HelpName, usage)
	switch {
	case c.NArg() < len(strings.Fields(required)):
		return wrong.WithHint("for example, %s", firstExample(c.Command))
	case c.NArg() > len(words) && !strings.Contains(usage, "..."):
		return wrong.WithHint("%q is one argument too many; if it is part of another, put quotes around both", c.Args().Get(len(words)))
	}
	for i, argument := range c.Args().Slice() {
		if argument == "" { // an unset shell variable must not come to mean the current folder
			return usageError(c.Command, "%s is empty", words[min(i, len(words)-1)])
		}
	}
	return nil
}

// firstExample returns the line that follows the heading of the examples, which every command's help has.
func firstExample(command *cli.Command) string {
	_, examples, _ := strings.Cut(command.Description, "\nExample")
	return strings.TrimSpace(strings.Split(examples, "\n")[1])
}
