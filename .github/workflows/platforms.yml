# The compilers that .ci/run cannot reach. This workflow has never been run: see docs/platforms.md.
name: Platforms

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.name }}, deterministic ${{ matrix.deterministic }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        name: [MSVC, clang-cl, macOS]
        deterministic: ["OFF", "ON"]
        include:
          - { name: MSVC, os: windows-2022, options: -A x64 }
          - { name: clang-cl, os: windows-2022, options: -A x64 -T ClangCL }
          - { name: macOS, os: macos-15, options: "'-DCMAKE_OSX_ARCHITECTURES=arm64;x86_64'" }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: pipx install --force "cmake>=4.4"
      - name: Build
        run: |
          cmake -S . -B build ${{ matrix.options }} -DLISSOM_DETERMINISTIC=${{ matrix.deterministic }}
          cmake --build build --config Release --parallel 3
      - name: Test
        run: ctest --test-dir build --build-config Release --parallel 3 --output-on-failure --no-tests=error
      - name: Use the installed package
        run: |
          cmake --install build --config Release --prefix "$RUNNER_TEMP/lissom"
          cmake -S tests/consumer -B consumer ${{ matrix.options }} -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/lissom" \
            -DLISSOM_XSIMD_INCLUDE_DIR="$GITHUB_WORKSPACE/build/_deps/xsimd-src/include"
          cmake --build consumer --config Release --parallel 3
          ctest --test-dir consumer --build-config Release --output-on-failure --no-tests=error
