name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        script: [run, full slow, full peers, full toolchains, full windows, full macos, full posix, full package]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      # The runner has no conda, and .ci/install takes toolchains from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry
            target/*
            !target/tmp
          key: cargo-${{ matrix.script }}-${{ hashFiles('Cargo.lock', 'Cargo.toml', '.ci/common') }}
      - run: .ci/${{ matrix.script }}

  # The README's two commands, on the systems that .ci/full can only imitate or type-check.
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, macos-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - if: runner.os == 'Windows'
        shell: bash
        run: |
          choco install --yes --no-progress freepascal
          cygpath --windows "$(dirname "$(find /c/tools/freepascal -name fpc.exe -print -quit)")" >>"$GITHUB_PATH"
      - if: runner.os == 'macOS'
        run: brew install fpc
      - if: runner.os == 'Linux'
        run: .ci/install apt fp-compiler
      - run: cargo run --locked --release -- run builtin:first-consistent testdata
      - run: cargo run --locked --release -- doctor
      - run: cargo test --locked --no-fail-fast

  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: mkdir results
      - uses: ./.github/actions/judge
        with:
          solution: solutions/c/guess.c
          tests: testdata
          flags: --min-score 100 --out results/starter --report results/starter.html
      - name: Grade the reference solutions on every secret
        run: |
          for name in first-consistent minimax expected-size entropy most-parts optimal optimal-worst-case; do
            cowjudge run "builtin:$name" --all --logs none --out "results/$name" \
              --min-score 100 --github --report "results/$name.html"
          done
      - name: Grade the statement's example, which is not meant to score
        run: cowjudge run builtin:example --logs none --out results/example --github
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: reports
          path: results/*.html
