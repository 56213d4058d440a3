# Publishes this course on GitHub Pages. In the repository's settings, set the source of Pages to
# "GitHub Actions". Keep the repository private if it holds drafts or exam questions.
name: Publish the course

on:
  push:
    branches: [main, master]
  schedule:
    - cron: "17 4 * * *" # Daily, in UTC, so that units open on their dates.
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install
        env:
          # What pip is to install, such as git+https://…/glossgraph.git or the path of a wheel.
          GLOSSGRAPH: ${{ vars.GLOSSGRAPH || '@SOURCE@' }}
        run: |
          pip install "${GLOSSGRAPH:?Set the repository variable GLOSSGRAPH to where glossgraph is}"
          if [ -f requirements.txt ]; then pip install -r requirements.txt; fi
      - name: Check, verify and export
        run: |
          glossgraph -g . check
          glossgraph -g . trust
          glossgraph -g . verify
          glossgraph -g . export html _site --python
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _site
      - id: deploy
        uses: actions/deploy-pages@v4
