name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12", "3.13"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python tasks.py install
      - name: Install a browser
        shell: bash
        run: |
          if [ -d .venv/Scripts ]; then tools=.venv/Scripts; else tools=.venv/bin; fi
          "$tools/playwright" install --with-deps chromium
      - run: python tasks.py test
      - run: npm --prefix live run check
