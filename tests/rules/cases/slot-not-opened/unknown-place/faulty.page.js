pageParts.push(({ fill }) => {
  // Harm: it shows only beside a plan, and check makes none.
  fill({ name: 'conversation.plan-review.actions', id: 'share' }, () => 'Share')
})
