# For a student's repository, as .github/workflows/bitlab.yml. Red until the core is solved.
name: Exercises

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install
        run: pip install --requirement requirements.txt
      - name: Check
        run: bitlab check --lesson 02 --junit results.xml
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: results
          path: results.xml
