export const REFUSALS = {
  notARoot: '{root} is not an allowed root. The roots are: {roots}.',
  noRootsYet: '{root} is not an allowed root. There are none yet. {hint}',
  notRelative: 'The destination must be a relative path with no ".." in it.',
  notBelow: 'The destination must be a folder below the root.',
  brokenLink: 'The destination passes through a broken link.',
  throughFile: '{path} is a file, so no folder can be in it.',
  outerSpace: 'No name in the destination may start or end with a space.',
  notEmpty: '{path} is not an empty folder.',
  badTemplate: 'The template must be one of: {choices}.',
  badLocale: 'The locale must be one of: {choices}.',
  noRw: 'rwPath is not set to an absolute path. {hint}',
  rwFailed: 'rw failed: {output}',
  noManifest: '{path} has no valid rw-manifest.json.',
  moved: 'The destination changed meanwhile.',
  unconfirmed: 'The new workspace has not been confirmed.',
  diskRefuses: 'That folder cannot be used ({code}). Check its permissions and the length of its name.',
  setUpInProfile: 'To set it up, run: {command} setup --root DIR --rw FILE',
  setUpInDev: 'To set it up, put this in dsh-dev.yml: config: { dsh-recowork: { allowedRoots: [DIR], rwPath: FILE } }',
}

/** A text by its key, so that the page can say it in the user's language. */
export interface Said {
  key: keyof typeof REFUSALS
  values?: Record<string, string>
  hint?: Said
}

export function worded(
  { key, values, hint }: Said,
  t: (key: Said['key'], values: Record<string, string>) => string,
): string {
  return t(key, { ...values, hint: hint ? worded(hint, t) : '' })
}

/** Its message is in English, for the model. */
export class Refusal extends Error {
  readonly said: Said

  constructor(key: Said['key'], values: Said['values'] = {}, hint?: Said) {
    const said = { key, values, hint }
    super(worded(said, (own, all) => REFUSALS[own].replace(/\{(\w+)\}/g, (_, name: string) => all[name] ?? '')))
    this.said = said
  }
}

/** Runs `work`, and gives what the file system throws as a refusal. */
export async function refusing<T>(work: () => Promise<T> | T): Promise<T> {
  try {
    return await work()
  } catch (error) {
    const { syscall, code = '' } = error as { syscall?: string; code?: string }
    throw syscall ? new Refusal('diskRefuses', { code }) : error
  }
}
