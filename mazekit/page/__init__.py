"""The local web page of `mazekit open`: a front end like the command line, over the public library alone."""
