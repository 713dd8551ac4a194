pageParts.push(({ fill, h, ValuePage }) => {
  // Fault: a text has no such member.
  const beforeSave = (value) => value.trim.it.now
  fill({ name: 'settings.section', id: 'port', label: 'Port' }, () => h(ValuePage, { path: '/port', beforeSave }))
})
