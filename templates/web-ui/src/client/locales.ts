export const en = {
  title: 'Tip of the day',
  unavailable: 'The host did not answer.',
}

export const zh: typeof en = {
  title: '今日提示',
  unavailable: '主机没有响应。',
}
