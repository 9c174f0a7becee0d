#!/usr/bin/env bash
# Usage: conda.sh [--if-client] PREFIX [--no-deps] PACKAGE...
# Installs conda-forge packages into PREFIX, unless it already contains them. On a machine with no conda client,
# downloads micromamba into .deps/ or, with --if-client, exits with status 3 and no message.
set -euo pipefail

fetched_client=$(cd "$(dirname "$0")/.." && pwd)/.deps/micromamba

download_client() {
  local platform sha256
  case $(uname -sm) in
    "Linux x86_64") platform=linux-64 sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3 ;;
    "Linux aarch64") platform=linux-aarch64 sha256=9f93b974adcb4d166996af969b6cd371287d1a3e52733704727884d9b74cb7a7 ;;
    *) return 1 ;;
  esac
  local url=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-$platform
  local download=(curl --fail --silent --show-error --location --output)
  command -v curl >/dev/null || download=(wget --no-verbose --output-document)
  echo "atombench: fetching $url" >&2
  mkdir -p "$(dirname "$fetched_client")" &&
    "${download[@]}" "$fetched_client.part" "$url" &&
    sha256sum --check --quiet <<<"$sha256  $fetched_client.part" >&2 &&
    chmod +x "$fetched_client.part" &&
    mv "$fetched_client.part" "$fetched_client"
}

find_client() {
  local client
  for client in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}" "$fetched_client"; do
    command -v "$client" && return
  done
}

if_client=false
if [[ $1 == --if-client ]]; then
  if_client=true
  shift
fi
prefix=$1
shift
stamp=$prefix/atombench-packages.txt
[[ -f $stamp && $(<"$stamp") == "$*" ]] && exit 0

if ! client=$(find_client); then
  $if_client && exit 3
  client=$fetched_client
  download_client || {
    echo "atombench: cannot fetch $*: the download of micromamba failed. Install micromamba, mamba or conda" >&2
    exit 1
  }
fi
# Keeps the package cache out of the home directory.
[[ $client == "$fetched_client" ]] && export MAMBA_ROOT_PREFIX=$fetched_client-root

echo "atombench: fetching $* into $prefix" >&2
"$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || {
  echo "atombench: $client could not install $* from conda-forge" >&2
  exit 1
}
echo "$*" >"$stamp"
