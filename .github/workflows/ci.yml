name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Naming the shell turns on pipefail, so that `tee` hides no failure.
defaults:
  run:
    shell: bash

jobs:
  # The others wait for it, so that a broken core is told once, and within minutes.
  differential:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --package gridcheck-harness 2>&1 | tee log.txt
      - if: failure()
        uses: ./.github/actions/finding
        with:
          name: differential

  lint:
    needs: differential
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run lint cross

  test:
    needs: differential
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run test 2>&1 | tee log.txt
      - if: failure()
        uses: ./.github/actions/finding
        with:
          name: test

  fuzz:
    needs: differential
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run fuzz 2>&1 | tee log.txt
      - if: failure()
        uses: ./.github/actions/finding
        with:
          name: fuzz

  oldest-rust:
    needs: differential
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.89 --profile minimal && rustup default 1.89
      - uses: Swatinem/rust-cache@v2
      - run: cargo check --locked --workspace --all-targets 2>&1 | tee log.txt
      - run: cargo test --locked --workspace --exclude gridcheck --exclude gridcheck-{benches,fuzz} 2>&1 | tee log.txt
      - run: scripts/fuzz tiles --seconds 10 2>&1 | tee log.txt
      - if: failure()
        uses: ./.github/actions/finding
        with:
          name: oldest-rust

  macos:
    name: macOS (not yet run)
    needs: differential
    runs-on: macos-latest
    timeout-minutes: 40
    continue-on-error: true
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --workspace --exclude gridcheck --exclude gridcheck-{benches,fuzz}
      # The other tests of the command read /proc or use GNU tools.
      - run: |
          cargo test --package gridcheck --test cli -- beside:: faults:: judges:: languages:: warm::

  windows:
    name: Windows (not yet run)
    needs: differential
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --no-fail-fast --package=gridcheck-{pair,harness,calls,core} 2>&1 | tee log.txt
      - run: cargo compare 2>&1 | tee log.txt
      - run: cargo test --locked --package gridcheck-runner 2>&1 | tee log.txt
      - run: |
          cargo test --locked --package gridcheck --test cli -- portable:: 2>&1 | tee log.txt
      - if: failure()
        uses: ./.github/actions/finding
        with:
          name: windows

  nightly-proptest:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - name: Test with a new seed
        run: |
          export PROPTEST_RNG_SEED=$GITHUB_RUN_ID
          echo "PROPTEST_RNG_SEED=$PROPTEST_RNG_SEED" | tee -a "$GITHUB_STEP_SUMMARY"
          PROPTEST_CASES=100000 cargo test --package gridcheck-harness --lib core_agrees 2>&1 | tee log.txt
          cargo test --package gridcheck-harness 2>&1 | tee log.txt
      - if: failure()
        uses: ./.github/actions/finding
        with:
          name: nightly-proptest

  nightly-matrices:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --tests -- --ignored nightly_

  nightly-patches:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - run: scripts/bugs --compile

  nightly-fuzz:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        target: [tiles, dice, best_tile, parse, describe, statement]
        sanitizer: ["", --asan]
    runs-on: ubuntu-latest
    timeout-minutes: 50
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.sanitizer }}
      - name: Go on from last night's corpus
        uses: actions/cache@v6
        with:
          path: fuzz/corpus
          key: corpus-${{ matrix.target }}${{ matrix.sanitizer }}.${{ github.run_id }}
          restore-keys: corpus-${{ matrix.target }}${{ matrix.sanitizer }}.
      - run: scripts/fuzz ${{ matrix.target }} --seconds 1800 ${{ matrix.sanitizer }} 2>&1 | tee log.txt
      - if: failure()
        uses: ./.github/actions/finding
        with:
          name: nightly-${{ matrix.target }}${{ matrix.sanitizer }}
