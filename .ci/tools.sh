# Shared by the checks that need more than Rust. They take the path of a built puz, and install what is missing.
# shellcheck shell=bash

fail() {
    echo "$0: $*" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

install_debian() {
    if [[ $EUID -ne 0 ]] || ! has apt-get; then
        fail "install what Debian calls $1"
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1"
}

# need COMMAND DEBIAN-PACKAGE
need() {
    has "$1" || install_debian "$2"
}

# Exports the paths of the two browsers, as CHROMIUM and FIREFOX.
find_browsers() {
    need chromium chromium
    has firefox || need firefox-esr firefox-esr
    CHROMIUM=$(command -v chromium)
    FIREFOX=$(command -v firefox-esr || command -v firefox)
    export CHROMIUM FIREFOX
}

# Installs the dependencies of the npm package in the current folder.
install_package() {
    need npm npm
    node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' || fail "Node.js 20 or later is needed"
    npm ci --ignore-scripts --no-audit --no-fund
}

# Lints, type-checks and tests the npm package in the current folder.
check_package() {
    npm run lint
    npm run check
    npm test
}

[[ $# -eq 1 && -f $1 && -x $1 ]] || fail "give the path of a built puz"
PUZ=$(realpath "$1")
export PUZ
cd "$(dirname "$0")/.." || exit
