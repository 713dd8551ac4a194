import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join } from 'node:path'
import { promisify } from 'node:util'
import { LOCALES, type NewWorkspace } from './api.ts'
import type { Config } from './index.ts'
import { resolvePlace } from './paths.ts'
import { readManifest } from './status.ts'

const RW_TIMEOUT_MS = 60_000

/** Refuses all that can be refused before anything is written, and returns where the workspace would be. */
export function checkRequest(config: Config, request: NewWorkspace): { root: string; path: string } {
  if (!config.templates.includes(request.template))
    throw new Error(`The template must be one of: ${config.templates.join(', ')}.`)
  if (!LOCALES.some((locale) => locale === request.locale))
    throw new Error(`The locale must be one of: ${LOCALES.join(', ')}.`)
  const place = resolvePlace(config.allowedRoots, request)
  // rw itself would write over a README.md there.
  if (existsSync(place.path) && (!statSync(place.path).isDirectory() || readdirSync(place.path).length > 0)) {
    throw new Error(`${place.path} is not an empty folder.`)
  }
  if (!isAbsolute(config.rwPath))
    throw new Error('rwPath is not set to an absolute path. The user can set it with "recowork-dsh setup --rw FILE".')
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
    if (!readManifest(draft)) throw new Error('rw wrote no valid rw-manifest.json.')
    if (checkRequest(config, request).path !== path) throw new Error('The destination changed meanwhile.')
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
      throw new Error(
        `rw failed: ${String(error.stderr || error.message)
          .trim()
          .slice(0, 500)}`,
      )
    },
  )
}
