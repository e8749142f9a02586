# shellcheck shell=bash disable=SC2034
# Sourced by ./foata, ./check and .ci/run: installs what is missing, and builds. All messages go to
# standard error.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

program_packages=(g++ cmake ninja-build gnuplot-nox libboost-dev libcli11-dev libeigen3-dev
  libfmt-dev libhwy-dev liblemon-dev libmuparser-dev nlohmann-json3-dev)
test_packages=(libbenchmark-dev libboost-context-dev libgmock-dev libgtest-dev libopenmpi-dev
  librandom123-dev openmpi-bin)

configure_options=()

say() { echo "foata: $*" >&2; }

give_up() {
  say "$*"
  say "without apt or root: conda env create -f $root/environment.yml && conda activate foata"
  exit 3
}

# Other systems, and the conda environment, bring their own packages; CMake names any that it misses.
install_packages() {
  if [[ -f ${CONDA_PREFIX:-}/include/hwy/highway.h ]] || ! command -v apt-get >/dev/null; then return; fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then as_root=(sudo); fi
  say "installing ${missing[*]}"
  {
    "${as_root[@]}" apt-get update -qq &&
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } </dev/null >&2 || give_up "could not install ${missing[*]}"
}

# Usage: build PRESET [CMAKE BUILD OPTION]...
build() {
  local preset=$1
  shift
  mkdir -p "$root/build"
  (
    flock 9 # the tasks of a job array start together
    cmake -S "$root" --preset "$preset" --log-level=WARNING "${configure_options[@]}" || give_up "could not configure the build"
    cmake --build "$root/build" --parallel "$(nproc)" "$@" || exit 3
  ) 9>"$root/build/.lock" </dev/null >&2
}

# Installs Python packages in .venv.
python_tools() {
  [[ -x $root/.venv/bin/python ]] || python3 -m venv "$root/.venv"
  "$root/.venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@" >&2
}

# Makes the next build include the Python package, and installs what its tests use.
with_python() {
  install_packages python3-dev python3-venv
  python_tools 'nanobind>=3.1,<4' numpy pandas pytest scipy || give_up "could not install Python packages"
  configure_options=(-DFOATA_PYTHON=ON -DPython_EXECUTABLE="$root/.venv/bin/python")
}
