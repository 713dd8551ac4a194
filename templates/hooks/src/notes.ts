import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { dshHomePath } from '@deepseek-ai/dsh-home-paths'

/** In a folder of the plugin's own. Not in the session's log, which takes only the host's events. */
const FILE: string = dshHomePath('dsh-my-plugin', 'notes.txt')

export function readNotes(): string[] {
  return existsSync(FILE) ? readFileSync(FILE, 'utf8').split('\n').filter(Boolean) : []
}

export function addNote(note: string): void {
  mkdirSync(dirname(FILE), { recursive: true })
  appendFileSync(FILE, `${note.replace(/\s+/g, ' ')}\n`)
}
