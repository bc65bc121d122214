table: none
table_locked_for: "92dcb7e3edda610d"
defaults: {compression: gzip, revision: 3}
