import { spawn } from 'node:child_process'
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  writeFileSync,
} from 'node:fs'
import { rm } from 'node:fs/promises'
import { createServer } from 'node:net'
import { homedir, tmpdir } from 'node:os'
import { delimiter, dirname, join, relative, resolve } from 'node:path'
import { inject, onTestFinished } from 'vitest'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { digest } from '../../src/util/files.ts'
import { listen } from '../../src/util/http.ts'

export const ROOT = resolve(import.meta.dirname, '../..')
export const CLI = join(ROOT, 'bin/dsh-dev')

const testCache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dsh-dev-tests')

/** Downloads are shared between tests and runs, apart from the user's own cache. */
export const sharedCaches = {
  XDG_CACHE_HOME: testCache,
  XDG_DATA_HOME: join(testCache, 'data'),
  PIP_CACHE_DIR: join(testCache, 'pip'),
  npm_config_cache: join(testCache, 'npm'),
  npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
}

/** The releases, built: tests open what they really wrote. */
export const RELEASES = Object.fromEntries(
  ['bb53c8e', '22e9c83'].map((commit) => [commit, join(testCache, `released-${commit}`)]),
)
/** The first of them. */
export const RELEASED = RELEASES.bb53c8e

/** Yarn 1 and 4, and Bun. */
export const PACKAGE_MANAGERS = join(testCache, 'other-package-managers')

export const ACTIONLINT = process.env.ACTIONLINT ?? 'actionlint'

export const OFFICIAL_CLIENT = join(testCache, 'official-client')

/** A folder for each imitation of a newer host. Another recipe makes other folders. */
export const IMITATED = join(
  testCache,
  `imitations-${digest(readFileSync(join(import.meta.dirname, 'imitations.ts')))}`,
)

/** A published host that is not locked. */
export const UNLOCKED = '0.1.2-rc.1'

/** For the tests that download a published package. */
export const realRegistry = {
  npm_config_registry: process.env.npm_config_registry,
  pnpm_config_registry: process.env.pnpm_config_registry,
}

/** For those that download a wheel. */
export const realIndex = {
  PIP_INDEX_URL: undefined,
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /^(PIP_|REQUESTS_CA)/.test(name))),
}

/** Both npm's registry and pip's index. */
export function registryAt(url) {
  return { npm_config_registry: url, pnpm_config_registry: url, PIP_INDEX_URL: `${url}simple/` }
}

export function tempDir() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'dsh-test-')))
  onTestFinished(() => rm(dir, { recursive: true, force: true, maxRetries: 5 }))
  return dir
}

export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true })
    const text = typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2)
    writeFileSync(join(dir, name), text, { mode: String(text).startsWith('#!') ? 0o755 : 0o644 })
  }
  return dir
}

export function read(...path) {
  return readFileSync(join(...path), 'utf8')
}

export function edit(path, from, to) {
  const text = read(path)
  if (!text.includes(from)) throw new Error(`${path} does not hold ${from}`)
  writeFileSync(
    path,
    text.replace(from, () => to),
  )
}

/** Every file, link and folder below `dir`, to compare a before with an after. */
export function snapshot(dir, skip = /$^/) {
  const found = {}
  const walk = (folder) => {
    for (const entry of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
      const path = join(folder, entry.name)
      if (skip.test(path)) continue
      found[relative(dir, path)] = entry.isSymbolicLink()
        ? `-> ${readlinkSync(path)}`
        : entry.isDirectory()
          ? '/'
          : readFileSync(path, 'latin1')
      if (entry.isDirectory()) walk(path)
    }
  }
  walk(dir)
  return found
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0)
    return !existsSync('/proc') || !/\) Z /.test(read(`/proc/${pid}/stat`))
  } catch {
    return false
  }
}

