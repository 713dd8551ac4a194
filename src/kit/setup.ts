// For a plugin's own set-up command. It needs `proper-lockfile`, `write-file-atomic` and `yaml`.
export { configureRow } from '../home/patch/configure-row.ts'
export { homeLayout } from '../home/layout.ts'
export { homePath } from '../home/plan/ownership.ts'
export { DevError, Exit, badInput, messageOf } from '../util/errors.ts'
export { userPath } from '../util/paths.ts'
