"""One module for each command. Each imports its heavy libraries only when it runs."""
