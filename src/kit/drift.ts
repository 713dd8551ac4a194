// For a plugin that compares its host with a baseline, as the drift watcher does. It needs `diff`, `write-file-atomic` and `zod`.
export { settle } from '../host/inside/internals/fibers.ts'
export { registeredTools } from '../host/inside/internals/tool-service.ts'
export { readView } from '../host/inside/probe/read-view.ts'
export { printable } from '../report/terminal.ts'
export { driftFromBaseline, findBaseline, pathBeside, writeBaseline } from '../view/baseline.ts'
export { driftText } from '../view/drift.ts'
export { maskedPresets, viewOf } from '../view/view.ts'
