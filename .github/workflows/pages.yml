# Publishes the browser edition. In the repository's Settings > Pages, set Source to GitHub Actions.
name: Pages

on:
  workflow_dispatch:
    inputs:
      course:
        description: The course's folder in this repository
        default: .

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v8.3.1
      - run: uv run --locked --extra site bitlab export site _site --course "$COURSE"
        env:
          COURSE: ${{ inputs.course }}
      - uses: actions/upload-pages-artifact@v5

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
