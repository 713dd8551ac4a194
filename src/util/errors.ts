/** The exit statuses of every command. */
export const Exit = { ok: 0, failed: 1, badInput: 2, machineLacks: 3, interrupted: 130 } as const

/** A line of the author's, with its file named from the plugin's folder. */
export interface Place {
  file: string
  line: number
}

/** An error meant for the user: it is printed as its cause and next step, with no stack. */
export class DevError extends Error {
  override name = 'DevError'
  readonly exitCode: number
  readonly code: string
  readonly nextStep: string
  place: Place | undefined

  constructor(exitCode: number, code: string, message: string, nextStep: string, options?: ErrorOptions) {
    super(message, options)
    this.exitCode = exitCode
    this.code = code
    this.nextStep = nextStep
  }
}

export function failed(code: string, message: string, nextStep: string, place?: Place): DevError {
  const error = new DevError(Exit.failed, code, message, nextStep)
  error.place = place
  return error
}

export function badInput(code: string, message: string, nextStep: string): DevError {
  return new DevError(Exit.badInput, code, message, nextStep)
}

export function machineLacks(code: string, message: string, nextStep: string): DevError {
  return new DevError(Exit.machineLacks, code, message, nextStep)
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code
}

/** For a look at a file whose faults are another step's to report. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** Returns an error that is meant for the user. Any other is thrown on, as is an interruption. */
export function reportable(error: unknown): DevError {
  if (!(error instanceof DevError) || error.exitCode === Exit.interrupted) throw error
  return error
}
