import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join } from 'node:path'
import { promisify } from 'node:util'
import { LOCALES, type NewWorkspace } from './api.ts'
import type { Config } from './index.ts'
import { resolvePlace } from './paths.ts'
import { Refusal } from './refusals.ts'
import { setUpHint } from './set-up-hint.ts'
import { readManifest } from './status.ts'

const RW_TIMEOUT_MS = 60_000

/** Refuses all that can be refused before anything is written, and returns where the workspace would be. */
export function checkRequest(config: Config, request: NewWorkspace): { root: string; path: string } {
  if (!config.templates.includes(request.template))
    throw new Refusal('badTemplate', { choices: config.templates.join(', ') })
  if (!LOCALES.some((locale) => locale === request.locale))
    throw new Refusal('badLocale', { choices: LOCALES.join(', ') })
  const place = resolvePlace(config.allowedRoots, request)
  // Nobody could tell it from the folder that has no such space.
  if (request.destination.split('/').some((part) => part !== part.trim())) throw new Refusal('outerSpace')
  // rw itself would write over a README.md there.
  if (existsSync(place.path) && (!statSync(place.path).isDirectory() || readdirSync(place.path).length > 0))
    throw new Refusal('notEmpty', { path: place.path })
  if (!isAbsolute(config.rwPath)) throw new Refusal('noRw', {}, setUpHint())
  return place
}

/** rw works in a folder of its own, which is moved into place only when it is whole. */
export async function initWorkspace(config: Config, request: NewWorkspace, signal: AbortSignal): Promise<string> {
  const { root, path } = checkRequest(config, request)
  const staging = mkdtempSync(join(root, '.recowork-'))
  try {
    const draft = join(staging, basename(path))
    await runRw(
      config.rwPath,
      ['add', request.template, '--target', 'local-agent-project', '--locale', request.locale, draft],
      staging,
      signal,
    )
    signal.throwIfAborted()
    if (!readManifest(draft)) throw new Refusal('noManifest', { path })
    if (checkRequest(config, request).path !== path) throw new Refusal('moved')
    mkdirSync(dirname(path), { recursive: true })
    renameSync(draft, path)
    return path
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
}

async function runRw(rwPath: string, args: string[], cwd: string, signal: AbortSignal): Promise<void> {
  const [program = '', ...rest] = /\.[cm]?js$/.test(rwPath) ? [process.execPath, rwPath, ...args] : [rwPath, ...args]
  const { PATH, HOME, LANG } = process.env
  await promisify(execFile)(program, rest, { cwd, signal, timeout: RW_TIMEOUT_MS, env: { PATH, HOME, LANG } }).catch(
    (error) => {
      signal.throwIfAborted()
      throw new Refusal('rwFailed', {
        output: String(error.stderr || error.message)
          .trim()
          .slice(0, 500),
      })
    },
  )
}
