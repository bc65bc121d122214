# A number that only the client keeps.
