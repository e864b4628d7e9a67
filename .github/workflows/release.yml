# A tag such as v1.2.3 builds the program and the Python wheel for each system, tries them there, and publishes them.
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
          - { system: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-24.04, target: aarch64-unknown-linux-gnu }
          - { system: ubuntu-24.04, target: x86_64-pc-windows-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: scripts/release.sh ${{ matrix.target }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
            target/dist/*.whl

  try:
    needs: build
    strategy:
      matrix:
        include:
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { system: windows-latest, target: x86_64-pc-windows-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v8
        with:
          name: ${{ matrix.target }}
          path: dist
      - run: |
          if [[ $RUNNER_OS == Windows ]]; then 7z x -odist dist/*.zip; else tar -xzf dist/*.tar.gz -C dist; fi
          scripts/smoke.sh "$(echo "$PWD"/dist/slavina-*/slavina*)"
      - run: pip install dist/*.whl && python scripts/smoke.py

  publish:
    needs: try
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
