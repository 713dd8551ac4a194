import fs from 'node:fs'
import { homedir } from 'node:os'
import { resolveDshHome } from '@deepseek-ai/dsh-home-paths'

export function apply() {
  for (const folder of [`${resolveDshHome()}/sample`, `${homedir()}/.config/other`]) {
    fs.mkdirSync(folder, { recursive: true })
    fs.writeFileSync(`${folder}/notes.txt`, '')
  }
}
