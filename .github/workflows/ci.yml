name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # Fixed, since a new Clippy brings new warnings.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  check:
    name: Lints and tests
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  install:
    name: Installs, with the oldest Rust and Python
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    env:
      RUSTUP_TOOLCHAIN: "1.90"
    steps:
      - uses: actions/checkout@v6
        with:
          # The checkout is itself cloned.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/test-install

  test:
    name: Rust tests on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo test --locked --all-features

  build:
    name: Command and wheel for ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04, target: x86_64 }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm, target: aarch64 }
          - { platform: macos-x86_64, runner: macos-15-intel, target: x86_64 }
          - { platform: macos-aarch64, runner: macos-15, target: aarch64 }
          - { platform: windows-x86_64, runner: windows-2025, target: x64 }
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Build the command
        # An archive keeps the permission to execute, which an artifact would lose.
        run: |
          cargo install --locked --no-track --path crates/pathstar-cli --root command
          cp README.md LICENSE-APACHE LICENSE-MIT command
          mkdir dist
          tar -czf "dist/pathstar-${{ matrix.platform }}.tar.gz" -C command .
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          args: --locked --out dist
      - name: Run both
        run: |
          python -m pip install dist/*.whl
          scripts/smoke-test command/bin/pathstar
          scripts/smoke-test pathstar python
      - uses: actions/upload-artifact@v6
        with:
          name: pathstar-${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  sdist:
    name: Python source archive
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          args: --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: pathstar-sdist
          path: dist
          if-no-files-found: error
