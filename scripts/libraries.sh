# shellcheck shell=bash disable=SC2154 # common.sh sets deps_dir.
# Installs the pinned libraries from conda-forge into .deps/, where CMake looks for them. Requires common.sh.

nvtx_prefix=$deps_dir/nvtx
static_catch2_prefix=$deps_dir/catch2-static-$(uname -m)

# Usage: fetch_libraries KIND [CONDA.SH OPTION...]
fetch_libraries() {
  local name version
  while read -r name version _; do
    scripts/conda.sh "${@:2}" "$deps_dir/$name-$version" --no-deps "$name=$version" </dev/null || return
  done < <(list_dependencies "$1")
}

# Usage: fetch_static_catch2 [CONDA.SH OPTION...]
# conda-forge's builds after 3.8.0 are shared libraries that require the C++ runtime of GCC 14 or later.
fetch_static_catch2() { scripts/conda.sh "$@" "$static_catch2_prefix" --no-deps catch2=3.8.0; }

# The headers work with every supported toolkit.
fetch_nvtx() { scripts/conda.sh "$nvtx_prefix" --no-deps cuda-nvtx-dev=12.9.79; }
