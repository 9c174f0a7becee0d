# shellcheck shell=bash
# Shared by the scripts in this directory. Sourcing this file changes to the repository root.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
# shellcheck disable=SC2034 # Used by the scripts that source this file.
deps_dir=$PWD/.deps

log_message() { echo "atombench: $*" >&2; }

exit_with_error() {
  log_message "$@"
  exit 1
}

# Usage: is_version_at_least VERSION MIN_VERSION
is_version_at_least() { printf '%s\n' "$2" "$1" | sort --check=quiet --version-sort; }

# Usage: list_dependencies KIND. Prints "NAME VERSION SHA256" for each pinned dependency of that kind.
list_dependencies() { sed -n "s/^$1 //p" cmake/dependencies.txt; }

# Usage: read_cache_variable BUILD_DIRECTORY VARIABLE
read_cache_variable() { sed -n "s,^$2:[A-Z]*=,,p" "$1/CMakeCache.txt"; }
