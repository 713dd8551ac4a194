import type { Row } from '../rows.ts'
import { beforeAnyRow } from './early.ts'

/** Where the door keeps its token, in a home. */
export const DOOR_TOKEN = 'dsh-dev/web-token'

/** A row that is nothing but its side effect: `module` is a copy of inside/rows/door.js. */
export function doorRow(id: string, module: string): Row {
  const call = `guardWebUi(ctx, dshHomePath(${JSON.stringify(DOOR_TOKEN)}))`
  return { id, name: module, disabled: beforeAnyRow(module, call, 'disabled') }
}
