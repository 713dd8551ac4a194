pageParts.push(({ fill, h, ValuePage }) => {
  fill({ name: 'settings.section', id: 'port', label: 'Port' }, () => h(ValuePage, { path: '/port' }))
})
