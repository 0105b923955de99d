name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Set-up installs Debian's packages for the virtual desktop, which needs root.
    container: node:24-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - run: npm run test:package

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: ubuntu-latest
            launcher: dist/linux-unpacked/resources/bin/assent
          - system: macos-latest
            launcher: dist/mac-arm64/Assent.app/Contents/Resources/bin/assent
          - system: windows-latest
            launcher: dist/win-unpacked/resources/bin/assent.cmd
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm run package
      - name: Open a new database with the packaged command
        run: ${{ matrix.launcher }} rules list
        env:
          ASSENT_HOME: ${{ runner.temp }}/assent
      - uses: actions/upload-artifact@v4
        with:
          name: assent-${{ runner.os }}
          path: dist/assent-*
          if-no-files-found: error
