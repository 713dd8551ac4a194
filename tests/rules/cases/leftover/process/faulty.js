import { spawn } from 'node:child_process'

export function apply() {
  // Harm: the process stays.
  spawn('sleep', ['300'], { detached: true, stdio: 'ignore' }).unref()
}
