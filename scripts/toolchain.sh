# shellcheck shell=bash disable=SC2034,SC2154 # Variables are shared with common.sh and build.sh.
# Selects CMake, the C++ compiler, the CUDA Toolkit and nvcc's host compiler, and fetches those that are missing.
# Requires common.sh.

min_gcc_version=13
min_cuda_version=12.6
default_gcc_version=16.2
# Every supported toolkit accepts this host compiler. None accepts GCC 16.
host_gcc_version=13.4

select_cmake() {
  is_version_at_least "$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p')" 4.4 && return
  scripts/conda.sh "$deps_dir/cmake" cmake=4.4.4
  PATH=$deps_dir/cmake/bin:$PATH
}

# Usage: fetch_gcc VERSION. Prints the path of a g++ that targets glibc 2.28.
fetch_gcc() {
  local machine
  machine=$(uname -m)
  local platform=linux-${machine/x86_64/64}
  scripts/conda.sh "$deps_dir/gcc-$1" "gxx_$platform=$1" "sysroot_$platform=2.28" &&
    echo "$deps_dir/gcc-$1/bin/$machine-conda-linux-gnu-g++"
}

# Usage: is_fetched PATH
is_fetched() { [[ $1 == "$deps_dir"/* ]]; }

# Usage: has_libstdcxx COMPILER MIN_VERSION
has_libstdcxx() {
  "$1" -fsyntax-only -include version -x c++ - <<<"static_assert(_GLIBCXX_RELEASE >= $2, \"\");" &>/dev/null
}

# Exports CXX.
select_cxx_compiler() {
  local candidate candidates=(c++ g++-{16..13})
  case ${GCC:-} in
    "")
      [[ ${CXX:-} ]] && candidates=("$CXX")
      for candidate in "${candidates[@]}"; do
        has_libstdcxx "$candidate" $min_gcc_version && CXX=$(command -v "$candidate") && export CXX && return
      done
      log_message "${candidates[0]} is not GCC $min_gcc_version or later"
      ;;
    "$host_gcc_version" | "$default_gcc_version") ;;
    *) exit_with_error "GCC is '$GCC'; expected $host_gcc_version or $default_gcc_version." \
      "To use an installed compiler, set CXX." ;;
  esac
  CXX=$(fetch_gcc "${GCC:-$default_gcc_version}")
  export CXX
}

# Sets driver_version, such as 12.4 or empty, and gpu_architectures, such as (75 86).
query_devices() {
  local report
  "$CXX" -o "$build_dir/device_query" cmake/device_query.cpp -ldl
  report=$("$build_dir/device_query")
  driver_version=$(awk '$1 == "driver" { printf "%d.%d", $2 / 1000, $2 % 1000 / 10 }' <<<"$report")
  mapfile -t gpu_architectures < <(awk '$1 == "gpu" { print $2 }' <<<"$report" | sort -nu)
}

# Usage: compile_probe NVCC [HOST_COMPILER]
compile_probe() {
  "$1" ${2:+-ccbin "$2"} -std=c++20 --ptx -o "$build_dir/toolkit_probe.ptx" cmake/toolkit_probe.cu \
    &>"$build_dir/toolkit_probe.log"
}

# Usage: use_toolkit NVCC. Exports CUDACXX and CUDAHOSTCXX, or fails if no host compiler works with NVCC.
use_toolkit() {
  # The empty candidate is nvcc's default. A fetched CXX cannot link objects compiled for the system's newer glibc.
  local host candidates=(${CUDAHOSTCXX:+"$CUDAHOSTCXX"} "$CXX" "" g++-{15..12})
  is_fetched "$CXX" && candidates=()
  for host in "${candidates[@]}" fetched; do
    if [[ $host == fetched ]]; then
      host=$(fetch_gcc $host_gcc_version) || return
    elif [[ $host ]]; then
      host=$(command -v "$host") || continue
    fi
    compile_probe "$1" "$host" && export CUDACXX=$1 CUDAHOSTCXX=$host && return
  done
  log_message "$1 cannot compile cmake/toolkit_probe.cu with GCC $host_gcc_version; see $build_dir/toolkit_probe.log"
  return 1
}

# Usage: has_nvtx NVCC
has_nvtx() {
  "$1" ${CUDAHOSTCXX:+-ccbin "$CUDAHOSTCXX"} -E -x c++ -include nvtx3/nvtx3.hpp /dev/null &>/dev/null
}

# Usage: list_missing_architectures NVCC. Prints those of required_architectures that NVCC does not support.
list_missing_architectures() {
  local supported architecture
  supported=$("$1" --list-gpu-code)
  for architecture in "${required_architectures[@]}"; do
    grep -qx "sm_$architecture" <<<"$supported" || echo "sm_$architecture"
  done | xargs
}

# Usage: check_toolkit_version NVCC
check_toolkit_version() {
  local version
  version=$("$1" --version | sed -n 's/.*release \([0-9.]*\).*/\1/p')
  if ! is_version_at_least "$version" $min_cuda_version; then
    log_message "$1 is CUDA $version; expected $min_cuda_version or later"
    return 1
  elif [[ $driver_version ]] && ((${version%.*} > ${driver_version%.*})); then
    log_message "$1 is CUDA $version, but the driver supports only CUDA $driver_version"
    return 1
  fi
}

# Prints the pinned version that supports the driver and required_architectures.
get_pinned_toolkit_version() {
  local architecture version=13.0
  [[ $driver_version == 12.* ]] && version=12.9
  for architecture in "${required_architectures[@]}"; do
    ((architecture < 75 || architecture == 101)) && version=12.9
  done
  echo $version
}

# Usage: fetch_toolkit VERSION. Prints the path of its nvcc.
fetch_toolkit() {
  local packages variant=sbsa
  case $1 in
    12.6) packages=(cuda-nvcc-impl=12.6.85 cuda-cupti-dev) ;;
    12.9) packages=(cuda-nvcc-impl=12.9.86 cuda-cupti-dev) ;;
    13.0) packages=(cuda-nvcc-impl=13.0.88) ;;
    13.2) packages=(cuda-nvcc-impl=13.2.51 cuda-cupti-dev) ;;
    *) exit_with_error "CUDA is '$1'; expected 12.6, 12.9, 13.0 or 13.2. To use an installed toolkit, set CUDACXX." ;;
  esac
  # CUDA 12 has separate Arm builds for servers (SBSA) and for Jetson (Tegra). CUDA 13 has one.
  if [[ $(uname -m) == aarch64 && $1 == 12.* ]]; then
    [[ " ${required_architectures[*]} " =~ \ (62|72|87|101)\  ]] && variant=tegra
    packages+=("arm-variant=*=$variant")
  fi
  scripts/conda.sh "$deps_dir/cuda-$1" "${packages[@]}" "cuda-version=$1" cuda-cudart-static cuda-cuobjdump &&
    echo "$deps_dir/cuda-$1/bin/nvcc"
}

