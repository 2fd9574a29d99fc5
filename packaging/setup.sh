# shellcheck shell=bash
# Functions that install what Lathe needs and build it. Sourced by ./lathe, ./check and the other
# scripts, which set `root` to the checkout. Everything here writes to standard error.

: "${root:?}"
cache="${XDG_CACHE_HOME:-$HOME/.cache}/lathe"
python_home="$cache/python"

say() { printf 'lathe: %s\n' "$*" >&2; }

# install_debian LIST...: installs the packages that packaging/debian-LIST.txt names.
install_debian() {
  local list wanted=() missing=() sudo=()
  for list in "$@"; do
    mapfile -t -O "${#wanted[@]}" wanted <"$root/packaging/debian-$list.txt"
  done
  if ! command -v dpkg-query >/dev/null; then
    [[ -e $root/build/build.ninja ]] ||
      say "this system has no apt. Install its equivalents of: ${wanted[*]}"
    return
  fi
  mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}" | sort -u) <(
    dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u))
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "ask an administrator to run: apt-get install ${missing[*]}"
      exit 1
    fi
    sudo=(sudo)
  fi
  say "installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# unpack_servers: unpacks packaging/debian-servers.txt, and whatever those need and the system lacks,
# into $cache/servers. Installing them would start sshd, add users and write to /etc.
unpack_servers() {
  local list="$root/packaging/debian-servers.txt" target="$cache/servers" wanted=() package
  cmp -s "$list" "$target/packages.txt" && return
  command -v apt-get >/dev/null || return 0
  mapfile -t wanted <"$list"
  say "unpacking ${wanted[*]} into $target"
  mkdir -p "$cache"
  (
    flock 9 # Checkouts share the folder.
    rm -rf "$target" && mkdir -p "$target/debs" && cd "$target/debs" || exit
    ((EUID != 0)) || apt-get update -qq
    mapfile -t -O "${#wanted[@]}" wanted < <(
      apt-get install --simulate --no-install-recommends "${wanted[@]}" | awk '/^Inst/ {print $2}')
    apt-get download -qq -o APT::Sandbox::User=root "${wanted[@]}" || exit
    for package in *.deb; do
      dpkg-deb --extract "$package" "$target" || exit
    done
    rm -r "$target/debs" && cp "$list" "$target/packages.txt"
  ) 9>"$cache/servers.lock" >&2 </dev/null
}

# install_python LIST [PIP-FLAG...]: installs packaging/python-LIST.txt, unless it is there already
# and `again` is not set.
install_python() {
  local pins="$root/packaging/python-$1.txt" stamp="$python_home/lathe-$1.txt" python=python3
  shift
  [[ -z ${again:-} ]] && cmp -s "$pins" "$stamp" && return
  mkdir -p "$cache"
  (
    flock 9 # Checkouts share the environment.
    [[ -x /usr/bin/python3 ]] && python=/usr/bin/python3
    [[ -x $python_home/bin/pip ]] || "$python" -m venv "$python_home"
    say "installing $(paste -sd ' ' "$pins") into $python_home"
    "$python_home/bin/pip" install --quiet --no-compile --no-cache-dir \
      --disable-pip-version-check "$@" -r "$pins" && cp "$pins" "$stamp"
  ) 9>"$cache/python.lock" >&2 </dev/null
}

# The version of CUDA that the installed torch wheel is built for, if any.
installed_cuda() { sed -n "s/^cuda.* = '\(.*\)'$/\1/p" "$(wheel_folder torch)/version.py" 2>/dev/null || true; }

# fitting_cuda_build [INSTALLED]: prints the CUDA version and the index of the build that LATHE_CUDA
# names, else of the one that serves the most GPUs here. A tie goes to INSTALLED, then to the first.
fitting_cuda_build() {
  { nvidia-smi --query-gpu=driver_version,compute_cap --format=csv,noheader 2>/dev/null || true; } |
    awk -v wanted="${LATHE_CUDA:-}" -v installed="${1:-}" '
      FILENAME == "-" { if ($2 + 0 > 0) { driver = $1 + 0; capability[++gpus] = $2 + 0 }; next }
      /^#/ || (wanted != "" && $1 "" != wanted "") { next }
      {
        served = $1 "" == installed "" ? 0.5 : 0
        for (i = 1; i <= gpus; i++)
          served += driver >= $2 && capability[i] >= $3 && capability[i] <= $4
        if (choice == "" || served > most) { most = served; choice = $1 " " $5 }
      }
      END { print choice }' - "$root/core/system/gpus/embedded/cuda-builds.txt"
}

