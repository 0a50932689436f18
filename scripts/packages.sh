# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts. Makes sure that system packages are there.

# What the game needs to build, and to open a window on X11.
GAME_PACKAGES=(gcc libc6-dev pkg-config libasound2-dev libudev-dev libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6)

# What the desktop tests need: an X server, a Wayland one, a Vulkan driver, a sound server,
# libfaketime, keyboard layouts, a screen reader with its bus, and strace to inject faults.
TEST_PACKAGES=(xvfb xdotool x11-utils openbox weston libwayland-client0 libvulkan1 mesa-vulkan-drivers
    pulseaudio pulseaudio-utils libasound2-plugins procps faketime x11-xkb-utils
    libegl1 libgles2 libgl1-mesa-dri dbus-daemon at-spi2-core python3-pyatspi orca strace)

if ! command -v cargo >/dev/null; then
    echo "Rust is missing. Install it from https://rustup.rs and run this again." >&2
    exit 1
fi

# Whether what a Debian package provides is present, on a Linux that has no dpkg.
is_package_present() {
    case $1 in
        gcc | libc6-dev) command -v cc ;;
        libasound2-dev) pkg-config --exists alsa ;;
        libudev-dev) pkg-config --exists libudev ;;
        libegl1 | libgles2 | libgl1-mesa-dri) has_library libEGL.so ;;
        x11-xkb-utils) command -v setxkbmap ;;
        at-spi2-core | python3-pyatspi) /usr/bin/python3 -c "import pyatspi" ;;
        libxkbcommon-x11-0) has_library libxkbcommon-x11.so ;;
        libx11-xcb1) has_library libX11-xcb.so ;;
        libxcursor1) has_library libXcursor.so ;;
        libxi6) has_library libXi.so ;;
        libxtst6) has_library libXtst.so ;;
        python3-venv) python3 -c "import ensurepip" ;;
        libwayland-client0) has_library libwayland-client.so ;;
        libvulkan1) has_library libvulkan.so ;;
        mesa-vulkan-drivers) compgen -G '/usr/share/vulkan/icd.d/*.json' ;;
        libasound2-plugins) compgen -G '/usr/lib*/alsa-lib/*pcm_pulse.so' ;;
        xvfb) command -v Xvfb ;;
        x11-utils) command -v xwininfo ;;
        pulseaudio-utils) command -v parec ;;
        procps) type -P kill ;;
        *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

has_library() {
    [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p) == *"$1"* ]]
}

# Runs apt-get with the given arguments, and retries while another program holds one of its locks.
# apt's own DPkg::Lock::Timeout covers neither the package lists' lock nor the archives'.
run_apt() {
    local errors has_reported_lock='' sudo=()
    ((EUID == 0)) || sudo=(sudo)
    until errors=$("${sudo[@]}" env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" 2>&1 >&3); do
        if [[ $errors != *'Could not get lock'* ]]; then
            echo "$errors" >&2
            return 1
        fi
        [[ $has_reported_lock ]] || echo "Waiting for another program to release apt's lock. Ctrl-C cancels." >&2
        has_reported_lock=yes
        sleep 2
    done 3>&1
}

# Installs those of the packages that are missing. Without apt, it names them and stops.
ensure_packages() {
    [[ $(uname) == Linux ]] || return 0
    local package missing=()
    for package; do
        if command -v apt-get >/dev/null; then
            [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]]
        else
            is_package_present "$package"
        fi || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ! command -v apt-get >/dev/null; then
        echo "Install your system's equivalents of these Debian packages: ${missing[*]}" >&2
        exit 1
    fi
    echo "Installing system packages: ${missing[*]}" >&2
    run_apt update
    run_apt install -y --no-install-recommends "${missing[@]}"
}

# Puts Python with the probe's libraries and checkers on the path. They are kept under target/.
ensure_python_tools() {
    local root
    root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
    ensure_packages python3 python3-venv
    [[ -x $root/target/python/bin/pip ]] || python3 -m venv "$root/target/python"
    "$root/target/python/bin/pip" install -q --disable-pip-version-check -r "$root/scripts/requirements.txt"
    export PATH=$root/target/python/bin:$PATH PYTHONPATH=$root/scripts PYTHONDONTWRITEBYTECODE=1
}

# Puts actionlint on the path. Debian does not have it, so it comes from conda-forge.
ensure_actionlint() {
    command -v actionlint >/dev/null && return
    if ! command -v micromamba >/dev/null; then
        echo "Install actionlint, or micromamba to fetch it with." >&2
        exit 1
    fi
    local prefix
    prefix=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/target/actionlint
    [[ -x $prefix/bin/actionlint ]] || micromamba create -y -q -p "$prefix" -c conda-forge actionlint
    export PATH=$prefix/bin:$PATH
}
