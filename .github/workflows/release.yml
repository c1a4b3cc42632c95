# Builds each system's downloads on that system, and attaches them to a draft release. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  # Its source's checksum is in packaging/inputs.sha256.
  POSTGRESQL_VERSION: "18.6"
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  linux:
    # Its C library is no newer than Debian 12's.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: sudo apt-get update && sudo apt-get install -y bison flex debootstrap debian-archive-keyring desktop-file-utils poppler-utils
      - run: curl --fail --location --output "$RUNNER_TEMP/postgresql.tar.bz2" "https://ftp.postgresql.org/pub/source/v$POSTGRESQL_VERSION/postgresql-$POSTGRESQL_VERSION.tar.bz2"
      - run: scripts/downloads linux "$RUNNER_TEMP/postgresql.tar.bz2"
      - run: sudo scripts/check-downloads linux target/downloads/*.tar.xz
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/downloads/Adjutant-*

  macos:
    runs-on: macos-14
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: curl --fail --location --output "$RUNNER_TEMP/postgresql.tar.bz2" "https://ftp.postgresql.org/pub/source/v$POSTGRESQL_VERSION/postgresql-$POSTGRESQL_VERSION.tar.bz2"
      - run: scripts/downloads macos "$RUNNER_TEMP/postgresql.tar.bz2"
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/downloads/Adjutant-*

  windows:
    runs-on: windows-2022
    env:
      POSTGRESQL_URL: ${{ vars.WINDOWS_POSTGRESQL_URL }}
      POSTGRESQL_SHA256: ${{ vars.WINDOWS_POSTGRESQL_SHA256 }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: choco install nsis --yes --no-progress && printf '%s\n' 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"
      - run: curl --fail --location --output postgresql.zip "${POSTGRESQL_URL:?set the repository variable WINDOWS_POSTGRESQL_URL}"
      - run: |
          runtimes=("/c/Program Files/Microsoft Visual Studio"/2022/*/VC/Redist/MSVC/*/x64/Microsoft.VC143.CRT)
          scripts/downloads windows postgresql.zip "${runtimes[-1]}"
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: target/downloads/Adjutant-*

  release:
    if: github.ref_type == 'tag'
    needs: [linux, macos, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum Adjutant-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "Adjutant $GITHUB_REF_NAME" Adjutant-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
