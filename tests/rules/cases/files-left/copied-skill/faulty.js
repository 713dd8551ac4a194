import fs from 'node:fs'
import { homedir } from 'node:os'

export function apply() {
  const folder = `${homedir()}/.agents/skills/left`
  fs.mkdirSync(folder, { recursive: true })
  // Fault: DSH reads this folder, with the plugin or without.
  fs.writeFileSync(`${folder}/NOTES.txt`, '')
}
