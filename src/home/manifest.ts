import { isDeepStrictEqual } from 'node:util'
import { parseJson, validate } from '../util/validate.ts'
import * as z from '../vendor/zod.ts'
import type { Claim } from './plan/record.ts'

const schema = z.looseObject({
  dependencies: z.record(z.string(), z.string()).optional(),
  dsh: z.looseObject({ profile: z.looseObject({ bundles: z.array(z.string()).optional() }).optional() }).optional(),
})

/** A profile's package.json. */
export type ProfileManifest = z.infer<typeof schema>

export function parseProfileManifest(text: string, path: string): ProfileManifest {
  const nextStep = "Correct the profile's manifest."
  const manifest = parseJson(text, path, nextStep)
  validate(schema, manifest, path, nextStep)
  // Not the validator's copy, which has its keys in another order.
  return manifest as ProfileManifest
}

export function bundlesOf(manifest: ProfileManifest): string[] {
  return manifest.dsh?.profile?.bundles ?? []
}

function rebuilt(manifest: ProfileManifest, dependencies: Record<string, string>, bundles: string[]): ProfileManifest {
  return { ...manifest, dependencies, dsh: { ...manifest.dsh, profile: { ...manifest.dsh?.profile, bundles } } }
}

export function holdsClaims(manifest: ProfileManifest, claims: Claim[], unlisted: string[]): boolean {
  return claims.every(
    ({ name, spec }) =>
      manifest.dependencies?.[name] === spec && bundlesOf(manifest).includes(name) !== unlisted.includes(name),
  )
}

/** Adds the claimed bundles. The first is the support bundle, which must load ahead of the others. */
export function withClaims(
  manifest: ProfileManifest,
  claims: Pick<Claim, 'name' | 'spec'>[],
  unlisted: string[],
): ProfileManifest {
  const [support = '', ...names] = claims.map((claim) => claim.name)
  const bundles = [...new Set([...bundlesOf(manifest), ...names])].filter(
    (name) => name !== support && !unlisted.includes(name),
  )
  const first = bundles.findIndex((name) => names.includes(name))
  const specs = Object.fromEntries(claims.map(({ name, spec }) => [name, spec]))
  return rebuilt(
    manifest,
    { ...manifest.dependencies, ...specs },
    bundles.toSpliced(first < 0 ? bundles.length : first, 0, support),
  )
}

/** Takes the claims back. A dependency that the user has changed since is theirs, and stays. */
export function withoutClaims(manifest: ProfileManifest, claims: Claim[]): ProfileManifest {
  const dependencies = { ...manifest.dependencies }
  let bundles = bundlesOf(manifest)
  for (const { name, spec, previousSpec, wasListed } of claims) {
    if (dependencies[name] !== spec) continue
    if (previousSpec === undefined) delete dependencies[name]
    else dependencies[name] = previousSpec
    if (!wasListed) bundles = bundles.filter((listed) => listed !== name)
  }
  return rebuilt(manifest, dependencies, bundles)
}

/** The first of `texts` that says the same as `manifest`, else new text laid out like the first. */
export function manifestText(manifest: ProfileManifest, texts: [string, ...string[]]): string {
  const normal = (value: ProfileManifest): ProfileManifest => withoutClaims(value, [])
  const same = texts.find((text) => isDeepStrictEqual(normal(parseProfileManifest(text, '')), normal(manifest)))
  const [like] = texts
  const text = JSON.stringify(manifest, undefined, /^[ \t]+/m.exec(like)?.[0] ?? 2)
  return same ?? `${text}\n`.replaceAll('\n', like.includes('\r\n') ? '\r\n' : '\n')
}
