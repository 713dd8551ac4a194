import { type Browser, chromium } from '@playwright/test'
import { chromiumPath } from './chromium.ts'

/** For a command's own use. Ctrl-C is left to the command, which closes it. */
export function openBrowser(): Promise<Browser> {
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false }
  return chromium.launch({ executablePath: chromiumPath(chromium.executablePath()), ...signals })
}
