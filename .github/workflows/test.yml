name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --component clippy,rustfmt
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry
            target
          key: test-${{ matrix.os }}-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock') }}
      - name: The sim gives the golden checksum
        run: cargo test --workspace --locked --test rules golden
      - name: Lints, tests, the window and deploy/
        if: runner.os == 'Linux'
        run: |
          # The network tests make namespaces of their own, which Ubuntu forbids by default.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          bash .ci/run
      - name: Tests
        if: runner.os != 'Linux'
        run: cargo test --workspace --locked --no-fail-fast

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    defaults:
      run:
        working-directory: deploy
    env:
      HITSTOP_PUBLIC_ADDRESS: 127.0.0.1
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: The image builds and becomes healthy
        run: docker compose up --build --wait
      - name: It keeps its invite over a new container
        run: |
          before=$(docker compose exec -T server hitstop-server ctl invite)
          docker compose up --force-recreate --wait
          after=$(docker compose exec -T server hitstop-server ctl invite)
          test "$before" = "$after"
      - if: always()
        run: docker compose logs && docker compose down
