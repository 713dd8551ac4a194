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
  - occasion: sdk
    inactive: []
    unknownKeys: []
turns:
  - preset: standard
    isFirst: true
    isInDefaultPreset: true
    timeoutMs: 20000
    turn: &a4
      reply: ""
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
      failure:
        kind: error
        message: pi-ai detected context overflow for model "qwen3-4b-instruct"
    requests:
      - system: You are an AI agent powered by DeepSeek … faacb0df
        tools: &a1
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
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… c4ea9214
      - system: You are an AI agent powered by DeepSeek … faacb0df
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… c4ea9214
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
      - system: You are an AI agent powered by DeepSeek … faacb0df
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… c4ea9214
          - role: user
            text: You are now acting as a compaction engin… 3b7aa71f
    prompts:
      - &a2
        sections: &a6
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          manual: A long manual. A long manual. A long man… eb40e3d8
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
        tools:
          ask_user_question: '{"name":"ask_user_question","description… c1cb6aa6'
          bash: '{"name":"bash","description":"Execute a … 2cd3aa46'
          create_goal: '{"name":"create_goal","description":"Cre… c9bbba75'
          edit: '{"name":"edit","description":"Edit an ex… 774b6ec1'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 3b9f5df3'
          get_goal: '{"name":"get_goal","description":"Read t… 628b5232'
          glob: '{"name":"glob","description":"Find files… 978b1b9a'
          grep: '{"name":"grep","description":"Search fil… e101053d'
          interrupt_agent: '{"name":"interrupt_agent","description":… 940b0ef6'
          job_kill: '{"name":"job_kill","description":"Reques… 733afeb8'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… a64fa948'
          list_agents: '{"name":"list_agents","description":"Lis… feec8afc'
          present: '{"name":"present","description":"Declare… d26ab1ff'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          schedule_create: '{"name":"schedule_create","description":… ec0fee91'
          schedule_delete: '{"name":"schedule_delete","description":… 3c2b3e1e'
          schedule_list: '{"name":"schedule_list","description":"L… 1979dac2'
          schedule_update: '{"name":"schedule_update","description":… 6ca41853'
          send_message: '{"name":"send_message","description":"Se… f8162484'
          skill: '{"name":"skill","description":"Load the … c0152bd2'
          subagent: '{"name":"subagent","description":"Delega… bc9f677b'
          subagent_fork: '{"name":"subagent_fork","description":"D… 9f909304'
          todo_write: '{"name":"todo_write","description":"Reco… e9f3fa1d'
          update_goal: '{"name":"update_goal","description":"Upd… a45cdfa7'
          web_fetch: '{"name":"web_fetch","description":"Fetch… 1bf086b3'
          web_search: '{"name":"web_search","description":"Sear… 94fd39d6'
          workflow: '{"name":"workflow","description":"Run a … 491e317e'
          working_directory: '{"name":"working_directory","description… 314de0ed'
          write: '{"name":"write","description":"Create or… 47d8428c'
      - *a2
    listeners: []
    registered:
      - name: manual
        place:
          file: cases/prompt-too-long/long-section/faulty.js
          line: 3
  - preset: ptc
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: ""
      toolCalls:
        - name: run_code
          args:
            code: return 1
            description: Count
          result: "1"
          isError: false
      failure:
        kind: error
        message: pi-ai detected context overflow for model "qwen3-4b-instruct"
    requests:
      - system: You are an AI agent powered by DeepSeek … bf720ac0
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… eb6dc874
      - system: You are an AI agent powered by DeepSeek … bf720ac0
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… eb6dc874
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: "1"
            answersCall: call_4_0
      - system: You are an AI agent powered by DeepSeek … bf720ac0
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… eb6dc874
          - role: user
            text: You are now acting as a compaction engin… 3b7aa71f
    prompts:
      - &a3
        sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          manual: A long manual. A long manual. A long man… eb40e3d8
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
        tools:
          run_code: '{"name":"run_code","description":"Execut… 1a2617a2'
      - *a3
    listeners: []
    registered:
      - name: manual
        place:
          file: cases/prompt-too-long/long-section/faulty.js
          line: 3
  - &a11
    preset: minimal
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests: &a9
      - system: You are a helpful software engineer assistant.
        tools:
          - name: bash
            schemaType: object
          - name: read_image
            schemaType: object
          - name: working_directory
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… a3001edd
    prompts: &a8
      - sections:
          deployment:persona-prefix: You are a helpful software engineer assistant.
        tools:
          bash: '{"name":"bash","description":"Run comman… 8fed11c4'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          working_directory: '{"name":"working_directory","description… 314de0ed'
    listeners: []
    registered:
      - name: manual
        place:
          file: cases/prompt-too-long/long-section/faulty.js
          line: 3
  - preset: cordis
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn: *a4
    requests:
      - system: You are an AI agent powered by DeepSeek … faacb0df
        tools: &a5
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
            text: Time sampled while preparing turn 1, ste… 11c98312
      - system: You are an AI agent powered by DeepSeek … faacb0df
        tools: *a5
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
            text: Time sampled while preparing turn 1, ste… 11c98312
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
      - system: You are an AI agent powered by DeepSeek … faacb0df
        tools: *a5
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
            text: Time sampled while preparing turn 1, ste… 11c98312
          - role: user
            text: You are now acting as a compaction engin… 3b7aa71f
    prompts:
      - &a7
        sections: *a6
        tools:
          ask_user_question: '{"name":"ask_user_question","description… c1cb6aa6'
          bash: '{"name":"bash","description":"Execute a … 2cd3aa46'
          cordis_inspect_list: '{"name":"cordis_inspect_list","descripti… 7838d369'
          cordis_inspect_query: '{"name":"cordis_inspect_query","descript… 142148ea'
          create_goal: '{"name":"create_goal","description":"Cre… c9bbba75'
          edit: '{"name":"edit","description":"Edit an ex… 774b6ec1'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 3b9f5df3'
          get_goal: '{"name":"get_goal","description":"Read t… 628b5232'
          glob: '{"name":"glob","description":"Find files… 978b1b9a'
          grep: '{"name":"grep","description":"Search fil… e101053d'
          interrupt_agent: '{"name":"interrupt_agent","description":… 940b0ef6'
          job_kill: '{"name":"job_kill","description":"Reques… 733afeb8'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… a64fa948'
          list_agents: '{"name":"list_agents","description":"Lis… feec8afc'
          plugin_manager: '{"name":"plugin_manager","description":"… cd9ba494'
          present: '{"name":"present","description":"Declare… d26ab1ff'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          schedule_create: '{"name":"schedule_create","description":… ec0fee91'
          schedule_delete: '{"name":"schedule_delete","description":… 3c2b3e1e'
          schedule_list: '{"name":"schedule_list","description":"L… 1979dac2'
          schedule_update: '{"name":"schedule_update","description":… 6ca41853'
          send_message: '{"name":"send_message","description":"Se… f8162484'
          skill: '{"name":"skill","description":"Load the … c0152bd2'
          subagent: '{"name":"subagent","description":"Delega… bc9f677b'
          subagent_fork: '{"name":"subagent_fork","description":"D… 9f909304'
          todo_write: '{"name":"todo_write","description":"Reco… e9f3fa1d'
          update_goal: '{"name":"update_goal","description":"Upd… a45cdfa7'
          web_fetch: '{"name":"web_fetch","description":"Fetch… 1bf086b3'
          web_search: '{"name":"web_search","description":"Sear… 94fd39d6'
          workflow: '{"name":"workflow","description":"Run a … 491e317e'
          working_directory: '{"name":"working_directory","description… 314de0ed'
          write: '{"name":"write","description":"Create or… 47d8428c'
      - *a7
    listeners: []
    registered:
      - name: manual
        place:
          file: cases/prompt-too-long/long-section/faulty.js
          line: 3
  - &a12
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
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… a3001edd
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this folder?
    prompts: *a8
    listeners: []
    registered:
      - name: manual
        place:
          file: cases/prompt-too-long/long-section/faulty.js
          line: 3
  - &a10
    preset: minimal
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests: *a9
    prompts: *a8
    listeners: []
    registered:
      - name: manual
        place:
          file: cases/prompt-too-long/long-section/faulty.js
          line: 3
  - *a10
