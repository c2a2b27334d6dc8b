name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      # A contestant's Windows may lack Visual C++'s runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # On Linux it builds in a container with an old glibc, so the binary runs on old distributions too.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --bindings bin --profile dist --locked --out wheels
      - name: Install the wheel, and grade with it
        run: |
          python -m pip install --no-index wheels/*.whl
          cowjudge run builtin:optimal --min-score 100
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(cowjudge --version)" = "cowjudge ${GITHUB_REF_NAME#v}"
      - name: Pack the same binary alone
        run: |
          mkdir dist "cowjudge-$TARGET"
          cp wheels/*.whl dist
          cp README.md LICENSE "$(command -v cowjudge.exe || command -v cowjudge)" "cowjudge-$TARGET"
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "dist/cowjudge-$TARGET.zip" "cowjudge-$TARGET"
          else
            tar -czf "dist/cowjudge-$TARGET.tar.gz" "cowjudge-$TARGET"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- cowjudge-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes cowjudge-* SHA256SUMS
