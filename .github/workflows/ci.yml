name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: "2.9.6"
          cache: true
      - name: Let the runner's Chromium start its sandbox
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: deno ci
      - run: deno task check
      - run: deno task test
      - name: Run the end-to-end and smoke tests on a compiled executable
        run: |
          DOWSE_TEST_BIN=$(deno task --quiet compile)
          export DOWSE_TEST_BIN
          deno task test tests/e2e tests/smoke
