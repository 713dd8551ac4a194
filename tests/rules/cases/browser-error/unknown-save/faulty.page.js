pageParts.push(({ fill, h, ValuePage }) => {
  fill({ name: 'settings.section', id: 'town', label: 'Town' }, () => h(ValuePage, { path: '/town' }))
})
