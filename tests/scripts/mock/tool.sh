#!/bin/bash
# A mock of each tool that scripts/build.sh runs, selected by the name of the copy. The file NAME.version beside the
# copy contains its version. Calls of cmake and micromamba are appended to MOCK_LOG.
set -eu
version=$(cat "$0.version")

# Usage: install_mock PATH VERSION
install_mock() { mkdir -p "${1%/*}" && cp "$0" "$1" && echo "$2" >"$1.version"; }

# Usage: get_option NAME ARGUMENT... Prints the argument after NAME.
get_option() { printf '%s\n' "${@:2}" | sed -n "/^$1\$/{n;p}"; }

run_nvcc() {
  local codes=(75 80 86 87 89 90) host max_host_version=15
  case $version in
    11.* | 12.[0-6]) codes+=(50 60 61 70 72) max_host_version=13 ;;
    12.*) codes+=(50 60 61 70 72 100 101 120) max_host_version=14 ;;
    *) codes+=(100 110 120) ;;
  esac
  case $1 in
    --version) echo "Cuda compilation tools, release $version, V$version.0" ;;
    --list-gpu-code) printf 'sm_%s\n' "${codes[@]}" ;;
    *)
      [[ $* == *nvtx3* && ${MOCK_NO_NVTX:-} ]] && return 1
      host=$(get_option -ccbin "$@")
      host=$(cat "${host:-$(command -v c++)}.version")
      ((host >= 12 && host <= max_host_version))
      ;;
  esac
}

run_micromamba() {
  local prefix
  [[ ${MOCK_OFFLINE:-} ]] && return 1
  prefix=$(get_option --prefix "$@")
  echo "fetch ${prefix##*/} $*" >>"$MOCK_LOG"
  mkdir -p "$prefix"
  if [[ $* =~ gxx_[^=]*=([0-9]+) ]]; then
    install_mock "$prefix/bin/$(uname -m)-conda-linux-gnu-g++" "${BASH_REMATCH[1]}"
  elif [[ $* =~ cuda-version=([0-9.]+) ]]; then
    install_mock "$prefix/bin/nvcc" "${BASH_REMATCH[1]}"
  fi
}

case ${0##*/} in
  nvcc) run_nvcc "$@" ;;
  micromamba) run_micromamba "$@" ;;
  uname) echo "$version" ;;
  npm) ;;
  cmake)
    [[ $1 == --version ]] && echo "cmake version $version"
    [[ $1 != --preset ]] || echo "configure $CXX $CUDACXX ${CUDAHOSTCXX:-default} $*" >>"$MOCK_LOG"
    ;;
  *++*)
    [[ $1 == -o ]] && exec cp "$DEVICE_QUERY" "$2"
    [[ $(cat) =~ \>=\ ([0-9]+) ]] && ((version >= BASH_REMATCH[1]))
    ;;
esac
