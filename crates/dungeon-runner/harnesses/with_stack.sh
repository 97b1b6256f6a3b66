#!/bin/sh
# Runs a program with a stack of so many KiB, whatever limit the user's shell has.
# shellcheck disable=SC3045 # Every shell in use has `-s`.
ulimit -s "$1"
exec "$2"