brokenPresets: []
promptSizes:
  - preset: default
    tokens: 47880
    window: 32768
calls: []
pages: []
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
    - name: user/.dsh/storages/session_projcache/sessions/session-4d0182b9-4383-46b5-9d53-dbf51c358c69.json
    - name: user/.dsh/storages/session_projcache/sessions/session-5c53c1e3-fdc2-46c4-91aa-a7bb7ea10be1.json
    - name: user/.dsh/storages/session_projcache/sessions/session-951b963a-64ca-46aa-ad8b-618e4b57f360.json
    - name: user/.dsh/storages/session_projcache/sessions/session-ae788dd2-f6a9-4bd7-b2ee-3fc53599b0d9.json
    - name: user/.dsh/storages/session_projcache/sessions/session-b161b1ac-322b-4f4f-93dc-4102aa722ab9.json
    - name: user/.dsh/storages/workspace.json
  readInStartFolder: []
  isStartFolderInRequests: false
toolsLostInRestart: []
resumedAfterRestart:
  - first: *a11
    turn:
      preset: minimal
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests: &a13
        - system: You are a helpful software engineer assistant.
          tools:
            - name: bash
              schemaType: object
            - name: read_image
              schemaType: object
            - name: working_directory
              schemaType: object
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… a3001edd
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
      prompts: *a8
      listeners: []
      registered:
        - name: manual
          place:
            file: cases/prompt-too-long/long-section/faulty.js
            line: 3
    appended: []
    listeners: []
promptComparisons:
  sets:
    - between: steps
      turns:
        - *a11
    - between: turns
      turns:
        - *a11
        - *a12
    - between: sessions
      turns:
        - *a11
        - *a10
    - between: restarts
      turns:
        - *a10
        - *a10
  timesOfDay:
    - 11:19
    - 11:19
    - 11:18
    - 11:18
savedSettings: []
resumedAfterRemoval:
  - first: *a11
    turn:
      preset: minimal
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests: *a13
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
profiles:
  - profile: headless
    hostVersion: 0.2.1-rc.2
    outcome: exited
    cause: 'it exited, and the last that it printed was: dsh: CONTEXT_WINDOW_EXCEEDED: pi-ai detected context overflow for model "qwen3-4b-instruct"'
  - profile: sdk
    hostVersion: 0.2.1-rc.2
    outcome: answered
