name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian, because .ci/run installs Chromium and PostgreSQL from its packages.
    container:
      image: python:${{ matrix.python }}-slim
      options: --init
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
