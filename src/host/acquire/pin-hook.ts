import semver from 'semver'

type Manifest = Partial<Record<(typeof FIELDS)[number], Record<string, string>>>

const FIELDS = ['dependencies', 'optionalDependencies', 'peerDependencies'] as const

/** Loaded by pnpm while it resolves a host: every range on a DSH package becomes its floor. */
export const hooks = {
  readPackage(manifest: Manifest): Manifest {
    for (const ranges of FIELDS.map((field) => manifest[field] ?? {})) {
      for (const [name, range] of Object.entries(ranges)) {
        if (!name.startsWith('@deepseek-ai/') || !/^[\^~>]/.test(range)) continue
        ranges[name] = semver.minVersion(range)?.version ?? range
      }
    }
    return manifest
  },
}
