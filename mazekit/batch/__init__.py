"""One file's job, many files, and the plan of what is written where."""
