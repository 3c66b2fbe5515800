name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-2025, name: windows-x86_64, program: phiscope.exe }
          - { os: macos-15, name: macos-arm64, program: phiscope }
          - { os: ubuntu-24.04, name: linux-x86_64, program: phiscope }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      PROGRAM: target/release/${{ matrix.program }}
      ARCHIVE: phiscope-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95.0
      - if: runner.os == 'Linux'
        run: scripts/setup
      - run: cargo build --release --locked
      - run: '"$PROGRAM" check examples/tour'
      - name: Pack
        run: |
          mkdir "$ARCHIVE" dist
          cp "$PROGRAM" README.md README.zh-CN.md LICENSE assets/fonts/LICENSE-Inter.txt "$ARCHIVE"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            tar czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist/*

  # It drafts a release of whichever builds succeeded, and fails only if there is none.
  publish:
    needs: build
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes phiscope-*
        env:
          GH_TOKEN: ${{ github.token }}
