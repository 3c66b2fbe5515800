name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # The C runtime is linked in, so that the program needs no Visual C++ redistributable.
          - { os: windows-2022, name: windows-x86_64, program: phiscope.exe, flags: -C target-feature=+crt-static }
          - { os: macos-14, name: macos-arm64, program: phiscope, flags: "" }
          - { os: ubuntu-22.04, name: linux-x86_64, program: phiscope, flags: "" }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      PROGRAM: target/release/${{ matrix.program }}
      ARCHIVE: phiscope-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - if: runner.os == 'Linux'
        run: scripts/setup
      - run: cargo build --release --locked
      - run: '"$PROGRAM" check examples/tour'
      - name: Pack
        run: |
          mkdir "$ARCHIVE" dist
          cp "$PROGRAM" README.md README.zh-CN.md LICENSE assets/fonts/LICENSE-Inter.txt "$ARCHIVE"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$ARCHIVE.zip" "$ARCHIVE"; else tar czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes phiscope-*
        env:
          GH_TOKEN: ${{ github.token }}
