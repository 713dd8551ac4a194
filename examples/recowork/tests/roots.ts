import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

export const TEMPLATES = ['project-engineering', 'idea-engineering', 'learning-engineering', 'web-design-standard']

let base

/** A fixture: an allowed root, and a folder beside it that is not. RW_BIN runs the tests on the real rw. */
export async function withRoot(use) {
  // Each test of a process has the same paths, and so the same config, which lets them share a host.
  base ??= realpathSync(mkdtempSync(join(tmpdir(), 'recowork-')))
  const root = join(base, 'work {{a}}')
  const outside = join(base, 'work {{a}}-outside')
  const rwPath = join(base, 'rw.mjs')
  for (const folder of [root, outside]) mkdirSync(folder, { recursive: true })
  const rw = pathToFileURL(process.env.RW_BIN || join(import.meta.dirname, 'rw.mjs'))
  writeFileSync(
    rwPath,
    `if (process.argv.at(-1).endsWith('/slow')) await new Promise((wake) => setTimeout(wake, 30_000))\nawait import("${rw}")`,
  )
  const config = { rwPath, allowedRoots: [root], templates: [...TEMPLATES, 'not-in-rw'] }
  await use({ base, root, outside, options: { isolate: false, pluginConfig: { 'dsh-recowork': config } } })
  rmSync(base, { recursive: true })
}
