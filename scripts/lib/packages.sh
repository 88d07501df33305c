# shellcheck shell=bash disable=SC2034 # The scripts that source this file use its lists.
# The project's Debian and Ubuntu packages, by purpose, and the function that installs those that are missing.

build_packages=(
  g++ cmake ninja-build pkg-config
  libcli11-dev nlohmann-json3-dev libfmt-dev libglm-dev libxxhash-dev
  libepoxy-dev libegl1 libopengl0 libegl-mesa0 libgl1-mesa-dri
  libstb-dev libisal-dev libpng-dev
  libavcodec-dev libavformat-dev libavutil-dev libswresample-dev
)
test_packages=(
  libgtest-dev libgmock-dev libglvnd-core-dev python3-pil
  ffmpeg glslang-tools libxml2-utils locales parallel python3-jsonschema
)
# Ubuntu's Chromium is a snap, under another name.
if grep -qs '^ID=ubuntu' /etc/os-release; then test_packages+=(chromium-browser); else test_packages+=(chromium); fi
bench_packages=(ffmpeg time povray imagemagick openimageio-tools python3-moderngl python3-numpy python3-pil)
lint_packages=(git clang-format clang-tidy shellcheck mypy python3-numpy python3-pil)
fuzz_packages=(clang libclang-rt-dev)
package_packages=(git dpkg-dev file)
slurm_packages=(slurm-wlm munge iproute2)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages PACKAGE...
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Install your system's equivalents of these packages, if you haven't:" >&2
    echo "$*" | fold -s -w 100 >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    # A renamed package, such as pkg-config, may be there only through one that provides it; apt-get sorts that out.
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
