pageParts.push(({ fill }) => {
  fill({ name: 'conversation.view', id: 'unknown-place', label: 'Shown' }, () => 'A view')
})
