package cli

import (
	"maps"
	"os"
	"slices"
	"strings"
	"text/template"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print the script that makes a shell complete commands and flags",
		ArgsUsage: "SHELL",
		Description: `SHELL is bash, zsh, fish or powershell. Put its line in the shell's start-up file.

Example:
   eval "$(cachetool completion bash)"
   source <(cachetool completion zsh)      # after compinit
   cachetool completion fish | source
   cachetool completion powershell | Out-String | Invoke-Expression`,
		Action: runCompletion,
	}
}

func runCompletion(c *cli.Context) error {
	script, ok := completionScripts[strings.ToLower(c.Args().First())]
	if !ok {
		return fault.New("no completion for %q", c.Args().First()).
			WithHint("choose one of %s", strings.Join(slices.Sorted(maps.Keys(completionScripts)), ", "))
	}
	functions := template.FuncMap{
		"quote":           func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" },
		"quotePowerShell": func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" },
	}
	return template.Must(template.New("").Funcs(functions).Parse(script)).Execute(os.Stdout, offersOf(c.App))
}

// An offer is a command or a flag, as a shell lists it.
type offer struct {
	Name, Usage string
	Flags       []offer
}

func offersOf(app *cli.App) []offer {
	var offers []offer
	for _, command := range app.VisibleCommands() {
		flags := []offer{{Name: "help", Usage: "show help"}}
		for _, flag := range command.VisibleFlags() {
			if flag != cli.HelpFlag { // which the library adds to the running command alone
				usage := strings.ReplaceAll(flag.(cli.DocGenerationFlag).GetUsage(), "`", "")
				flags = append(flags, offer{Name: flag.Names()[0], Usage: usage})
			}
		}
		offers = append(offers, offer{command.Name, command.Usage, flags})
	}
	return offers
}

// Each script offers commands for the first word and flags after a dash, and leaves file names to the shell.
var completionScripts = map[string]string{
	"bash": `_cachetool() {
	local word=${COMP_WORDS[COMP_CWORD]} offers=
	if ((COMP_CWORD == 1)); then
		offers='{{range .}}{{.Name}} {{end}}--help --version'
	elif [[ $word == -* ]]; then
		case ${COMP_WORDS[1]} in
{{- range .}}
		{{.Name}}) offers='{{range .Flags}} --{{.Name}}{{end}}' ;;
{{- end}}
		esac
	fi
	COMPREPLY=($(compgen -W "$offers" -- "$word"))
}
complete -o bashdefault -o default -F _cachetool cachetool
`,

	"zsh": `#compdef cachetool
_cachetool() {
	local -a offers
	if ((CURRENT == 2)); then
		offers=(
{{- range .}}
			{{.Name}}:{{quote .Usage}}
{{- end}}
			'--help:show help' '--version:print the version'
		)
		_describe command offers
	elif [[ $PREFIX == -* && $PREFIX != *=* ]]; then
		case $words[2] in
{{- range .}}
		{{.Name}}) offers=({{range .Flags}} --{{.Name}}:{{quote .Usage}}{{end}} ) ;;
{{- end}}
		esac
		_describe flag offers
	else
		compset -P '--*='
		_files
	fi
}
if [[ $funcstack[1] == _cachetool ]]; then _cachetool "$@"; else compdef _cachetool cachetool; fi
`,

	"fish": `complete -c cachetool -n __fish_use_subcommand -l help -d 'show help'
complete -c cachetool -n __fish_use_subcommand -l version -d 'print the version'
{{range $command := .}}
complete -c cachetool -n __fish_use_subcommand -f -a {{.Name}} -d {{quote .Usage}}
{{range .Flags -}}
complete -c cachetool -n '__fish_seen_subcommand_from {{$command.Name}}' -l {{.Name}} -d {{quote .Usage}}
{{end}}{{end}}`,

	"powershell": `Register-ArgumentCompleter -Native -CommandName cachetool, cachetool.exe -ScriptBlock {
	param($word, $line, $cursor)
	$before = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor })
	$offers = @{}
	if ($before.Count -le 1) {
		$offers = @{
{{- range .}}
			'{{.Name}}' = {{quotePowerShell .Usage}}
{{- end}}
			'--help' = 'show help'; '--version' = 'print the version'
		}
	} elseif ($word.StartsWith('-')) {
		switch ($before[1].Extent.Text) {
{{- range .}}
			'{{.Name}}' { $offers = @{ {{range .Flags}}'--{{.Name}}' = {{quotePowerShell .Usage}}; {{end}}} }
{{- end}}
		}
	}
	$offers.Keys | Where-Object { $_.StartsWith($word) } | Sort-Object | ForEach-Object {
		[System.Management.Automation.CompletionResult]::new($_, $_, 'ParameterValue', $offers[$_])
	}
}
`,
}
