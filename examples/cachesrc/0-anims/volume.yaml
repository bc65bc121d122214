# Each file is a set of animation frames, which are its children. "whole" keeps them in one path.
protocol: 6
revision: 1
whole: true
defaults: {compression: gzip, revision: 1}
files:
  0: {children: [0-2]}
  1: {children: [0-1]}
