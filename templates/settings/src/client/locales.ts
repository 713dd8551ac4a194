export const en = {
  title: 'Forecasts',
  city: 'City',
  key: 'API key',
  keyStored: 'Stored. Type to replace it.',
  save: 'Save',
  saved: 'Saved.',
}

export const zh: typeof en = {
  title: '天气预报',
  city: '城市',
  key: 'API 密钥',
  keyStored: '已保存。输入即可替换。',
  save: '保存',
  saved: '已保存。',
}
