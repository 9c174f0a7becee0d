#!/usr/bin/env bash
# Usage: dist.sh source|portable
# Writes the source bundle or the portable program to dist/, and prints the archive's path.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
source scripts/libraries.sh
source scripts/toolchain.sh

version=$(sed -n 's/^project(atombench VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
staging_dir=$(mktemp -d)
trap 'rm -rf "$staging_dir"' EXIT

# Usage: copy_package CONDA_PREFIX DESTINATION. Omits the files that contain this machine's paths.
copy_package() {
  local package_dir target=$2/.deps/${1##*/}
  mkdir -p "$target"
  tar -C "$1" -c --exclude=conda-meta --exclude=pkgconfig . | tar -C "$target" -x
  package_dir=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$1"/conda-meta/*.json)
  cp -r "$package_dir/info/licenses" "$target" ||
    exit_with_error "the license of $1 is no longer in conda's package cache; delete that directory to fetch it again"
}

# Usage: stage_source DESTINATION. Copies the files that git tracks, with uncommitted changes, and the dependencies.
stage_source() {
  local name package_version sha256
  [[ -e .git ]] || exit_with_error "the source bundle is made from a git checkout, and $PWD is not one"
  fetch_libraries library
  # shellcheck disable=SC2119 # The arguments are optional.
  fetch_static_catch2
  fetch_nvtx
  scripts/fetch_charts.sh "$deps_dir" --install-node

  mkdir -p "$1/.deps/charts"
  git ls-files -z | tar -c --null --ignore-failed-read --files-from=- | tar -C "$1" -x
  git describe --always --dirty --abbrev=12 --exclude='*' >"$1/cmake/source_commit.txt"
  while read -r name package_version _; do
    copy_package "$deps_dir/$name-$package_version" "$1"
  done < <(list_dependencies library)
  copy_package "$static_catch2_prefix" "$1"
  copy_package "$nvtx_prefix" "$1"
  while read -r name package_version sha256; do
    sha256sum --check --quiet <<<"$sha256  $deps_dir/charts/$name-$package_version.tgz" >&2
    cp "$deps_dir/charts/$name-$package_version.tgz" "$1/.deps/charts"
  done < <(list_dependencies chart)
}

# Usage: stage_portable DESTINATION. The fetched GCC targets glibc 2.28, and CUDA 12.9 is the only pinned toolkit
# that supports both Pascal and Blackwell.
stage_portable() {
  local build_dir=${BUILD:-build}-portable architectures=(sm_{60,61,70,75,80,86,89,90,100,103}-real sm_120)
  [[ $(uname -m) == aarch64 ]] && architectures+=(sm_121-real)
  ARCH=${ARCH:-${architectures[*]}} CUDA=${CUDA:-12.9} GCC=${GCC:-$host_gcc_version} BUILD=$build_dir \
    scripts/build.sh portable
  select_cmake
  cmake --install "$build_dir" --component program --strip --prefix "$1" >/dev/null
}

case ${1:-} in
  source)
    directory=atombench-$version
    archive=dist/$directory-source.tar.gz
    stage_source "$staging_dir/$directory"
    ;;
  portable)
    directory=atombench-$version-linux-$(uname -m)
    archive=dist/$directory.tar.gz
    stage_portable "$staging_dir/$directory"
    ;;
  *) exit_with_error "the archive is '${1:-}'; expected source or portable" ;;
esac
mkdir -p dist
tar -C "$staging_dir" -czf "$archive.part" --sort=name --owner=0 --group=0 --numeric-owner "$directory"
mv "$archive.part" "$archive"
echo "$archive"