/** Starts a program that the end of the test stops. */
export function start(command, { env, cwd, input }) {
  const child = spawn(command[0], command.slice(1), {
    env,
    cwd,
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
  })
  child.stdin?.end(input)
  const seen = { stdout: '', stderr: '', output: '' }
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      seen[name] += text
      seen.output += text
    })
  }
  let ended = false
  const done = new Promise((settle, reject) => {
    child.on('error', reject).on('close', (status, signal) => {
      ended = true
      settle({ ...seen, status, signal })
    })
  })
  const stop = (signal = 'SIGTERM') => (child.kill(signal), done)
  onTestFinished(() => stop())
  let position = 0
  /** The next match in the output, after the one before. */
  const next = async (pattern, timeout = 60_000) => {
    for (const deadline = Date.now() + timeout; ; await new Promise((wake) => setTimeout(wake, 10))) {
      const match = pattern.exec(seen.output.slice(position))
      if (match) {
        position += match.index + match[0].length
        return match
      }
      if (ended || Date.now() > deadline)
        throw new Error(`No ${pattern} after position ${position} in:\n${seen.output}`)
    }
  }
  return { pid: child.pid, seen, done, stop, next }
}

const PASSED_ON =
  /^(LANG|DSH_BIN|CHROMIUM_BIN|PLAYWRIGHT_BROWSERS_PATH|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|\w+_PROXY|\w+_proxy)$/

/** A user with an empty home folder, no dsh and no keys. */
export function newMachine(extraEnv = {}) {
  const dir = tempDir()
  const home = join(dir, 'user')
  const tmp = join(dir, 't')
  mkdirSync(home)
  mkdirSync(tmp)
  const folders = process.env.PATH.split(delimiter).filter((folder) => !existsSync(join(folder, 'dsh')))
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name))),
    ...sharedCaches,
    ...registryAt(inject('emptyRegistry')),
    DSH_DEV_WARM: '0',
    HOME: home,
    TMPDIR: tmp,
    PATH: [join(home, '.local/bin'), ...folders].join(delimiter),
    // Nothing listens on the discard port: no test may find a developer's real model server.
    LLM_BASE_URL: 'http://127.0.0.1:9/v1',
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'measure-command-only.cjs'))}`,
    ...extraEnv,
  }
  const launch = (command, options = {}) => start(command, { cwd: dir, ...options, env: { ...env, ...options.env } })
  return {
    dir,
    home,
    tmp,
    env,
    dshHome: join(home, '.dsh'),
    start: launch,
    run: (command, options) => launch(command, options).done,
    startCli: (args, options) => launch([process.execPath, CLI, ...args], options),
    startReleased: (args, options) =>
      launch([process.execPath, join(RELEASED, 'bin/dsh-dev'), ...args], {
        ...options,
        env: { ...UNMEASURED, ...options?.env },
      }),
    cli: (args, options) => launch([process.execPath, CLI, ...args], options).done,
  }
}

/** The entry of a locked host, which the global set-up has installed. */
export function lockedEntry(version = defaultVersion()) {
  const hosts = join(sharedCaches.XDG_CACHE_HOME, 'dsh-dev/hosts')
  const name = readdirSync(hosts).find((folder) => folder.startsWith(`${version}-`))
  return join(hosts, name, 'node_modules/@deepseek-ai/dsh/lib/bin.js')
}

/** The variables that choose a host which is not locked: the published one, or an imitation. */
export function unlockedHost(version) {
  if (version === UNLOCKED) return { DSH_BIN: undefined, DSH_HOST_VERSION: version }
  return { DSH_BIN: join(IMITATED, version, 'node_modules/@deepseek-ai/dsh/lib/bin.js') }
}

/** Coverage costs a boot half as much again, so runs that repeat a measured path go without it. */
export const UNMEASURED = { NODE_V8_COVERAGE: '', NODE_COMPILE_CACHE: join(testCache, 'compiled') }

/** For the runs that measure `src/host/inside`. By default a command is measured, but not the host that it starts. */
export const HOST_MEASURED = { NODE_OPTIONS: undefined }

/** Whether tests that repeat themselves do so in full. CI's time does not hold that. */
export const THOROUGH = Boolean(process.env.THOROUGH)

/**
 * For a test whose subject is not the host, of a feature that another test runs on the default host. The oldest one
 * boots in half the time.
 */
export const ANY_HOST = THOROUGH || process.env.DSH_BIN ? {} : { DSH_HOST_VERSION: FIRST_HOST }

export async function freePort() {
  await using probe = await listen(createServer())
  return String(probe.port)
}
