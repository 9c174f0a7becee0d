#!/usr/bin/env bash
# Usage: build.sh configure | build | portable | run [ATOMBENCH OPTION...] | test [CTEST OPTION...]
# Selects the tools, fetches missing ones into .deps/, and builds a CMake preset. `run` and `test` then run the
# program or the tests. Reads ARCH, BUILD, CUDA, GCC and CMAKE_OPTIONS: see docs/building.md.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
source scripts/libraries.sh
source scripts/toolchain.sh

action=${1:-}
case $action in
  configure | build | run) preset=program ;;
  test | portable) preset=$action ;;
  *) exit_with_error "the action is '$action'; expected configure, build, portable, run or test" ;;
esac
build_dir=${BUILD:-build}
read -ra cmake_options <<<"${CMAKE_OPTIONS:-}"
unset MAKEFLAGS MAKELEVEL

# Sets required_architectures from ARCH, and passes them to CMake.
parse_architectures() {
  local names name cmake_names=()
  read -ra names <<<"$(tr ',;' '  ' <<<"${ARCH:-}")"
  required_architectures=()
  for name in "${names[@]}"; do
    [[ $name =~ ^(sm_|compute_)?(([6-9]|[1-9][0-9])[0-9])(-real)?$ && $name != compute_*-real ]] ||
      exit_with_error "ARCH contains '$name'; expected sm_N (machine code and PTX), sm_N-real (machine code)" \
        "or compute_N (PTX), with N at least 60"
    required_architectures+=("${BASH_REMATCH[2]}")
    [[ $name == compute_* ]] && name=${name#compute_}-virtual
    cmake_names+=("${name#sm_}")
  done
  if ((${#names[@]})); then
    cmake_options+=("-DCMAKE_CUDA_ARCHITECTURES=$(IFS=';' && echo "${cmake_names[*]}")")
  else
    cmake_options+=(-UCMAKE_CUDA_ARCHITECTURES)
  fi
}

# Rejects a driver or GPU that cannot run the program, unless ARCH shows that the build is for another machine.
check_devices() {
  if [[ $driver_version ]] && ! is_version_at_least "$driver_version" 12; then
    [[ ${ARCH:-} && $action == build ]] ||
      exit_with_error "the NVIDIA driver supports CUDA $driver_version; expected 12.0 or later (driver 525)." \
        "To build for another machine, run \`make build\` with ARCH."
    driver_version=
  fi
  [[ ${ARCH:-} ]] && return
  required_architectures=("${gpu_architectures[@]}")
  ((${gpu_architectures[0]:-60} >= 60)) ||
    exit_with_error "this machine has an sm_${gpu_architectures[0]} GPU; expected sm_60 or newer." \
      "To build for other GPUs, set ARCH."
}

# Without a conda client or a network this fails, and CMake uses installed packages or downloads the releases.
fetch_dependencies() {
  fetch_libraries library --if-client || return
  [[ $action == test && ! -d $static_catch2_prefix ]] || return 0
  if has_libstdcxx "$CXX" 14; then fetch_libraries test --if-client; else fetch_static_catch2 --if-client; fi
}

configure_build() {
  # A fetched g++ has its own glibc, whose headers conflict with those in the system's include directory.
  is_fetched "$CUDAHOSTCXX" && cmake_options+=("-DCMAKE_IGNORE_PREFIX_PATH=/usr;/")
  command -v ninja >/dev/null && export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}

  # CMake caches the compilers and the generator, so a change requires a fresh configuration.
  local stamp=$build_dir/toolchain.txt toolchain="$CXX $CUDACXX $CUDAHOSTCXX ${CMAKE_GENERATOR:-}"
  [[ -f $stamp && $(<"$stamp") == "$toolchain" ]] || cmake_options+=(--fresh)
  cmake --preset "$preset" -B "$build_dir" "${cmake_options[@]}" >&2
  echo "$toolchain" >"$stamp"
}

parse_architectures
mkdir -p "$build_dir"
select_cmake
select_cxx_compiler
driver_version=
if [[ $action != portable ]]; then
  query_devices
  check_devices
fi
select_toolkit
has_nvtx "$CUDACXX" || fetch_nvtx
fetch_dependencies || true
if [[ ! ${CMAKE_OPTIONS:-} =~ ATOMBENCH_(CHARTS|ARCHIVES|DEPS_DIR) ]]; then
  scripts/fetch_charts.sh "$deps_dir" --install-node || [[ $action != portable ]] ||
    exit_with_error "npm could not fetch the chart packages"
fi
configure_build
[[ $action == configure ]] && exit

# A compiler process can use 1 GB, and login nodes are shared.
core_count=$(nproc)
cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$((core_count < 16 ? core_count : 16))}" >&2

case $action in
  run) exec "$build_dir/atombench" run "${@:2}" ;;
  test) exec ctest --test-dir "$build_dir" --output-on-failure --no-tests=error "${@:2}" ;;
esac
