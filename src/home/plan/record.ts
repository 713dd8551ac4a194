import { PACKAGE_NAME } from '../../project/plugin.ts'
import { jsonText } from '../../util/files.ts'
import { readStored } from '../../util/validate.ts'
import * as z from '../../vendor/zod.ts'

const claimSchema = z.strictObject({
  name: z.string().regex(PACKAGE_NAME),
  spec: z.string(),
  previousSpec: z.string().optional(),
  previousLink: z.string().optional(),
  wasListed: z.boolean(),
})

/** A bundle that install put in the profile, and what stood in its place. */
export type Claim = z.infer<typeof claimSchema>

const grantSchema = z.tuple([z.string(), z.string()])

/** A package with its version, and a host that may run it whatever its peer ranges say. */
export type Grant = z.infer<typeof grantSchema>

const recordSchema = z.strictObject({
  version: z.literal(1),
  hostVersion: z.string(),
  created: z.array(z.enum(['folder', 'home', 'profile', 'patch'])),
  /** The user's text of each file, without anything of ours. */
  original: z.strictObject({
    patch: z.string(),
    manifest: z.string(),
    workspace: z.string().optional(),
    settings: z.string().optional(),
  }),
  claims: z.array(claimSchema),
  /** Digests, by which our rows are known even where another program has moved them or dropped the markers. */
  blockRows: z.array(z.string()),
  adopted: z.array(z.string()),
  grants: z.array(grantSchema).default([]),
})

/** What install did to one profile: all that uninstall needs. */
export type InstallRecord = z.infer<typeof recordSchema>

export function readRecord(path: string): InstallRecord | undefined {
  return readStored(recordSchema, path, 'Restore it from the backups folder beside it.')
}

/** An empty list of grants is left out, because a release that knows no grants refuses a file with that key. */
export function recordText(record: InstallRecord): string {
  return jsonText({ ...record, grants: record.grants.length > 0 ? record.grants : undefined })
}
