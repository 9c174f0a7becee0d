#!/usr/bin/env bash
# Usage: scripts/doc_tables.sh [--check]
# Rewrites the tables in README.md and docs/*.md, and the README's chart, from results/, after checking each
# result file against the schema. With --check it changes nothing, and fails if anything is out of date.
# A table is the output of `atombench compare results --format markdown OPTIONS`, and stands between the lines
#   <!-- atombench compare OPTIONS -->
#   <!-- end -->
# ATOMBENCH names the program (default: build/atombench).
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $* != "" && $* != --check ]]; then
  echo "Usage: $0 [--check]" >&2
  exit 2
fi
check=${1:-}
program=${ATOMBENCH:-build/atombench}
fresh=$(mktemp)
trap 'rm -f "$fresh"' EXIT

# Usage: fetch PACKAGE=VERSION
fetch() {
  scripts/conda.sh "$PWD/.deps/${1%=*}" "$1" || {
    echo "doc_tables.sh: needs $1, or a conda client to fetch it" >&2
    exit 1
  }
  PATH=$PWD/.deps/${1%=*}/bin:$PATH
}
command -v check-jsonschema >/dev/null || fetch check-jsonschema=0.35.0
node --eval 'process.exit(parseInt(process.versions.node) >= 26 ? 0 : 1)' 2>/dev/null || fetch nodejs=26

with_tables() {
  local line open=""
  while IFS= read -r line; do
    if [[ $line =~ ^'<!-- atombench compare '(.*)'-->'$ ]]; then
      [[ -z $open ]] || break
      open=$line
      printf '%s\n\n' "$line"
      xargs "$program" compare results --format markdown <<<"${BASH_REMATCH[1]}" || break
      echo
    elif [[ -z $open || $line == '<!-- end -->' ]]; then
      open=""
      printf '%s\n' "$line"
    fi
  done <"$1"
  [[ -z $open ]] || {
    echo "doc_tables.sh: $1: this table failed, or has no <!-- end -->: $open" >&2
    return 1
  }
}

status=0
replace() {
  cmp -s "$fresh" "$1" && return
  if [[ -z $check ]]; then
    cat "$fresh" >"$1"
  else
    echo "doc_tables.sh: $1 does not match results/; run scripts/doc_tables.sh" >&2
    [[ $1 == *.svg ]] || diff "$1" "$fresh" >&2 || true
    status=1
  fi
}

check-jsonschema --schemafile docs/result.schema.json results/*.json
while IFS= read -r page; do
  with_tables "$page" >"$fresh"
  replace "$page"
done < <(grep -ls '^<!-- atombench compare ' README.md docs/*.md)
"$program" compare results --format html | node scripts/chart_svg.js generations rate >"$fresh"
replace docs/generations.svg
exit $status
