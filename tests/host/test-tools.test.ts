import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { listen } from '../../src/util/http.ts'
import { findOnPath } from '../../src/util/process.ts'
import { ROOT, newMachine, read, writeFiles } from '../support/machine.ts'

const VERSION = /ACTIONLINT_VERSION=(\S+)/.exec(read(ROOT, 'scripts/lib/test-tools.sh'))[1]
const ARCHIVE = `actionlint_${VERSION}_${process.platform}_${process.arch.replace('x64', 'amd64')}.tar.gz`
const BASICS = `awk bash cat chmod cp curl cut dirname env find grep gzip id ln mkdir mktemp rm sha256sum shasum tail
  tar tee tr uname xargs`

/** A machine that has only the basic programs, and the stand-ins in `programs`. */
function bareMachine(programs = {}) {
  const machine = newMachine()
  const bin = join(machine.dir, 'bin')
  mkdirSync(bin)
  writeFiles(bin, programs)
  for (const [path] of BASICS.split(/\s+/).map(findOnPath))
    if (path) symlinkSync(path, join(bin, path.split('/').at(-1)))
  const cache = join(machine.dir, 'a cache')
  const env = { PATH: bin, XDG_CACHE_HOME: cache, CHROMIUM_BIN: undefined, root: machine.dir }
  const load = `set -euo pipefail; . "$0/node.sh"; . "$0/test-tools.sh"`
  return {
    dir: machine.dir,
    tools: join(cache, 'dsh-dev-tests/tools'),
    run: (command) => machine.run(command, { env }),
    shell: (script, more) =>
      machine.run(['bash', '-c', `${load}; ${script}`, join(ROOT, 'scripts/lib')], { env: { ...env, ...more } }),
  }
}

async function actionlintMirror(dir, checksum?) {
  writeFiles(dir, { actionlint: '#!/bin/sh\necho from the release' })
  execFileSync('tar', ['-czf', ARCHIVE, 'actionlint'], { cwd: dir })
  const archive = readFileSync(join(dir, ARCHIVE))
  const sums = `${checksum ?? createHash('sha256').update(archive).digest('hex')}  ${ARCHIVE}\n`
  const mirror = await listen(createServer(({ url }, response) => response.end(url.endsWith('.txt') ? sums : archive)))
  onTestFinished(() => mirror[Symbol.asyncDispose]())
  return { ACTIONLINT_MIRROR: `http://127.0.0.1:${mirror.port}` }
}

test('with no micromamba, actionlint comes from its release, once', async () => {
  const { dir, shell } = bareMachine()
  const script = 'use_actionlint; "$ACTIONLINT"'
  const mirror = await actionlintMirror(dir)
  expect(await shell(script, mirror)).toMatchObject({ status: 0, stdout: 'from the release\n' })
  expect(await shell(script, mirror)).toMatchObject({ status: 0, stdout: 'from the release\n', stderr: '' })
})

test('a wrong checksum is refused and leaves nothing', async () => {
  const { dir, shell, tools } = bareMachine()
  expect((await shell('use_actionlint', await actionlintMirror(dir, '0'.repeat(64)))).status).toBe(3)
  expect(readdirSync(tools)).toEqual([])
})

test("Chromium is unpacked from Debian's packages into the cache, once", async () => {
  const { dir, shell } = bareMachine({
    'apt-get': '#!/bin/sh\necho apt-get',
    'dpkg-deb': '#!/bin/sh\ncp -R "$root/package" "$3"',
  })
  writeFiles(dir, { 'package/usr/lib/chromium/chromium-headless-shell': '#!/bin/sh\necho "unpacked $1"' })
  const script = 'use_chromium; "$CHROMIUM_BIN" "an argument"'
  expect(await shell(script)).toMatchObject({ status: 0, stdout: 'unpacked an argument\n' })
  expect(await shell(script)).toMatchObject({ status: 0, stdout: 'unpacked an argument\n', stderr: '' })
})

test('a Chromium that cannot be had is exit 3, and leaves nothing', async () => {
  const { shell, tools } = bareMachine({ 'apt-get': '#!/bin/sh\nexit 100' })
  expect((await shell('use_chromium')).status).toBe(3)
  expect(readdirSync(tools)).toEqual([])
})

test('programs that are installed are used as they are', async () => {
  const { dir, shell } = bareMachine({ chromium: '#!/bin/sh', actionlint: '#!/bin/sh', ip: '#!/bin/sh' })
  expect(await shell('use_test_tools; echo "$CHROMIUM_BIN $ACTIONLINT"')).toMatchObject({
    stdout: `${dir}/bin/chromium ${dir}/bin/actionlint\n`,
    stderr: '',
  })
})

/** Runs a copy of .ci/run with no docker-lab beside it. Each stand-in notes its arguments. */
async function runCi(docker) {
  const noting = (name) => `#!/bin/sh\necho ${name} "$@" >> "$root/calls"`
  const { dir, run } = bareMachine({
    docker: `${noting('docker')}\n${docker}`,
    ...Object.fromEntries(['git', 'micromamba', 'shellcheck', 'timeout'].map((name) => [name, '#!/bin/sh'])),
  })
  writeFiles(join(dir, 'repo'), {
    '.ci/run': read(ROOT, '.ci/run'),
    'scripts/test.sh': noting('test.sh'),
  })
  const { status } = await run([join(dir, 'repo/.ci/run')])
  return { status, calls: read(dir, 'calls').trim().split('\n').toSorted() }
}

test(".ci/run uses the machine's own Docker engine when there is no docker-lab", async () => {
  expect(await runCi('')).toEqual({
    status: 0,
    calls: [
      'docker compose build',
      'docker info',
      'test.sh',
      'test.sh --containers',
      'test.sh --outside',
      'test.sh --prepare',
    ],
  })
})

test('.ci/run stops at once when no engine answers', async () => {
  expect(await runCi('exit 1')).toEqual({ status: 3, calls: ['docker info'] })
})
