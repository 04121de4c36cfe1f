name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - run: uv build
      - uses: actions/upload-artifact@v4
        with:
          name: python
          path: dist/

  vsix:
    strategy:
      fail-fast: false
      matrix:
        # A frozen server needs the C library that it was built with or a newer one, hence the older Ubuntu.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
        working-directory: editors/vscode
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - run: npm run check
      - run: npm run package
      - name: Try the frozen server
        run: |
          printf -- '---\nname: build\ndescription: Tries the build\n---\nHello.\n' > build/SKILL.md
          dist/server/agentls check build/SKILL.md
          for call in '"initialize","params":{"capabilities":{}}' '"shutdown"'; do
            body='{"jsonrpc":"2.0","id":1,"method":'$call'}'
            printf 'Content-Length: %d\r\n\r\n%s' "${#body}" "$body"
          done | dist/server/agentls server | grep hoverProvider
      - uses: actions/upload-artifact@v4
        with:
          name: vsix-${{ matrix.os }}
          path: editors/vscode/*.vsix
