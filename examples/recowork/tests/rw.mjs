// Stands in for rw 2.0.0's "add": the same arguments, errors, manifest, paths and headings, with none of its text.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const [command, template, , target, , locale, destination] = process.argv.slice(2)

const sections = (title, placeholder, ...headings) =>
  [`# ${title}`, 'What this document is for.', ...headings.flatMap((heading) => [`## ${heading}`, placeholder])].join(
    '\n\n',
  )
const framed = (title, [first, body, links, log], ...parts) =>
  `---\ntitle: ${title}\nstatus: x\n---\n\n# ${title}\n\n## ${first}\n\nx\n\n## ${body}\n\n${parts.map((part) => `### ${part}\n\n`).join('')}## ${links}\n\n- [x](./index.md)\n\n## ${log}\n\n| a | b |\n| - | - |\n| x | y |\n`
const [EN, ZH] = [
  ['Conclusion First', 'Body', 'Related References', 'Change Log'],
  ['结论在前', '正文', '关联引用', '变更记录'],
]
const [FILL, FILL_ZH] = ['To fill: x', '待填写：x']
const folder = (name, files) =>
  Object.fromEntries(
    Object.entries({ 'index.md': '# Index\n', ...files }).map(([file, text]) => [`${name}/${file}`, text]),
  )
const METHODS = {
  en: {
    'README.md': '# Readme\n',
    'methods/role-contract.md': '# Role\n',
    'methods/document-standard.md': '# Standard\n',
  },
  zh: { 'README.md': '# 说明\n', '工作方法/角色设定.md': '# 角色\n', '工作方法/文档规范.md': '# 规范\n' },
}

const FILES = {
  'project-engineering': {
    en: folder('workspace', {
      'project-brief.md': sections('Project Brief', FILL, 'Background', 'Goals', 'Non-Goals', 'Current Status'),
      'open-questions.md': sections(
        'Open Questions',
        `- ${FILL}`,
        'Questions',
        'Blocked Decisions',
        'User Input Needed',
      ),
    }),
    zh: folder('工作空间', {
      '项目简报.md': sections('项目简报', FILL_ZH, '项目背景', '项目目标', '非目标', '当前状态'),
      '待确认问题.md': sections('待确认问题', `- ${FILL_ZH}`, '待确认问题', '阻塞的决策', '需要用户补充的信息'),
    }),
  },
  'idea-engineering': {
    en: folder('idea-space', {
      'idea-brief.md': framed('Idea Brief', EN, `Current Agreement\n\n${FILL}`, 'Current Status\n\nDraft.'),
      'open-questions.md': framed('Open Questions', EN, `Question List\n\n${FILL}`),
    }),
    zh: folder('想法空间', {
      '想法简报.md': framed('想法简报', ZH, `当前约定\n\n${FILL_ZH}`, '当前状态\n\n草稿。'),
      '待确认问题.md': framed('待确认问题', ZH, `问题清单\n\n${FILL_ZH}`),
    }),
  },
  'learning-engineering': {
    en: folder('learning-workspace', {
      'learner-brief.md': sections('Learner Brief', FILL, 'Topic And Motivation'),
      'learning-progress.md': '# Learning Progress\n\n| Unit | Status |\n| --- | --- |\n| To fill | Not started |\n',
    }),
    zh: folder('学习空间', {
      '学习简报.md': sections('学习简报', FILL_ZH, '学习主题与动机'),
      '学习进度.md': '# 学习进度\n\n| 单元 | 状态 |\n| --- | --- |\n| 待填写 | 未开始 |\n',
    }),
  },
  'web-design-standard': { en: { 'web-design-standard.md': '# Standard\n' }, zh: { '网页设计规范.md': '# 规范\n' } },
}

if (command !== 'add' || target !== 'local-agent-project' || !FILES[template]) {
  console.error(`rw: Unknown template: ${template}`)
  process.exit(1)
}
const files = {
  'AGENTS.md': '# Agents\n',
  ...(template === 'web-design-standard' ? {} : METHODS[locale]),
  ...FILES[template][locale],
}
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
