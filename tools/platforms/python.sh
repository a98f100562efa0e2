#!/bin/sh
# Runs another CPython, from conda-forge, with the project and its dev extra installed.
#   python.sh WORK PROJECT VERSION [ARGUMENTS OF python]
# It needs micromamba, and 500 MB in WORK.
set -eu
mkdir -p "$1"; home=$(cd "$1" && pwd)/$3; project=$2; version=$3; shift 3
[ -x "$home/bin/python" ] || micromamba create -q -y -p "$home" -c conda-forge "python=$version" pip
"$home/bin/python" -m pip install -q -e "$project[dev]"
exec "$home/bin/python" "$@"
