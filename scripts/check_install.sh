#!/usr/bin/env bash
# Usage: scripts/check_install.sh BUILD_DIRECTORY
# Checks, outside the checkout, the build's package archive, the CMake package and a clone of the last commit.
set -euo pipefail
build_dir=$(realpath "$1")
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

source_dir=$PWD
work_dir=$(mktemp -d)
trap 'rm -rf "$work_dir"' EXIT
cd "$work_dir"

# Usage: check_example BUILD_DIRECTORY CMAKE_OPTION...
check_example() {
  cmake -S example -B "$1" -DCMAKE_BUILD_TYPE=Release "${@:2}"
  cmake --build "$1" --parallel "$(nproc)"
  local output expected="200 200 200 201"
  [[ $("$build_dir/device_query") ]] || expected="CUDA driver version is insufficient for CUDA runtime version"
  output=$("$1/histogram_example" 2>&1 | xargs) || true
  diff <(echo "$expected") <(echo "$output")
}

# Usage: check_prefix PREFIX
check_prefix() {
  "$1/bin/atombench" --version
  printf '1\n2\n2\n' | "$1/bin/atombench" histogram --input - --bins 2 --values --device cpu |
    diff - <(printf 'left,right,count\n1,1.5,1\n1.5,2,2\n')
  diff <("$1/bin/atombench" compare) <("$1/bin/atombench" compare "$source_dir/results")
  grep -q '^\.SS compare' "$1/share/man/man1/atombench.1"
  if grep -rIlF -e "$source_dir" -e "$work_dir" "$1"; then
    exit_with_error "the installed files listed above contain the path of the source or build directory"
  fi
}

log_message "checking the package archive"
prefix="prefix with spaces"
cpack --config "$build_dir/CPackConfig.cmake" -B archive
mkdir "$prefix"
tar -xzf archive/atombench-*.tar.gz -C "$prefix" --strip-components=1
check_prefix "$prefix"

log_message "checking the example with find_package"
cp -r "$prefix/share/doc/atombench/examples/histogram" example
check_example build-find-package "-DCMAKE_PREFIX_PATH=$work_dir/$prefix"

log_message "checking that each public header compiles by itself as C++17"
toolkit_root=$(read_cache_variable "$build_dir" ATOMBENCH_TOOLKIT_ROOT)
for header in "$prefix"/include/atombench/*; do
  echo "#include <atombench/${header##*/}>" |
    g++ -std=c++17 -pedantic-errors -Wall -Wextra -Werror -fsyntax-only -I "$prefix/include" \
      -isystem "$toolkit_root/include" -x c++ -
done

log_message "checking the example with FetchContent"
commit=$(git -C "$source_dir" rev-parse HEAD)
check_example build-fetch-content "-DATOMBENCH_GIT=file://$source_dir" "-DATOMBENCH_TAG=$commit" \
  -DCMAKE_CUDA_ARCHITECTURES=75

log_message "checking a clone that is built, installed and then removed"
git clone --quiet "file://$source_dir" clone
(cd clone && CCACHE_BASEDIR=$PWD make build && cmake --install build --prefix "$work_dir/installed")
rm -rf clone
check_prefix installed
log_message "the installation passed"
