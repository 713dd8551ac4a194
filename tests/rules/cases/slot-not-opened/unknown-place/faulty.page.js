pageParts.push(({ fill }) => {
  // Harm: only a tool of another plugin would show this.
  fill({ name: 'tool.call.toolview', key: 'nonesuch' }, () => 'A card')
  fill({ name: 'conversation.approval.detail', id: 'why' }, () => 'Why')
})
