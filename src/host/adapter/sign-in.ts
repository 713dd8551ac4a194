import type { Row } from '../rows.ts'
import { beforeAnyRow } from './early.ts'

/** The file in a home with the token of the sign-in that dsh-dev adds to a host that has none. */
export const SIGN_IN_TOKEN_FILE = 'dsh-dev/web-token'

/** A row that never loads, and only adds that sign-in. `module` is a copy of inside/rows/sign-in.js. */
export function signInRow(id: string, module: string): Row {
  const call = `guardWebUi(ctx, dshHomePath(${JSON.stringify(SIGN_IN_TOKEN_FILE)}))`
  return { id, name: module, disabled: beforeAnyRow(module, call, 'disabled') }
}
