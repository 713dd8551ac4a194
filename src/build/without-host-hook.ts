interface Manifest {
  devDependencies?: Record<string, string>
}

/** A pnpmfile: installs a project without the copies of DSH's packages that it has for their types. */
export const hooks = {
  readPackage(manifest: Manifest): Manifest {
    const kept = Object.entries(manifest.devDependencies ?? {}).filter(([name]) => !name.startsWith('@deepseek-ai/'))
    return { ...manifest, devDependencies: Object.fromEntries(kept) }
  },
}