# Prints each installed nvcc once, in order of preference.
list_installed_toolkits() {
  local nvcc
  for nvcc in "${CUDACXX:-}" nvcc "${CUDA_HOME:-/usr/local/cuda}/bin/nvcc"; do
    command -v "$nvcc" || true
  done | awk '!seen[$0]++'
}

# Exports CUDACXX and CUDAHOSTCXX, given driver_version and required_architectures.
select_toolkit() {
  local nvcc missing installed=() ptx_fallback=
  [[ ${CUDA:-} ]] || mapfile -t installed < <(list_installed_toolkits)
  for nvcc in "${installed[@]}"; do
    check_toolkit_version "$nvcc" || continue
    missing=$(list_missing_architectures "$nvcc")
    if [[ $missing ]]; then
      log_message "$nvcc does not support $missing"
      [[ ${ARCH:-} ]] || ptx_fallback=${ptx_fallback:-$nvcc}
    elif use_toolkit "$nvcc"; then
      return
    fi
  done

  # CMake selects PTX, with a warning, for a GPU that is newer than the toolkit.
  if nvcc=$(fetch_toolkit "${CUDA:-$(get_pinned_toolkit_version)}"); then
    unset CUDA_HOME CUDA_PATH CUDAToolkit_ROOT CPATH LIBRARY_PATH
    check_toolkit_version "$nvcc" || exit
    missing=$(list_missing_architectures "$nvcc")
    [[ $missing && ${ARCH:-} ]] &&
      exit_with_error "$nvcc does not support $missing; expected one of $("$nvcc" --list-gpu-code | sort -V | xargs)"
  else
    nvcc=${ptx_fallback:-}
  fi
  { [[ $nvcc ]] && use_toolkit "$nvcc"; } || exit_with_error "no usable CUDA Toolkit was found or fetched"
}
