# For a teacher's own course, as .github/workflows/course.yml. Red when a lesson breaks.
name: Course

on: [push, pull_request]

permissions:
  contents: read

jobs:
  lessons:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install
        run: pip install --requirement requirements.txt nbval
      - name: Every cell gives its stored output
        run: pytest --nbval --nbval-current-env ./*.ipynb
      - name: Every solution passes, and every mistake is recognised
        run: bitlab build --mutants none
      - name: The notebooks were built from today's exercises
        run: git add --intent-to-add .revisions && git diff --exit-code .revisions
