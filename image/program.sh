#!/bin/sh
# Installs partyboard and any added games, without their dependencies: program.sh DIRECTORY [PACKAGE]...
# A copy of the sources would not do, because games are found by their packages' entry points.
set -eu
out=$1
shift
rm -rf "$out"
"${PYTHON:-python3}" -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
    --no-compile --no-deps --target "$out" "$(dirname "$(dirname "$(realpath "$0")")")" "$@"
# These name this machine's paths.
rm -rf "${out:?}/bin" "$out"/*.dist-info/direct_url.json
