import { existsSync } from 'node:fs'
import { machineLacks } from '../../util/errors.ts'
import { findOnPath, isProgram } from '../../util/process.ts'
import { variable } from '../../util/variables.ts'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chromium-headless-shell']
const MAC_APPS = ['Chromium', 'Google Chrome'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`)

/** CHROMIUM_BIN, else the browser that Playwright has downloaded, else one that is installed. */
export function chromiumPath(playwrightsOwn: string): string {
  const chosen = variable('CHROMIUM_BIN')
  if (chosen && !isProgram(chosen))
    throw machineLacks('NO_BROWSER', `CHROMIUM_BIN is ${chosen}, which is not a program.`, 'Correct it or unset it.')
  const path =
    chosen ?? [playwrightsOwn, ...NAMES.flatMap(findOnPath), ...MAC_APPS].find((candidate) => existsSync(candidate))
  if (path) return path
  throw machineLacks(
    'NO_BROWSER',
    'There is no Chromium on this machine.',
    'Run "npx playwright install chromium", or set CHROMIUM_BIN.',
  )
}
