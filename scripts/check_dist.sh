#!/usr/bin/env bash
# Usage: scripts/check_dist.sh
# Checks both archives of `make dist` outside the checkout, with the oldest supported compilers and architecture.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
source scripts/toolchain.sh

export GCC=$host_gcc_version CUDA=$min_cuda_version ARCH=sm_60
unset BUILD
work_dir=$(mktemp -d)
trap 'rm -rf "$work_dir"' EXIT

# Usage: check_contains FILE EXTENDED_REGEX
check_contains() { grep -qE "$2" "$1" || exit_with_error "expected a line that matches '$2', but got: $(<"$1")"; }

log_message "unpacking the source bundle"
commit=$(git rev-parse --short=12 HEAD)
mkdir "$work_dir"/{source,portable,stubs}
tar -xzf "$(scripts/dist.sh source)" -C "$work_dir/source" --strip-components=1
fetch_gcc "$GCC" >/dev/null
toolkit_bin_dir=$(dirname "$(fetch_toolkit "$CUDA")")
ln -s "$deps_dir/gcc-$GCC" "$deps_dir/cuda-$CUDA" "$work_dir/source/.deps"
cd "$work_dir/source"

# The bundle must not need any tool that downloads, nor git.
for tool in micromamba mamba conda npm node git curl wget; do
  printf '#!/bin/sh\necho %s >>"%s"\nexit 1\n' "$tool" "$work_dir/stub_calls" >"$work_dir/stubs/$tool"
  chmod +x "$work_dir/stubs/$tool"
done
# Nothing here depends on the speed of host code, which compiles much faster at -Og.
export CMAKE_OPTIONS="${CMAKE_OPTIONS:-} -DFETCHCONTENT_FULLY_DISCONNECTED=ON -DCMAKE_CXX_FLAGS_RELEASE=-Og"
# These are the portable build's flags, so that ccache serves that build from this one.
export CUDAFLAGS=-Xfatbin=-compress-all CCACHE_BASEDIR=$PWD

log_message "building and testing the source bundle"
PATH=$work_dir/stubs:$PATH make test GCC="$GCC" CUDA="$CUDA"
PATH=$work_dir/stubs:$PATH make run GCC="$GCC" CUDA="$CUDA" ARGS="--suite quick --out $work_dir/results" >"$work_dir/output"
check_contains "$work_dir/output" 'GTX 680'
[[ ! -e $work_dir/stub_calls ]] || exit_with_error "the source bundle called $(sort -u "$work_dir/stub_calls" | xargs)"

log_message "checking the portable program"
tar -xzf "$(scripts/dist.sh portable)" -C "$work_dir/portable" --strip-components=1
cd "$work_dir"
rm -rf source
program=$work_dir/portable/bin/atombench

"$program" --version >output
check_contains output "\($commit(-dirty)?\)"
check_contains output "^CUDA $CUDA, GNU $GCC"
"$program" compare >output
check_contains output 'GTX 680'
"$toolkit_bin_dir/cuobjdump" --list-elf --list-ptx "$program" >output
check_contains output "$ARCH\.cubin"
check_contains output "$ARCH\.ptx"
"$toolkit_bin_dir/cuobjdump" --dump-resource-usage "$program" |
  awk '/^Fatbin/ { kind = $2 } /^compressed/ { print kind, $1 }' >output
check_contains output '^elf compressed$'

glibc_version=$(objdump --dynamic-syms "$program" | sed -n 's/.*GLIBC_\([0-9.]*\).*/\1/p' | sort -V | tail -n 1)
is_version_at_least 2.28 "$glibc_version" || exit_with_error "the program needs glibc $glibc_version; expected 2.28"
unexpected=$(objdump --private-headers "$program" |
  awk '$1 ~ /^(NEEDED|RPATH|RUNPATH)$/ && $2 !~ /^(lib(c|m|dl|rt|pthread)\.so|ld-linux)/ { print $2 }')
[[ -z $unexpected ]] || exit_with_error "the program depends on $unexpected; expected only glibc"
log_message "both archives passed"
