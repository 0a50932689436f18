# Tests each platform and builds its download. A tag such as v0.2.0 also puts them in a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Ubuntu, since the program needs at least the glibc that it was built with.
          - { kind: deb, os: ubuntu-22.04, test: scripts/test }
          - { kind: windows, os: windows-latest, test: cargo test --locked --no-fail-fast }
          - { kind: macos, os: macos-latest, test: cargo test --locked --no-fail-fast }
    runs-on: ${{ matrix.os }}
    env:
      RUSTUP_TOOLCHAIN: "1.100"
      # So that a player needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ${{ matrix.test }}
      - run: scripts/package ${{ matrix.kind }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.kind }}
          path: target/packages/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft ./*
        env:
          GH_TOKEN: ${{ github.token }}
