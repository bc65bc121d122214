# A text that only the client keeps.
