name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95.0
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
      - run: .ci/run

  windows:
    runs-on: windows-2025
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95.0-x86_64-pc-windows-msvc
      - run: choco install ffmpeg --no-progress --yes
      # The tests that need ffmpeg.exe are ignored on Windows unless they are asked for.
      - run: cargo test --locked --no-fail-fast --lib --test it -- --include-ignored
