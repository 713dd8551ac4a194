import fs from 'node:fs'
import { resolveDshHome } from '@deepseek-ai/dsh-home-paths'

export function apply() {
  const file = `${resolveDshHome()}/backup-owner`
  if (!fs.existsSync(file)) fs.writeFileSync(file, String(process.pid))
  const isFirstStart = fs.readFileSync(file, 'utf8') === String(process.pid)
  if (isFirstStart) return
  fs.writeFileSync(`${resolveDshHome()}/backup.json`, '{}')
}
