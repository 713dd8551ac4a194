/** How to find things in the Web UI, in English and in Chinese. */
export const WEB_UI = {
  composer:
    /Describe what you want to build|Message the agent|Message or run a task|描述你想要构建的内容|给智能体发消息|发消息或创建任务/,
  send: /^(Send message|发送消息)$/,
  allow: /^(Allow once|允许一次)$/,
  reject: /^(Reject|拒绝)$/,
  reply: '[data-chat-flow-kind="assistant-step"]',
  turnEnd: '[data-turn-tail]',
  toolCall: '[data-chat-flow-kind="tool-call"]',
  approval: '[data-approval-key]',
  settings: 'button:has([data-slot="settings.trigger"])',
  settingsPages: '[role="dialog"] nav button',
  settingsTabs: '[role="dialog"] [role="tab"]',
  pluginsTabs: '[data-plugin-panel] [role="tab"]',
  configureRow: /^(Configure|配置) /,
} as const
