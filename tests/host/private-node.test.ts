import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { listen } from '../../src/util/http.ts'
import { findOnPath } from '../../src/util/process.ts'
import { ROOT, newMachine, read, writeFiles } from '../support/machine.ts'

const VERSION = /NODE_VERSION=(\S+)/.exec(read(ROOT, 'scripts/lib/node.sh'))[1]
const NAME = `node-v${VERSION}-${process.platform}-${process.arch}`
const TOOLS = 'awk bash chmod cmp curl cut dirname find gzip ln mkdir mktemp readlink rm sha256sum shasum tar tr uname'

/** A machine with Node 24 and no micromamba, and a mirror whose Node is the one running this test. */
async function oldMachine(checksum?) {
  const machine = newMachine()
  const bin = writeFiles(join(machine.dir, 'bin'), { node: '#!/bin/sh\necho v24.16.0' })
  for (const tool of TOOLS.split(' ')) if (findOnPath(tool)[0]) symlinkSync(findOnPath(tool)[0], join(bin, tool))
  writeFiles(machine.dir, { [`${NAME}/bin/node`]: `#!/bin/sh\nexec '${process.execPath}' "$@"` })
  execFileSync('tar', ['-czf', 'node.tgz', NAME], { cwd: machine.dir })
  const tarball = readFileSync(join(machine.dir, 'node.tgz'))
  const sums = `${checksum ?? createHash('sha256').update(tarball).digest('hex')}  ${NAME}.tar.gz\n`
  const requests = []
  const mirror = await listen(
    createServer((request, response) => {
      requests.push(request.url)
      response.end(request.url.endsWith('.txt') ? sums : tarball)
    }),
  )
  onTestFinished(() => mirror[Symbol.asyncDispose]())
  const cache = join(machine.dir, 'a cache')
  mkdirSync(join(machine.dir, 'a folder'))
  symlinkSync(join(ROOT, 'scripts/dsh-dev'), join(machine.dir, 'a folder/link'))
  const env = { PATH: bin, XDG_CACHE_HOME: cache, NODEJS_ORG_MIRROR: `http://127.0.0.1:${mirror.port}/` }
  return {
    requests,
    bin,
    cache,
    version: () => machine.run([join(machine.dir, 'a folder/link'), '--version'], { env }),
    /** The Node that is chosen for a host with that `engines.node`. */
    nodeFor(range) {
      const host = writeFiles(join(machine.dir, 'host'), { 'package.json': { engines: { node: range } }, 'bin.js': '' })
      const script = `Object.defineProperty(process, 'version', { value: 'v26.0.0' })
        const { nodeFor } = await import(${JSON.stringify(`${ROOT}/dist/host/acquire/node.js`)})
        console.log(await nodeFor(${JSON.stringify(join(host, 'bin.js'))}).catch((error) => error.message))`
      return machine.run([process.execPath, '--input-type=module', '-e', script], { env })
    },
    shell: (script) => machine.run(['bash', '-c', script], { env }),
  }
}

test('too old a Node: the tarball is fetched once, into the cache', async () => {
  const { requests, version } = await oldMachine()
  expect((await version()).stdout).toMatch(/^\d+\.\d+\.\d+\n$/)
  expect((await version()).stderr).toBe('')
  expect(requests).toEqual([`/v${VERSION}/SHASUMS256.txt`, `/v${VERSION}/${NAME}.tar.gz`])
})

test('a wrong checksum is refused and leaves nothing', async () => {
  const { cache, version } = await oldMachine('0'.repeat(64))
  const { status, stderr } = await version()
  expect([status, stderr]).toEqual([3, expect.stringContaining('checksum')])
  expect(readdirSync(join(cache, 'dsh-dev'))).toEqual([])
})

test('a micromamba that fails gives way to the tarball', async () => {
  const { bin, version } = await oldMachine()
  writeFiles(bin, { micromamba: '#!/bin/sh\necho "asked for $*" >&2; exit 1' })
  const { status, stderr } = await version()
  expect([status, stderr]).toEqual([0, expect.stringMatching(/asked for create .*conda-forge.*nodejs/)])
})

test('the steps that new prints give the shell a Node that fits', async () => {
  const { shell } = await oldMachine()
  const { stdout } = await shell("'a folder/link' new -- -thing")
  const [printed] = /(?<=Next:\n)[^]*\n(?= {2}npm install)/.exec(stdout)
  expect((await shell('node --version')).stdout).toBe('v24.16.0\n')
  expect((await shell(`set -e\n${printed}node --version`)).stdout).toBe(`${process.version}\n`)
})

test('a host gets a Node that its engines allow: this one, one on PATH, or a private one', async () => {
  const { nodeFor, bin, cache, requests } = await oldMachine()
  const chosen = async (range) => (await nodeFor(range)).stdout.trim()
  expect(await chosen('>=24.9.0')).toBe(process.execPath)
  expect(await chosen('not a range')).toBe(process.execPath)
  expect(await chosen('^24.16.0')).toBe(join(bin, 'node'))
  expect(requests).toEqual([])
  const own = join(cache, `dsh-dev/node${VERSION}/bin/node`)
  expect([await chosen('^24.22.3 || >=26.13.1'), await chosen('>=26.13.1')]).toEqual([own, own])
  expect(requests).toHaveLength(2)
  expect(await chosen('>=40.1.0')).toMatch(/needs Node >=40\.1\.0[^]*Node 40\.1\.0 has no build/)
})
