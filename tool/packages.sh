# shellcheck shell=bash
# Finds what is missing and installs it with apt. Sourced by ./run.
# Packages go by their Debian names but are found by what they provide, so any other copy counts.

# shellcheck disable=SC2034
library_packages=(g++ cmake ninja-build ocl-icd-opencl-dev libboost-dev)
# shellcheck disable=SC2034
tool_packages=(libcli11-dev nlohmann-json3-dev)

# For what apt does not have. The library's own cache folder drops old files, so this is beside it.
downloads=${XDG_CACHE_HOME:-$HOME/.cache}/upsweep-downloads

has_command() { command -v "$1" >/dev/null; }

has_header() {
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    "${CXX:-c++}" "${@:2}" -E -x c++ - &>/dev/null
}

# Compiles the C++ program on standard input with these options and OpenCL, and runs it.
run_opencl_program() (
  program=$(mktemp)
  trap 'rm -f "$program"' EXIT
  "${CXX:-c++}" -x c++ - -o "$program" "$@" -lOpenCL && "$program"
)

opencl_program_succeeds() { run_opencl_program -include CL/cl.h &>/dev/null; }

# A platform may have no device, so an installed driver proves nothing.
has_device() {
  opencl_program_succeeds <<'END'
int main() {
  cl_platform_id platforms[64];
  cl_uint count = 0, devices = 0;
  clGetPlatformIDs(64, platforms, &count);
  for (cl_uint i = 0; i < count && i < 64; ++i)
    if (!clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 0, 0, &devices) && devices) return 0;
  return 1;
}
END
}

is_present() {
  case $1 in
    g++) has_command "${CXX:-c++}" ;;
    clang) has_command clang++ ;;
    clang-22) has_command clang++-22 ;;
    pkgconf) has_command pkg-config ;;
    g++-mingw-w64-x86-64-posix) has_command x86_64-w64-mingw32-g++-posix ;;
    libc++-16-dev) CXX=clang++ has_header __algorithm/ranges_shuffle.h -stdlib=libc++ ;;
    libc++abi-16-dev) clang++ -stdlib=libc++ -shared -lc++abi -o /dev/null 2>/dev/null ;;
    ninja-build) has_command ninja ;;
    ocl-icd-opencl-dev) opencl_program_succeeds <<<'int main() {}' ;;
    pocl-opencl-icd) has_device ;;
    libboost-dev) has_header boost/crc.hpp ;;
    opencl-clhpp-headers) has_header CL/opencl.hpp ;;
    libgtest-dev) has_header gtest/gtest.h ;;
    libbenchmark-dev) has_header benchmark/benchmark.h ;;
    libcli11-dev) has_header CLI/CLI.hpp ;;
    nlohmann-json3-dev) has_header nlohmann/json.hpp ;;
    python3-matplotlib) "${BASH_SOURCE[0]%/*}/python" -c '' 2>/dev/null ;;
    python3-venv) python3 -c 'import ensurepip' 2>/dev/null ;;
    libopenmpi-dev) CXX=mpicxx has_header mpi.h ;;
    openmpi-bin) has_command mpirun ;;
    libtbb-dev) has_header tbb/version.h ;;
    libhwy-dev) has_header hwy/contrib/sort/vqsort.h ;;
    libviennacl-dev) has_header viennacl/vector.hpp ;;
    *) has_command "$1" ;;
  esac
}

describe() {
  case $1 in
    g++) echo "a C++20 compiler" ;;
    ninja-build) echo "Ninja" ;;
    ocl-icd-opencl-dev) echo "the OpenCL headers and ICD loader" ;;
    pocl-opencl-icd) echo "an OpenCL driver: your GPU vendor's, or PoCL for the CPU" ;;
    libboost-dev) echo "the Boost headers" ;;
    opencl-clhpp-headers) echo "the OpenCL C++ bindings" ;;
    libgtest-dev) echo "GoogleTest" ;;
    libbenchmark-dev) echo "Google Benchmark" ;;
    libcli11-dev) echo "CLI11" ;;
    nlohmann-json3-dev) echo "nlohmann/json" ;;
    python3-matplotlib) echo "Python 3 with Matplotlib" ;;
    python3-venv) echo "Python 3 with its venv module" ;;
    libopenmpi-dev) echo "the headers of Open MPI" ;;
    openmpi-bin) echo "mpirun" ;;
    libtbb-dev) echo "oneTBB" ;;
    libhwy-dev) echo "Highway" ;;
    libviennacl-dev) echo "ViennaCL" ;;
    *) echo "$1" ;;
  esac
}

apt_get() {
  # CI runs two commands at once, and apt does not wait for itself.
  local command=(flock "${BASH_SOURCE[0]}" env DEBIAN_FRONTEND=noninteractive
    apt-get -qq -o "Acquire::Retries=${apt_retries-3}" "$@")
  if ((EUID != 0)); then command=(sudo "${command[@]}"); fi
  "${command[@]}" </dev/null >&2
}

apt_install() {
  has_command apt-get || return
  echo "run: installing $*" >&2
  # One unreachable source fails the update, though the others may have the packages.
  if [[ ! ${apt_updated-} ]]; then apt_get update || true; fi
  apt_updated=yes
  apt_get install -y --no-install-recommends "$@"
}

# Installs those of the packages that are missing. Lists them and fails if it cannot.
provide() {
  local package missing=()
  for package; do is_present "$package" || missing+=("$package"); done
  if ((${#missing[@]} == 0)) || apt_install "${missing[@]}"; then return; fi
  echo "run: these are missing and could not be installed:" >&2
  for package in "${missing[@]}"; do
    echo "  $(describe "$package") (on Debian and Ubuntu: $package)" >&2
  done
  return 1
}

require() {
  provide "$@" && return
  echo "run: install them, then run this command again" >&2
  exit 1
}

# Separate from the other packages, since looking for a device needs the compiler and the loader.
require_device() { require pocl-opencl-icd; }

# CI must not pass by skipping, so there every package is required.
prefer() {
  if [[ ${CI-} == true ]]; then
    require "$@"
  else
    # Offline, retries would delay every run.
    apt_retries=0 provide "$@" || echo "run: they are optional; skipping what needs them" >&2
  fi
}

# Puts the programs of a pip requirements file first on PATH, from an environment of their own.
require_from_pip() {
  local environment
  environment=$downloads/python-$(cksum <"$1" | cut -d ' ' -f 1)
  if [[ ! -e $environment/installed ]]; then
    require python3-venv
    echo "run: installing ${1##*/} in $environment" >&2
    python3 -m venv --clear "$environment"
    "$environment/bin/pip" install --quiet --disable-pip-version-check --requirement "$1" >&2
    touch "$environment/installed"
  fi
  PATH=$environment/bin:$PATH
}
