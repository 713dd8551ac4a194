name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/cache@v4
        with:
          path: ~/.cache/dsh-dev
          key: dsh-dev-${{ runner.os }}-${{ hashFiles('vendor/dsh-dev-platform.tgz', 'dsh-dev.yml') }}
      - run: npm install
      - run: npx playwright install --with-deps chromium
      - run: npm run typecheck
      - run: npm run coverage:ci
      - run: npm run corpus:check
      - run: npm run test:e2e:replay
      - run: npm run surface
      - run: npm run check
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: reports
          path: reports
