#!/usr/bin/env bash
# Sourced by tools/run, tools/test and .ci/run: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# shellcheck disable=SC2034  # Read by the scripts that source this one.
{
  build_packages=(g++ make cmake libgmp-dev libmpfr-dev libflint-dev libflint-arb-dev
    libboost-graph-dev libhwy-dev libcli11-dev nlohmann-json3-dev libfmt-dev
    libicu-dev zlib1g-dev)
  test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libcdd-dev pkg-config python3)
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

# Since version 3, FLINT includes Arb.
flint_has_arb() { LC_ALL=C apt-cache policy libflint-dev | grep -E 'Candidate: ([0-9]+:)?[3-9]' >/dev/null; }

missing_of() {
  local package
  for package in "$@"; do
    if is_installed "$package" || { [[ $package == libflint-arb-dev ]] && flint_has_arb; }; then
      continue
    fi
    echo "$package"
  done
}

install_packages() {
  # The environment of environment.yml has its own.
  if [[ -n ${CONDA_PREFIX:-} && -e $CONDA_PREFIX/include/flint/flint.h ]]; then return; fi
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's form of: $*"
    return
  fi
  local missing as_root=()
  mapfile -t missing < <(missing_of "$@")
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing: ${missing[*]}"
  # One broken source fails the update, but need not stop the installation.
  "${as_root[@]}" apt-get update -qq || true
  # Only now is it known which FLINT there is.
  mapfile -t missing < <(missing_of "$@")
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null
}

# build FOLDER TARGET [CMAKE OPTION...]. CMAKE_ARGS holds more options for CMake.
build() {
  local folder=$1 target=$2 more
  shift 2
  read -ra more <<<"${CMAKE_ARGS:-}"
  cmake -S "$root" -B "$folder" --log-level=WARNING "$@" ${more[@]+"${more[@]}"}
  cmake --build "$folder" --parallel "$jobs" --target "$target"
}
