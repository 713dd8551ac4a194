export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#fff, #16181d); --panel: light-dark(#f5f6f8, #1f222a); --line: light-dark(#d9dce2, #343945);
  --text: light-dark(#1b1e24, #e4e7ec); --dim: light-dark(#596070, #a0a7b5); --accent: light-dark(#2457d6, #8fb0ff);
  --bad: light-dark(#b42318, #ff9a90); --warn: light-dark(#8a5300, #f2c266); --good: light-dark(#136c38, #74d99f);
}
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.5 system-ui, sans-serif }
header { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 4px 20px; align-items: center; padding: 0 20px; background: var(--panel); border-bottom: 1px solid var(--line) }
header nav { display: flex; flex: 1 }
header nav a { padding: 11px 12px; color: var(--dim); text-decoration: none; border-bottom: 2px solid transparent }
header nav a[aria-current] { color: var(--text); border-color: var(--accent) }
main { padding: 16px 20px }
h1 { font-size: 14px; margin: 0 } h2 { font-size: 15px; margin: 20px 0 8px; overflow-wrap: anywhere } h2:first-child { margin-top: 0 }
a { color: var(--accent) }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -1px }
pre, code, textarea { font: 12.5px/1.5 ui-monospace, monospace }
pre { margin: 6px 0; padding: 8px 10px; max-height: 26em; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; background: var(--panel); border-radius: 6px }
input, select, textarea, button { font: inherit; color: inherit; background: var(--page); border: 1px solid var(--line); border-radius: 6px; padding: 5px 9px }
button { cursor: pointer; background: var(--panel) } button:is(:disabled, [aria-disabled]) { opacity: .5; cursor: default }
form.fields label { display: block; margin: 10px 0 } form.fields label > :is(input:not([type=checkbox]), select, textarea) { display: block; width: 100%; max-width: 44em }
table { border-collapse: collapse; width: 100% } th { text-align: left; color: var(--dim); font-weight: 500 }
table:has(thead) { table-layout: fixed } thead th:nth-child(2) { width: 10% }
th, td { padding: 5px 12px 5px 0; border-bottom: 1px solid var(--line); vertical-align: top; overflow-wrap: anywhere }
.narrow { width: 1%; white-space: nowrap } .lines { white-space: pre-wrap }
summary { cursor: pointer } ins { color: var(--good) } del { color: var(--bad) }
meter { width: 14em; vertical-align: middle }
.split { display: grid; grid-template-columns: minmax(14em, 22em) minmax(0, 1fr); gap: 24px; align-items: start }
.list { max-height: calc(100vh - 130px); overflow: auto }
.list a { display: block; padding: 6px 8px; border-radius: 6px; color: inherit; text-decoration: none; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.list a:is(:hover, [aria-current]) { background: var(--panel) } .list small { display: block }
.step { margin: 0 0 0 6px; padding: 2px 0 14px 16px; border-left: 2px solid var(--line) } .step h3 { font-size: 14px; margin: 0 }
.part { content-visibility: auto; contain-intrinsic-size: auto 22px; margin-left: 16px }
.confirm { margin-bottom: 16px }
.bar { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin: 8px 0 12px }
small, .dim, .disabled, .debug { color: var(--dim) } .failed, .error { color: var(--bad) }
.waiting, .warn, .starting, .importing, .running { color: var(--warn) } .active, .ready, .new { color: var(--good) }
@media (max-width: 720px) { .split { grid-template-columns: 1fr } }
`
