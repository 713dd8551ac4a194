# Holds DSH's newest releases to the contract, so that a break is known before authors meet it.
name: Newest hosts

on:
  schedule:
    - cron: "41 4 * * 0"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  contract:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        tag: [latest, next]
    env:
      TAG: ${{ matrix.tag }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
          check-latest: true
      - run: npm ci
      - run: npx playwright install --with-deps chromium
      - run: npm run contract -- "$TAG"
