name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  all-checks:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # .ci/run installs Debian's packages, as root
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3 # for the programs that Debian has no package of
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            chrome: C:\Program Files\Google\Chrome\Application\chrome.exe
          - os: macos-latest
            chrome: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v8.3.1
      - run: npm install --no-package-lock
        working-directory: tests/browser
      - run: uv run --locked --python 3.13 --group dev --extra sandbox pytest -m "not hub and not site and not slow"
        env:
          BITLAB_CHROMIUM: ${{ matrix.chrome }}
          CI: "" # Tiled is not installed here, so let the tests that need it skip
