#!/usr/bin/env bash
# Usage: fetch_charts.sh DIRECTORY [--install-node]
# Downloads the missing chart packages into DIRECTORY/charts with npm. CMake verifies their checksums.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

missing=()
while read -r name version _; do
  [[ -f $1/charts/$name-$version.tgz ]] || missing+=("$name@$version")
done < <(list_dependencies chart)
((${#missing[@]})) || exit 0

PATH=$PATH:$1/nodejs/bin
if ! command -v npm >/dev/null; then
  [[ ${2:-} == --install-node ]] || exit 1
  scripts/conda.sh "$1/nodejs" nodejs=26
  PATH=$1/nodejs/bin:$PATH
fi
mkdir -p "$1/charts"
cd "$1/charts"
npm pack --silent --ignore-scripts --fetch-retries=0 --fetch-timeout=20000 "${missing[@]}" >/dev/null
