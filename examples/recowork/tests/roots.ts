import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** A fixture: an allowed root, and a folder beside it that is not. RW_BIN runs the tests on the real rw. */
export async function withRoot(use) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'recowork-')))
  const [root, outside] = [join(base, 'work {{a}}'), join(base, 'work {{a}}-outside')]
  for (const folder of [root, outside]) mkdirSync(folder)
  const rwPath = process.env.RW_BIN ?? join(import.meta.dirname, 'rw.mjs')
  const templates = ['project-engineering', 'not-in-rw']
  await use({
    base,
    root,
    outside,
    options: { pluginConfig: { 'dsh-recowork': { rwPath, allowedRoots: [root], templates } } },
  })
  rmSync(base, { recursive: true })
}
