# shellcheck shell=bash
# Sourced by the scripts that build the project. Leaves them in the checkout's top folder.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
source scripts/lib/packages.sh

# build FOLDER [CMAKE-OPTION...]
build() {
  local folder=$1
  shift
  # A folder that its owner has configured keeps its generator.
  CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S . -B "$folder" --log-level=WARNING "$@"
  cmake --build "$folder" --parallel "$(nproc)"
}

# run_tests FOLDER [CTEST-OPTION...]
run_tests() {
  local folder=$1
  shift
  ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 600 "$@"
}
