# This workflow has not been run. It passes actionlint, but the tests have run only on Linux, so
# expect the first runs on macOS and Windows to find faults.
name: tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, macos-15-intel, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      PYTHON: python
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Tests, style, types and import rules
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Tests
        if: runner.os != 'Linux'
        run: scripts/test
