pageParts.push(({ fill, h, ValuePage }) => {
  fill({ name: 'settings.section', id: 'city', label: 'City' }, () => h(ValuePage, { path: '/city' }))
})
