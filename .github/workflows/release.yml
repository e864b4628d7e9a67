# A tag such as v1.2.3 builds the program for each system, tries it, and publishes the archives.
name: release

on:
  push:
    tags: ["v*"]

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { system: ubuntu-24.04, name: linux-x86_64, program: slavina }
          - { system: macos-latest, name: macos-arm64, program: slavina }
          - { system: windows-latest, name: windows-x86_64, program: slavina.exe, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.system }}
    env:
      FOLDER: slavina-${{ matrix.name }}
      PROGRAM: target/release/${{ matrix.program }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable build --release --locked
      - run: scripts/smoke.sh "$PWD/$PROGRAM"
      - run: |
          mkdir "$FOLDER" archive
          cp -r "$PROGRAM" README.md CHANGELOG.md LICENSE-* docs "$FOLDER"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "archive/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "archive/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: archive/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" slavina-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
