package layout

// Attributes is what unpack writes to a new tree's .gitattributes.
const Attributes = `# Every byte counts here, so git must neither convert line ends nor merge assets as text.
* -text
*.dat diff=cachetool -merge
*.locked binary
*.exact binary
`
