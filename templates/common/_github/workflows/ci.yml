name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  # The matrix is "hosts" in dsh-dev.yml. "dsh-dev upgrade --host-version V" adds one.
  hosts:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    outputs:
      matrix: ${{ steps.list.outputs.matrix }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: npm install
      - id: list
        run: |
          matrix=$(npx dsh-dev hosts --matrix)
          echo "matrix=$matrix" >> "$GITHUB_OUTPUT"

  gates:
    needs: hosts
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      security-events: write
    strategy:
      fail-fast: false
      matrix:
        host: ${{ fromJSON(needs.hosts.outputs.matrix) }}
    env:
      DSH_HOST_VERSION: ${{ matrix.host }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: npm install
      - uses: actions/cache@v4
        with:
          path: ~/.cache/dsh-dev
          key: dsh-dev-${{ runner.os }}-${{ matrix.host }}-${{ hashFiles('vendor/dsh-dev-platform.tgz') }}
      - run: npx playwright install --with-deps chromium
      - run: npm run typecheck
      - run: npm run coverage:ci
      - run: npx dsh-dev corpus check
      - run: npx dsh-dev surface --probe
      - run: npx dsh-dev check --sarif reports/check.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('reports/check.sarif') != '' }}
        # A private repository may have no code scanning.
        continue-on-error: true
        with:
          sarif_file: reports/check.sarif
          category: dsh-${{ matrix.host }}

  browser:
    needs: hosts
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        host: ${{ fromJSON(needs.hosts.outputs.matrix) }}
        shard: [1, 2]
    env:
      DSH_HOST_VERSION: ${{ matrix.host }}
      SHARD: ${{ matrix.shard }}/2
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: npm install
      - uses: actions/cache@v4
        with:
          path: ~/.cache/dsh-dev
          key: dsh-dev-${{ runner.os }}-${{ matrix.host }}-${{ hashFiles('vendor/dsh-dev-platform.tgz') }}
      - run: npx playwright install --with-deps chromium
      - run: npm run test:e2e:replay -- --shard="$SHARD"
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: reports-${{ matrix.host }}-${{ matrix.shard }}
          path: reports

  # Tells you of a DSH that breaks the plugin before your users do.
  newest:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      DSH_HOST_VERSION: latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: npm install
      - run: npx playwright install --with-deps chromium
      - run: npx dsh-dev check

  # For a tag such as v1.2.0. In the package's settings on npm, make this workflow a trusted publisher.
  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [gates, browser]
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: npm install
      - run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - run: npm pkg set repository.type=git repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm publish --provenance --access public
