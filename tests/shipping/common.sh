# What the checks in this folder share. Each takes the build folder, and works in an empty one.
# shellcheck shell=sh disable=SC2034
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log"; fail "this failed: $*"; }
}

# Usage: build_project SOURCE_FOLDER BUILD_FOLDER [CMAKE_FLAGS...]
build_project() {
    from=$1 into=$2
    shift 2
    quietly cmake -S "$from" -B "$into" "$@"
    quietly cmake --build "$into" --parallel "$(nproc)"
}

# Makes a git repository of the tree as it stands, in a new folder.
copy_repository() {
    mkdir "$1"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --ignore-failed-read -T - -cf - | tar -xf - -C "$1"
    git -C "$1" init -q -b main
    git -C "$1" add -A
    git -C "$1" -c user.name=test -c user.email=test@localhost commit -qm "Copy the tree"
}

# Usage: block_with PAGE TEXT. Prints the page's first block of code that has the text.
block_with() {
    awk -v text="$2" '/^```/ { if (inside && index(block, text)) { printf "%s", block; found = 1; exit }
                               inside = !inside; block = ""; next }
                      { block = block $0 "\n" }
                      END { exit !found }' "$root/$1"
}
