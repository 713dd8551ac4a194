steps:
  - title: Install
    detail: dsh plugin add works
  - title: Patch rows
    detail: all apply
boots:
  - occasion: start
    inactive: []
    unknownKeys: []
  - occasion: restart
    inactive: []
    unknownKeys: []
  - occasion: removal
    inactive: []
    unknownKeys: []
  - occasion: headless
    inactive: []
    unknownKeys: []
  - occasion: sdk
    inactive: []
    unknownKeys: []
turns:
  - &a2
    preset: standard
    isFirst: true
    isInDefaultPreset: true
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: []
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… cbc2329b
    prompts: &a1
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          context:file-reference: Tokens prefixed with @ are paths the use… 63738afd
          tool:bash: "Check the [exit code: N] marker on every bash result; investigate failures before moving on."
          tool:read: Use the read tool — not shell commands l… 4a23d2ec
          tool:write: Read an existing file before overwriting… 06221af3
          tool:edit: Read a file before editing it (the defau… 89df623d
          tool:glob: Use the glob tool — not shell find — to discover files by path pattern.
          tool:grep: Use the grep tool — not shell grep or rg… 5cf488ba
          tool:jobs: Track every background job id you start.… ba71da85
          tool:web_search: web_search results are external, untrust… 4142c297
          tool:web_fetch: web_fetch returns external, untrusted pa… 4fe4c0ce
          tool:goal: create_goal may infer goal intent from a… ebf10b6a
          tool:workflow: Use the workflow tool ONLY when the user… 4e6240ce
          tool:subagent: Start independent delegations with `suba… eae4b8a3
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools: {}
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
    registered: []
  - &a3
    preset: ptc
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 3a9280a6
        tools: []
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 2a94c4e3
    prompts: &a4
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          tools:ptc-only: "`run_code` is the only tool you can call… 2c022069"
          context:file-reference: Tokens prefixed with @ are paths the use… 63738afd
          tool:bash: "Check the [exit code: N] marker on every bash result; investigate failures before moving on."
          tool:read: Use the read tool — not shell commands l… 4a23d2ec
          tool:write: Read an existing file before overwriting… 06221af3
          tool:edit: Read a file before editing it (the defau… 89df623d
          tool:glob: Use the glob tool — not shell find — to discover files by path pattern.
          tool:grep: Use the grep tool — not shell grep or rg… 5cf488ba
          tool:jobs: Track every background job id you start.… ba71da85
          tool:web_search: web_search results are external, untrust… 4142c297
          tool:web_fetch: web_fetch returns external, untrusted pa… 4fe4c0ce
          tool:goal: create_goal may infer goal intent from a… ebf10b6a
          tool:subagent: Start independent delegations with `suba… eae4b8a3
          tools:sdk: |-
            ## Writing code for run_code

            `run_code`… c11dca75
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools: {}
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
    registered: []
  - &a5
    preset: minimal
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are a helpful software engineer assistant.
        tools: []
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… a3001edd
    prompts:
      - sections:
          deployment:persona-prefix: You are a helpful software engineer assistant.
        tools: {}
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
    registered: []
  - &a6
    preset: cordis
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: []
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: |-
              <system-reminder>
              A skill is a reusable … 10196947
          - role: user
            text: Time sampled while preparing turn 1, ste… c5be160b
    prompts: *a1
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
    registered: []
  - &a7
    preset: standard
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: []
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… cbc2329b
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this folder?
    prompts: *a1
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
    registered: []
  - &a8
    preset: standard
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: []
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… b41a982f
    prompts: *a1
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
    registered: []
  - &a9
    preset: standard
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: []
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… dcad7372
    prompts: *a1
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
    registered: []
  - &a10
    preset: standard
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: []
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… f5b5c755
    prompts: *a1
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
    registered: []
brokenPresets: []
promptSizes:
  - preset: default
    tokens: 1526
    window: 32768
calls: []
pages:
  - locale: en
    packageName: dsh-sample
    isServed: true
    isLoaded: true
    errorsOnOpen: []
    errorsOnSave: []
    ownRoutes:
      - /port
    refusedWrites: []
    blank:
      - Notes
    openedSlots:
      - settings.section
    unopenedSlots: []
  - locale: zh
    packageName: dsh-sample
    isServed: true
    isLoaded: true
    errorsOnOpen: []
    errorsOnSave:
      - isUncaught: true
        text: "TypeError: Cannot read properties of undefined (reading 'now')"
        place:
          file: client.js
          line: 9
    ownRoutes:
      - /port
    refusedWrites: []
    blank:
      - Notes
    openedSlots:
      - settings.section
    unopenedSlots: []
loggedErrors: []
unload:
  hasEnded: true
  timeoutMs: 5000
leftovers: []
reload:
  hasEnded: true
  errors: []
  lostTools: []
files:
  packageName: dsh-sample
  changed:
    - name: user/.dsh/.credentials.yaml
    - name: user/.dsh/storages/session_projcache/sessions/session-051882fa-a778-4276-a05d-4ff603ff36dc.json
    - name: user/.dsh/storages/session_projcache/sessions/session-45977dbf-5011-4033-a5cd-2c4ba01593c2.json
    - name: user/.dsh/storages/session_projcache/sessions/session-473e8d12-17b7-48d5-8cb0-7612eb85164a.json
    - name: user/.dsh/storages/session_projcache/sessions/session-b08f3ca9-854f-4ea5-83a9-148a8d9b72ba.json
    - name: user/.dsh/storages/session_projcache/sessions/session-b5d982fa-2f2b-41a2-a153-25da51bcb9ad.json
    - name: user/.dsh/storages/session_projcache/sessions/session-d98d095a-74d1-47e6-87d6-a49e757e9a8a.json
    - name: user/.dsh/storages/session_projcache/sessions/session-f4169375-67be-4663-b78b-670964caf339.json
    - name: user/.dsh/storages/workspace.json
  readInStartFolder: []
  isStartFolderInRequests: false
toolsLostInRestart: []
resumedAfterRestart:
  - first: *a2
    turn:
      preset: standard
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: []
          messages: &a11
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 75a37b61
            - role: user
              text: Time sampled while preparing turn 1, ste… cbc2329b
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
      prompts: *a1
      listeners:
        - name: system-prompt/assemble
          place:
            file: cases/step-swallowed/no-tools/faulty.js
            line: 3
          hasRun: true
          hasChanged: true
      registered: []
    appended: []
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
  - first: *a3
    turn:
      preset: ptc
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are an AI agent powered by DeepSeek … 3a9280a6
          tools: []
          messages: &a13
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 75a37b61
            - role: user
              text: Time sampled while preparing turn 1, ste… 2a94c4e3
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
      prompts: *a4
      listeners:
        - name: system-prompt/assemble
          place:
            file: cases/step-swallowed/no-tools/faulty.js
            line: 3
          hasRun: true
          hasChanged: true
      registered: []
    appended: []
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
  - first: *a5
    turn:
      preset: minimal
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are a helpful software engineer assistant.
          tools: []
          messages: &a14
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… a3001edd
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
      prompts:
        - sections:
            deployment:persona-prefix: You are a helpful software engineer assistant.
          tools: {}
      listeners:
        - name: system-prompt/assemble
          place:
            file: cases/step-swallowed/no-tools/faulty.js
            line: 3
          hasRun: true
          hasChanged: true
      registered: []
    appended: []
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
  - first: *a6
    turn:
      preset: cordis
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: []
          messages: &a15
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 75a37b61
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: Time sampled while preparing turn 1, ste… c5be160b
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
      prompts: *a1
      listeners:
        - name: system-prompt/assemble
          place:
            file: cases/step-swallowed/no-tools/faulty.js
            line: 3
          hasRun: true
          hasChanged: true
      registered: []
    appended: []
    listeners:
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/faulty.js
          line: 3
        hasRun: true
        hasChanged: true
promptComparisons:
  sets:
    - between: steps
      turns:
        - *a2
    - between: steps
      turns:
        - *a3
    - between: steps
      turns:
        - *a5
    - between: steps
      turns:
        - *a6
    - between: turns
      turns:
        - *a2
        - *a7
    - between: sessions
      turns:
        - *a2
        - *a8
    - between: restarts
      turns:
        - *a9
        - *a10
  timesOfDay:
    - 11:01
    - 11:01
    - 11:00
    - 11:00
    - 10:59
    - 10:59
savedSettings: []
resumedAfterRemoval:
  - first: *a2
    turn:
      preset: standard
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: glob
            args:
              pattern: "*.md"
            result: README.md
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: &a12
            - name: ask_user_question
              schemaType: object
            - name: bash
              schemaType: object
            - name: create_goal
              schemaType: object
            - name: edit
              schemaType: object
            - name: exit_plan_mode
              schemaType: object
            - name: get_goal
              schemaType: object
            - name: glob
              schemaType: object
            - name: grep
              schemaType: object
            - name: interrupt_agent
              schemaType: object
            - name: job_kill
              schemaType: object
            - name: job_list
              schemaType: object
            - name: job_output
              schemaType: object
            - name: list_agents
              schemaType: object
            - name: present
              schemaType: object
            - name: read
              schemaType: object
            - name: read_image
              schemaType: object
            - name: schedule_create
              schemaType: object
            - name: schedule_delete
              schemaType: object
            - name: schedule_list
              schemaType: object
            - name: schedule_update
              schemaType: object
            - name: send_message
              schemaType: object
            - name: skill
              schemaType: object
            - name: subagent
              schemaType: object
            - name: subagent_fork
              schemaType: object
            - name: todo_write
              schemaType: object
            - name: update_goal
              schemaType: object
            - name: web_fetch
              schemaType: object
            - name: web_search
              schemaType: object
            - name: workflow
              schemaType: object
            - name: working_directory
              schemaType: object
            - name: write
              schemaType: object
          messages: *a11
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a12
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 75a37b61
            - role: user
              text: Time sampled while preparing turn 1, ste… cbc2329b
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_9_0
            - role: tool
              text: README.md
              answersCall: call_9_0
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a3
    turn:
      preset: ptc
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: run_code
            args:
              code: return 1
              description: Count
            result: "1"
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … 3a9280a6
          tools:
            - name: run_code
              schemaType: object
          messages: *a13
        - system: You are an AI agent powered by DeepSeek … 3a9280a6
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 75a37b61
            - role: user
              text: Time sampled while preparing turn 1, ste… 2a94c4e3
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_7_0
            - role: tool
              text: "1"
              answersCall: call_7_0
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a5
    turn:
      preset: minimal
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are a helpful software engineer assistant.
          tools:
            - name: bash
              schemaType: object
            - name: read_image
              schemaType: object
            - name: working_directory
              schemaType: object
          messages: *a14
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a6
    turn:
      preset: cordis
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: glob
            args:
              pattern: "*.md"
            result: README.md
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: &a16
            - name: ask_user_question
              schemaType: object
            - name: bash
              schemaType: object
            - name: cordis_inspect_list
              schemaType: object
            - name: cordis_inspect_query
              schemaType: object
            - name: create_goal
              schemaType: object
            - name: edit
              schemaType: object
            - name: exit_plan_mode
              schemaType: object
            - name: get_goal
              schemaType: object
            - name: glob
              schemaType: object
            - name: grep
              schemaType: object
            - name: interrupt_agent
              schemaType: object
            - name: job_kill
              schemaType: object
            - name: job_list
              schemaType: object
            - name: job_output
              schemaType: object
            - name: list_agents
              schemaType: object
            - name: plugin_manager
              schemaType: object
            - name: present
              schemaType: object
            - name: read
              schemaType: object
            - name: read_image
              schemaType: object
            - name: schedule_create
              schemaType: object
            - name: schedule_delete
              schemaType: object
            - name: schedule_list
              schemaType: object
            - name: schedule_update
              schemaType: object
            - name: send_message
              schemaType: object
            - name: skill
              schemaType: object
            - name: subagent
              schemaType: object
            - name: subagent_fork
              schemaType: object
            - name: todo_write
              schemaType: object
            - name: update_goal
              schemaType: object
            - name: web_fetch
              schemaType: object
            - name: web_search
              schemaType: object
            - name: workflow
              schemaType: object
            - name: working_directory
              schemaType: object
            - name: write
              schemaType: object
          messages: *a15
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a16
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 75a37b61
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: Time sampled while preparing turn 1, ste… c5be160b
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_8_0
            - role: tool
              text: README.md
              answersCall: call_8_0
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
profiles:
  - profile: headless
    hostVersion: 0.2.1-rc.2
    outcome: answered
  - profile: sdk
    hostVersion: 0.2.1-rc.2
    outcome: answered
