# This workflow has been checked with actionlint, and has never run.
name: Downloads

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
      - run: PATH="$RUNNER_TEMP/bin:$PATH" make portable
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: dist/*.zip
          if-no-files-found: error

  smoke-test:
    needs: build
    strategy:
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04 }
          - { system: windows, runner: windows-2022 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v4
        with:
          name: downloads
          path: dist
      - run: python -m pip install --constraint constraints.txt aiohttp pytest
      - run: python -m pytest --noconftest --verbose tests/release/test_portable.py -k ${{ matrix.system }}

  attach:
    needs: smoke-test
    if: github.event_name == 'release'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - run: gh release upload "$TAG" ./*.zip --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
