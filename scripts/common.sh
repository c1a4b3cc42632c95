# shellcheck shell=bash
# Shared by the scripts: each need_* function installs one thing if it is missing, and says so first.
# Sourcing this file moves to the repository's root. It keeps to bash 3.2, which macOS ships.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Where rustup puts cargo, which a shell opened before the install does not know.
PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"

say() { printf '==> %s\n' "$*" >&2; }

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

have() { command -v "$1" >/dev/null; }

# require PROGRAM...: for scripts that install nothing.
require() {
    local program
    for program; do
        have "$program" || fail "$program is not installed."
    done
}

target_folder() {
    cargo metadata --format-version 1 --no-deps | sed 's/.*"target_directory":"\([^"]*\)".*/\1/; s|\\\\|/|g'
}

program_version() { sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml; }

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        fail "sudo is not installed. Run this as root, then try again: $*"
    fi
}

# install_package WHAT APT DNF PACMAN BREW: installs WHAT, given its package's name in each manager.
install_package() {
    local what=$1 apt=$2 dnf=$3 pacman=$4 brew=$5
    if have apt-get; then
        say "Installing $what with apt-get ($apt)"
        if [ -z "${apt_updated:-}" ]; then
            # One unreachable source fails the update, though the package may come from another.
            as_root apt-get update -qq || say "Some package lists could not be updated"
            apt_updated=yes
        fi
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$apt"
    elif have dnf; then
        say "Installing $what with dnf ($dnf)"
        as_root dnf install -y "$dnf"
    elif have pacman; then
        say "Installing $what with pacman ($pacman)"
        as_root pacman -S --needed --noconfirm "$pacman"
    elif have brew; then
        say "Installing $what with Homebrew ($brew)"
        brew install "$brew"
    else
        fail "cannot install $what without apt-get, dnf, pacman or Homebrew. Install it, then try again."
    fi
}

need_c_compiler() {
    if [ "$(uname)" = Darwin ]; then
        # macOS has a `cc` even when it has no compiler.
        xcode-select -p >/dev/null 2>&1 && return
        say "Asking macOS to install its command line tools, for their C compiler"
        xcode-select --install
        fail "run this again when they are installed."
    fi
    have cc || install_package "a C compiler" build-essential gcc base-devel gcc
}

# rust_is_at_least 1.MINOR
rust_is_at_least() {
    local minor
    minor=$(cargo --version 2>/dev/null | cut -d. -f2) || return
    [ "${minor:-0}" -ge "${1#1.}" ]
}

need_rust() {
    local wanted
    wanted=$(sed -n 's/^rust-version = "\(1\.[0-9]*\).*/\1/p' Cargo.toml)
    rust_is_at_least "$wanted" && return
    # A system's own cargo may be too old: from here on, rustup's comes first.
    PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
    rust_is_at_least "$wanted" && return
    if have rustup; then
        # The user's default toolchain stays as it is.
        export RUSTUP_TOOLCHAIN=$wanted
        if ! rustup toolchain list | grep "^${wanted}[.-]" >/dev/null; then
            say "Installing Rust $wanted with rustup"
            rustup toolchain install "$wanted" --profile minimal
        fi
    else
        have curl || install_package curl curl curl curl curl
        [ -e /etc/ssl/certs/ca-certificates.crt ] || ! have apt-get ||
            install_package "certificate authorities" ca-certificates - - -
        say "Installing Rust with rustup (https://rustup.rs), in your home folder"
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path
    fi
    rust_is_at_least "$wanted" || fail "Rust $wanted or later is needed: see https://rustup.rs"
}

# Looks where app/database/private/programs.rs does.
have_postgresql() {
    local folder
    have initdb && have pg_ctl && have postgres && return
    for folder in /usr/lib/postgresql/* /usr/{lib,libexec}/postgresql* /usr/pgsql-* \
        /usr/lib64/pgsql/postgresql-* /opt/pgsql-* \
        {/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/opt/postgresql* \
        /Applications/Postgres.app/Contents/Versions/*; do
        [ -x "$folder/bin/initdb" ] && [ -x "$folder/bin/postgres" ] && return
    done
    return 1
}

need_postgresql() {
    have_postgresql || install_package PostgreSQL postgresql postgresql-server postgresql postgresql@17
}

need_build_tools() {
    need_c_compiler
    need_rust
}
