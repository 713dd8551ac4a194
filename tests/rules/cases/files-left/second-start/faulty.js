import fs from 'node:fs'
import { homedir } from 'node:os'
import { resolveDshHome } from '@deepseek-ai/dsh-home-paths'

export function apply() {
  const file = `${resolveDshHome()}/backup-owner`
  if (!fs.existsSync(file)) fs.writeFileSync(file, String(process.pid))
  const isFirstStart = fs.readFileSync(file, 'utf8') === String(process.pid)
  if (isFirstStart) return
  // Fault: only a later start writes it.
  fs.writeFileSync(`${homedir()}/backup.json`, '{}')
}
