import { tempDir, writeFiles } from './machine.ts'

/** A folder for PATH, with an nvidia-smi that prints `csv`, or else finds no GPU. */
export function nvidiaSmiFolder(csv) {
  const answer = csv ? `echo '${csv}'` : 'echo No devices were found; exit 6'
  return writeFiles(tempDir(), { 'nvidia-smi': `#!/bin/sh\n${answer}` })
}
