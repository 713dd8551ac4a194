// Stands in for rw 2.0.0's "add": the same arguments, errors, manifest, paths and headings, with none of its text.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const [command, template, , target, , locale, destination] = process.argv.slice(2)

const FILES = {
  en: {
    'workspace/index.md': '# Index\n',
    'workspace/project-brief.md': '# Brief\n\n## Background\n\nTo fill: x\n\n## Current Status\n\nTo fill: x\n',
    'workspace/open-questions.md': '# Questions\n\n## Blocked Decisions\n\n- To fill: x\n',
    'methods/role-contract.md': '# Role\n',
    'methods/document-standard.md': '# Standard\n',
  },
  zh: {
    '工作空间/index.md': '# 索引\n',
    '工作空间/项目简报.md': '# 简报\n\n## 项目背景\n\n待填写：x\n\n## 当前状态\n\n待填写：x\n',
    '工作空间/待确认问题.md': '# 问题\n\n## 阻塞的决策\n\n- 待填写：x\n',
    '工作方法/角色设定.md': '# 角色\n',
    '工作方法/文档规范.md': '# 规范\n',
  },
}

if (command !== 'add' || target !== 'local-agent-project' || template !== 'project-engineering') {
  console.error(`rw: Unknown template: ${template}`)
  process.exit(1)
}
const files = { 'AGENTS.md': '# Agents\n', 'README.md': '# Readme\n', ...FILES[locale] }
const listed = Object.fromEntries(Object.keys(files).map((name) => [name, { ownership: 'workspace' }]))
files['rw-manifest.json'] = JSON.stringify({
  tool: 'RecoWork',
  schema_version: 2,
  template,
  target,
  locale,
  files: listed,
})
for (const [name, text] of Object.entries(files)) {
  mkdirSync(dirname(join(destination, name)), { recursive: true })
  writeFileSync(join(destination, name), text)
}
console.log(`Initialized ${template} for ${target} (${locale})\nTarget: ${destination}`)