# install_cuda_build VERSION INDEX: installs that build of the torch wheel over any other. The CUDA
# wheels of two builds share files, so all of them are installed again. After a failure, only
# LATHE_CUDA or another LATHE_TORCH_INDEX makes it try again.
install_cuda_build() {
  local wheel failed="$python_home/lathe-failed-build.txt" flags=(--force-reinstall --retries 1)
  wheel=$(<"$root/packaging/python-build.txt")
  [[ $2 == - ]] || flags+=(--index-url "${LATHE_TORCH_INDEX:-$2}" "$wheel+cu${1/./}")
  [[ -z ${LATHE_CUDA:-} ]] && cmp -s "$failed" - <<<"$wheel ${flags[*]}" && return
  say "this machine needs LibTorch for CUDA $1"
  again=yes install_python build "${flags[@]}" && return
  say "it could not be installed, so runs on a GPU are refused. LATHE_TORCH_INDEX names a mirror"
  (umask 077 && printf '%s\n' "$wheel ${flags[*]}" >"$failed")
}

install_torch() {
  local installed cuda index
  installed=$(installed_cuda)
  read -r cuda index < <(fitting_cuda_build "$installed")
  if [[ -z $cuda ]]; then
    say "LATHE_CUDA is not a version in core/system/gpus/embedded/cuda-builds.txt"
    exit 2
  fi
  if cmp -s "$root/packaging/python-build.txt" "$python_home/lathe-build.txt" &&
    [[ $cuda == "$installed" || (-z $installed && -z ${LATHE_CUDA:-}) ]]; then
    : # It fits, or is the wheel without CUDA that the user has chosen.
  elif [[ $index != - || (-n $installed && $cuda != "$installed") || -n ${LATHE_CUDA:-} ]]; then
    install_cuda_build "$cuda" "$index"
  elif [[ -n ${LATHE_TORCH_INDEX:-} ]]; then
    install_python build --index-url "$LATHE_TORCH_INDEX" ||
      say "LATHE_TORCH_INDEX did not answer, so the default wheel is used"
  fi
  install_python build
  # Headers that NCCL's backend needs, and that the wheel does not bring.
  installed=$(installed_cuda)
  [[ -z $installed ]] || install_python "cuda${installed%.*}"
}

wheel_folder() { printf '%s\n' "$python_home"/lib/python3*/site-packages/"$1" | tail -n 1; }

# build [CMAKE-FLAG...]: configures when needed, then builds. Silent when nothing has changed.
build() {
  local torch="${LATHE_TORCH_ROOT:-}" arrow="${LATHE_ARROW_ROOT:-}"
  if [[ -z $torch ]]; then
    install_torch
    torch=$(wheel_folder torch)
  fi
  if [[ -z $arrow ]]; then
    install_python arrow
    arrow=$(wheel_folder pyarrow)
  fi
  mkdir -p "$root/build"
  (
    flock 9 # Two commands at once must not both build.
    cd "$root" || exit
    if (($#)) || [[ ! -e build/build.ninja ]] ||
      ! grep -qxF "LATHE_TORCH_ROOT:PATH=$torch" build/CMakeCache.txt ||
      ! grep -qxF "LATHE_ARROW_ROOT:PATH=$arrow" build/CMakeCache.txt; then
      cmake --preset release --log-level=WARNING "-DLATHE_TORCH_ROOT=$torch" \
        "-DLATHE_ARROW_ROOT=$arrow" "$@" >/dev/null || exit
    fi
    ninja -C build -j "$(nproc)" "${build_target:-all}" |
      sed -u '/^ninja: \(Entering\|no work\)/d; /Re-checking globbed/d'
  ) 9>"$root/build/.lock" >&2 </dev/null
}

# prepare_tests: installs the oracles and the linters, and builds everything.
prepare_tests() {
  install_debian build package test
  unpack_servers
  install_torch
  install_python arrow
  install_python test
  build -DLATHE_TESTS=ON "-DLATHE_PYTHON=$python_home/bin/python"
}

# run_gpu_stages check|bench [ARGUMENT...]: runs tests/benchmarks/gpu_stages.py. With LATHE_PYTHON,
# nothing is installed or built, and that interpreter must have the oracles.
run_gpu_stages() {
  [[ -n ${LATHE_PYTHON:-} ]] || prepare_tests
  exec "${LATHE_PYTHON:-$python_home/bin/python}" "$root/tests/benchmarks/gpu_stages.py" "$@"
}
