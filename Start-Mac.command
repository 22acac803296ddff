#!/bin/sh
# Starts the table on a double click. The steps are the same as on Linux.
exec sh "$(dirname "$0")/Start-Linux.sh" "$@"
