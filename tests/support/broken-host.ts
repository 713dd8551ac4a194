import { readdirSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { lockedEntry, newMachine, sharedCaches, tempDir, writeFiles } from './machine.ts'

/** The variables for a DSH_BIN that is the real default host, with `fault` run inside it first. Its files go in `dir`. */
export function brokenHostIn(dir, fault) {
  const dsh = `#!/bin/sh\nexec '${process.execPath}' --require '${dir}/fault.cjs' '${lockedEntry()}' "$@"\n`
  writeFiles(dir, { 'fault.cjs': fault, dsh, 'cache/dsh-dev/hosts/.keep': '' })
  // Its verdicts stay out of the shared cache. Its code is the locked host's, which is compiled there already.
  const shared = join(sharedCaches.XDG_CACHE_HOME, 'dsh-dev')
  for (const part of ['compiled', ...readdirSync(join(shared, 'hosts')).map((name) => `hosts/${name}`)])
    symlinkSync(join(shared, part), join(dir, 'cache/dsh-dev', part))
  return { DSH_BIN: join(dir, 'dsh'), XDG_CACHE_HOME: join(dir, 'cache') }
}

/** A machine with such a host. */
export function brokenHost(fault) {
  return newMachine(brokenHostIn(tempDir(), fault))
}

/** The same, where that host is not named, and only found on PATH. */
export function brokenHostOnPath(fault) {
  const machine = brokenHost(fault)
  const { env } = machine
  const dsh = env.DSH_BIN
  Object.assign(env, { DSH_BIN: undefined, PATH: join(dsh, '..') + delimiter + env.PATH })
  return { machine, dsh }
}
