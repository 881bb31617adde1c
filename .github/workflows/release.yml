# A tag such as v0.1.0 makes a draft release. Run by hand, it only builds the archives.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  licences:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid --package hitstop | sed 's/.*[@#]//')"
      - run: bash .github/release/licences > THIRD-PARTY-LICENSES.txt
      - uses: actions/upload-artifact@v6
        with:
          name: licences
          path: THIRD-PARTY-LICENSES.txt

  archive:
    needs: licences
    strategy:
      matrix:
        include:
          # In an older Debian, since the game needs a glibc at least as new as its builder's.
          - { os: ubuntu-24.04, platform: linux-x86_64, image: "rust:1.95-bookworm" }
          - { os: ubuntu-24.04-arm, platform: linux-aarch64, image: "rust:1.95-bookworm" }
          - { os: windows-2025, platform: windows-x86_64 }
          - { os: macos-15, platform: macos }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.image }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: licences
          path: dist
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y libudev-dev musl-tools
      - run: bash .github/release/build ${{ matrix.platform }} dist/programs
      - run: bash .github/release/pack ${{ matrix.platform }} dist/programs dist/THIRD-PARTY-LICENSES.txt dist/archives
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ matrix.platform }}
          path: dist/archives/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [test, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum hitstop-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes hitstop-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
