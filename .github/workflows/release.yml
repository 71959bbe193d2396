# Builds and tests the command on each system, drafts a release, and deploys the playground.
# docs/installing.md says how to set up a repository for it.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions: {}

concurrency: release

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: stable

jobs:
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: read
    outputs:
      version: ${{ steps.read.outputs.version }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Read the version, and check that the tag names it
        id: read
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "puz-toolchain").version')
          if [[ $GITHUB_REF_TYPE == tag && $GITHUB_REF_NAME != "v$version" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml has the version $version."
            exit 1
          fi
          echo "version=$version" >>"$GITHUB_OUTPUT"

  command:
    name: ${{ matrix.target }}
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          # Zig links against glibc 2.17, whichever version the runner has.
          - target: x86_64-unknown-linux-gnu
            runner: ubuntu-24.04
            options: --zig --compatibility manylinux2014
          - target: aarch64-unknown-linux-gnu
            runner: ubuntu-24.04-arm
            options: --zig --compatibility manylinux2014
          - target: x86_64-apple-darwin
            runner: macos-15-intel
          - target: aarch64-apple-darwin
            runner: macos-15
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    permissions:
      contents: read
    env:
      TARGET: ${{ matrix.target }}
      ARCHIVE: puz-${{ needs.version.outputs.version }}-${{ matrix.target }}
      # With the C runtime linked in, puz.exe needs no Visual C++ Redistributable.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install Rust and maturin
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
          pip install maturin==1.17.3 'ziglang==0.17.1; sys_platform == "linux"'

      - name: Build the wheel
        run: maturin build --release --target "$TARGET" --out dist ${{ matrix.options }}
      - name: Install the wheel, and solve the shipped puzzles
        run: |
          pip install --no-index dist/*.whl
          puz test puzzles --deny-warnings

      - name: Pack the archive, and solve the shipped puzzles
        run: |
          mkdir "$ARCHIVE"
          cp README.md CHANGELOG.md "$ARCHIVE"
          cp -R docs puzzles "$ARCHIVE"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/puz.exe" "$ARCHIVE"
            7z a "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            cp "target/$TARGET/release/puz" "$ARCHIVE"
            tar -czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
          "$ARCHIVE/puz" test "$ARCHIVE/puzzles" --deny-warnings
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: dist
          if-no-files-found: error

      - name: Run the tests
        run: cargo test --locked --no-fail-fast

  editors:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update --target wasm32-unknown-unknown

      - name: Build the playground
        working-directory: editors/web
        run: npm ci && npm run build
      - name: Test the playground against the command
        working-directory: editors/web
        run: |
          cargo build --locked
          PUZ=$GITHUB_WORKSPACE/target/debug/puz CHROMIUM=$(command -v google-chrome) FIREFOX=$(command -v firefox) npm test
      - uses: actions/upload-pages-artifact@v5
        with:
          path: editors/web/dist

      # The extension bundles the playground's server and panel, so it is packaged second.
      - name: Package the VS Code extension
        working-directory: editors/vscode
        run: npm ci && npm run package
      - uses: actions/upload-artifact@v7
        with:
          name: release-vscode
          path: editors/vscode/puz.vsix
          if-no-files-found: error

  draft:
    needs: [version, command, editors]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - name: Attach everything to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          VERSION: ${{ needs.version.outputs.version }}
        run: |
          gh release create "v$VERSION" dist/* --draft --target "$GITHUB_SHA" --title "puz $VERSION" \
            --notes "The [changelog]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_SHA/CHANGELOG.md) says what is new."

  playground:
    needs: [command, editors]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deploy
