import { readFileSync, readdirSync, statSync } from 'node:fs'
import { digest } from '../../util/files.ts'
import { packagePath } from '../../util/paths.ts'

const IMAGE_SOURCE = [
  'src',
  'bin',
  ...['codegraph', 'surface-watch'].flatMap((plugin) =>
    ['src', 'package.json', 'cordis.patch.yml'].map((name) => `plugins/${plugin}/${name}`),
  ),
  'dev/sdk-runtime/pnpm-lock.yaml',
  'dist/image-lock.json',
  'dev/install/image',
  'dev/install/Dockerfile',
  'dev/hosts',
  'dev/types',
  'package.json',
]

/** The same inside an image as in the package that it was built from, and different after any change. */
export function imageSourceDigest(): string {
  return digest(...IMAGE_SOURCE.flatMap(filesIn).flatMap((path) => [path, readFileSync(packagePath(path))]))
}

function filesIn(path: string): string[] {
  if (statSync(packagePath(path)).isFile()) return [path]
  return readdirSync(packagePath(path))
    .toSorted()
    .flatMap((name) => filesIn(`${path}/${name}`))
}
