import { readdirSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { lockedEntry, newMachine, sharedCaches, tempDir, writeFiles } from './machine.ts'

/** A machine whose DSH_BIN is the real default host, with `fault` run inside it first. */
export function brokenHost(fault, env = {}) {
  const dir = writeFiles(tempDir(), { 'fault.cjs': fault })
  const dsh = `#!/bin/sh\nexec '${process.execPath}' --require '${dir}/fault.cjs' '${lockedEntry()}' "$@"\n`
  // Its verdicts stay out of the shared cache. Its code is the locked host's, which is compiled there already.
  const cache = writeFiles(tempDir(), { 'dsh-dev/hosts/.keep': '' })
  const shared = join(sharedCaches.XDG_CACHE_HOME, 'dsh-dev')
  for (const part of ['compiled', ...readdirSync(join(shared, 'hosts')).map((name) => `hosts/${name}`)])
    symlinkSync(join(shared, part), join(cache, 'dsh-dev', part))
  return newMachine({ DSH_BIN: join(writeFiles(dir, { dsh }), 'dsh'), XDG_CACHE_HOME: cache, ...env })
}

/** The same, where that host is not named, and only found on PATH. */
export function brokenHostOnPath(fault) {
  const machine = brokenHost(fault)
  const { env } = machine
  const dsh = env.DSH_BIN
  Object.assign(env, { DSH_BIN: undefined, PATH: join(dsh, '..') + delimiter + env.PATH })
  return { machine, dsh }
}
