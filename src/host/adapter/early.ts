import { JsExpression } from '../../util/yaml.ts'

/**
 * A value for a row's `disabled` that first makes `call` on a module. Rows are imported side by side, so no
 * plugin can be sure to come first; but `disabled` is evaluated before the next row's import starts, and
 * before any row has started. It is evaluated again later, so `call` must not mind being repeated.
 */
export function beforeAnyRow(module: string, call: string, row: 'enabled' | 'disabled'): JsExpression {
  const load = `process.getBuiltinModule('module').createRequire(ctx.baseUrl)(${JSON.stringify(module)})`
  return new JsExpression(`(${load}.${call}, ${row === 'disabled'})`)
}
