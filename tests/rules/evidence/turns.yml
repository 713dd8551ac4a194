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
  - &a13
    preset: standard
    isFirst: true
    isInDefaultPreset: true
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: "Error: Cannot read properties of undefined (reading 'kind')"
          isError: true
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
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
          - name: once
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
            text: Time sampled while preparing turn 1, ste… 5c30952b
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 5c30952b
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: "Error: Cannot read properties of undefined (reading 'kind')"
            answersCall: call_4_0
    prompts: &a10
      - &a2
        sections: &a5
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
          once: '{"name":"once","description":"The once tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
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
    listeners: &a12
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/faulty.js
          line: 5
        hasRun: true
        lapse: returned nothing
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/faulty.js
          line: 5
        hasRun: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/throws-after-tool/faulty.js
          line: 5
        hasRun: false
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
  - &a14
    preset: ptc
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: run_code
          args:
            code: return 1
            description: Count
          result: ""
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … e4762e50
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 98eb422f
      - system: You are an AI agent powered by DeepSeek … e4762e50
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 98eb422f
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: (no output)
            answersCall: call_4_0
    prompts: &a15
      - &a3
        sections:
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

            `run_code`… 5ab82f52
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools:
          run_code: '{"name":"run_code","description":"Execut… 1a2617a2'
      - *a3
    listeners: &a16
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/faulty.js
          line: 5
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/throws-after-tool/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
  - &a17
    preset: minimal
    isFirst: true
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
          - name: once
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
    prompts: &a18
      - sections:
          deployment:persona-prefix: You are a helpful software engineer assistant.
        tools:
          bash: '{"name":"bash","description":"Run comman… 8fed11c4'
          once: '{"name":"once","description":"The once tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          working_directory: '{"name":"working_directory","description… 314de0ed'
    listeners: &a7
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/faulty.js
          line: 5
        hasRun: true
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/throws-after-tool/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
  - &a19
    preset: cordis
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: "Error: Cannot read properties of undefined (reading 'here')"
          isError: true
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: &a4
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
          - name: once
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
            text: Time sampled while preparing turn 1, ste… 33cb2f47
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a4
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
            text: Time sampled while preparing turn 1, ste… 33cb2f47
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: "Error: Cannot read properties of undefined (reading 'here')"
            answersCall: call_5_0
    prompts: &a20
      - &a6
        sections: *a5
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
          once: '{"name":"once","description":"The once tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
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
      - *a6
    listeners: &a21
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/throws-after-tool/faulty.js
          line: 5
        hasRun: true
        lapse: threw
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
  - preset: braces
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: ""
      toolCalls: []
      failure:
        kind: error
        message: 'unknown prompt variable "{{customer}}" in section "letters"; registered variables: provider, model'
    requests: []
    prompts:
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          letters: Dear {{customer}}
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools: &a8
          once: '{"name":"once","description":"The once tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          working_directory: '{"name":"working_directory","description… 314de0ed'
    listeners: *a7
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
  - preset: forgets
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: ""
      toolCalls: []
      failure:
        kind: error
        message: Cannot read properties of undefined (reading 'kind')
    requests: []
    prompts: &a9
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools: *a8
    listeners:
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/faulty.js
          line: 5
        hasRun: true
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/faulty.js
          line: 5
        hasRun: true
        lapse: returned nothing
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/faulty.js
          line: 5
        hasRun: true
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/throws-after-tool/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/faulty.js
          line: 5
        hasRun: true
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
  - preset: malformed
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: ""
      toolCalls: []
      failure:
        kind: error
        message: Cannot read properties of undefined (reading 'kind')
    requests: []
    prompts: *a9
    listeners:
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/faulty.js
          line: 5
        hasRun: true
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/throws-after-tool/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/faulty.js
          line: 5
        hasRun: true
        hasChanged: true
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
  - preset: rejects
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: ""
      toolCalls: []
      failure:
        kind: blocked
        message: blocked
    requests: []
    prompts: *a9
    listeners:
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/faulty.js
          line: 5
        hasRun: true
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/faulty.js
          line: 5
        hasRun: true
        lapse: did not call next()
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/throws-after-tool/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/faulty.js
          line: 5
        hasRun: true
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
  - &a22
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
          result: "Error: Cannot read properties of undefined (reading 'kind')"
          isError: true
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 5c30952b
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: "Error: Cannot read properties of undefined (reading 'kind')"
            answersCall: call_4_0
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this folder?
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 5c30952b
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: "Error: Cannot read properties of undefined (reading 'kind')"
            answersCall: call_4_0
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this folder?
          - role: assistant
            text: ""
            callIds:
              - call_8_0
          - role: tool
            text: "Error: Cannot read properties of undefined (reading 'kind')"
            answersCall: call_8_0
    prompts: *a10
    listeners: &a11
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/faulty.js
          line: 5
        hasRun: true
        lapse: returned nothing
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/throws-after-tool/faulty.js
          line: 5
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/faulty.js
          line: 5
        hasRun: true
        hasChanged: false
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
  - &a23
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
          result: "Error: Cannot read properties of undefined (reading 'kind')"
          isError: true
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 1920d420
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 1920d420
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: "Error: Cannot read properties of undefined (reading 'kind')"
            answersCall: call_4_0
    prompts: *a10
    listeners: *a11
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
  - &a24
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
          result: "Error: Cannot read properties of undefined (reading 'kind')"
          isError: true
    requests:
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 142bf3ea
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 142bf3ea
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: "Error: Cannot read properties of undefined (reading 'kind')"
            answersCall: call_4_0
    prompts: *a10
    listeners: *a12
    registered:
      - name: once
        place:
          file: cases/reload-failed/module-state/faulty.js
          line: 7
      - name: letters
        place:
          file: cases/turn-failed/braces/faulty.js
          line: 6
brokenPresets:
  - id: unfinished
    cause: "part (dsh-nonesuch): never started"
promptSizes:
  - preset: default
    tokens: 7912
    window: 32768
calls: []
pages: []
loggedErrors:
  - text: "[agent-preset-registry] Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'dsh-nonesuch' imported from /temporary/machine/user/.dsh/profiles/web/"
    occasion: start
  - text: "[agent-preset-registry] Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'dsh-nonesuch' imported from /temporary/machine/user/.dsh/profiles/web/"
    occasion: restart
  - text: "[agent-preset-registry] Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'dsh-nonesuch' imported from /temporary/machine/user/.dsh/profiles/web/"
    occasion: restart
unload:
  hasEnded: true
  timeoutMs: 5000
leftovers: []
reload:
  hasEnded: true
  errors: []
  lostTools:
    - once
files:
  packageName: dsh-sample
  changed:
    - name: user/.dsh/.credentials.yaml
    - name: user/.dsh/storages/session_projcache/sessions/session-038c14bf-d38b-429f-bfd9-33f06cc74295.json
    - name: user/.dsh/storages/session_projcache/sessions/session-0d289754-73ef-406d-b1ed-797d57f8eb4c.json
    - name: user/.dsh/storages/session_projcache/sessions/session-146119c5-768b-4f01-9304-3d79a6143576.json
    - name: user/.dsh/storages/session_projcache/sessions/session-1764427e-59e3-4ad9-87bb-b4c88ec51e3d.json
    - name: user/.dsh/storages/session_projcache/sessions/session-4f2f03d3-75e5-477a-b1f7-b1a5070ad835.json
    - name: user/.dsh/storages/session_projcache/sessions/session-ac36a475-6125-49ee-944d-cb8773005bb8.json
    - name: user/.dsh/storages/session_projcache/sessions/session-b600227e-55f1-45a1-b409-04fc704554e6.json
    - name: user/.dsh/storages/session_projcache/sessions/session-baaf0a8e-a9e2-457f-a99e-a8746e9afb76.json
    - name: user/.dsh/storages/session_projcache/sessions/session-ec9e6204-547d-46b1-8db5-da6c65234d99.json
    - name: user/.dsh/storages/workspace.json
  readInStartFolder: []
  isStartFolderInRequests: false
toolsLostInRestart: []
resumedAfterRestart:
  - first: *a13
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
            result: "Error: Cannot read properties of undefined (reading 'kind')"
            isError: true
      requests:
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a1
          messages: &a25
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… e938ec35
            - role: user
              text: Time sampled while preparing turn 1, ste… 5c30952b
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'kind')"
              answersCall: call_4_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: ""
              callIds:
                - call_8_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'kind')"
              answersCall: call_8_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a1
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… e938ec35
            - role: user
              text: Time sampled while preparing turn 1, ste… 5c30952b
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'kind')"
              answersCall: call_4_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: ""
              callIds:
                - call_8_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'kind')"
              answersCall: call_8_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_13_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'kind')"
              answersCall: call_13_0
      prompts: *a10
      listeners: *a12
      registered:
        - name: once
          place:
            file: cases/reload-failed/module-state/faulty.js
            line: 7
        - name: letters
          place:
            file: cases/turn-failed/braces/faulty.js
            line: 6
    appended: []
    listeners: *a12
  - first: *a14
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
            result: ""
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … e4762e50
          tools:
            - name: run_code
              schemaType: object
          messages: &a27
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… e938ec35
            - role: user
              text: Time sampled while preparing turn 1, ste… 98eb422f
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: (no output)
              answersCall: call_4_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … e4762e50
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… e938ec35
            - role: user
              text: Time sampled while preparing turn 1, ste… 98eb422f
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: (no output)
              answersCall: call_4_0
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
              text: (no output)
              answersCall: call_9_0
      prompts: *a15
      listeners: *a16
      registered:
        - name: once
          place:
            file: cases/reload-failed/module-state/faulty.js
            line: 7
        - name: letters
          place:
            file: cases/turn-failed/braces/faulty.js
            line: 6
    appended: []
    listeners: *a16
  - first: *a17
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
            - name: once
              schemaType: object
            - name: read_image
              schemaType: object
            - name: working_directory
              schemaType: object
          messages: &a28
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… a3001edd
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
      prompts: *a18
      listeners: *a7
      registered:
        - name: once
          place:
            file: cases/reload-failed/module-state/faulty.js
            line: 7
        - name: letters
          place:
            file: cases/turn-failed/braces/faulty.js
            line: 6
    appended: []
    listeners: *a7
  - first: *a19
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
            result: "Error: Cannot read properties of undefined (reading 'here')"
            isError: true
      requests:
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a4
          messages: &a29
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… e938ec35
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: Time sampled while preparing turn 1, ste… 33cb2f47
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'here')"
              answersCall: call_5_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a4
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… e938ec35
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: Time sampled while preparing turn 1, ste… 33cb2f47
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'here')"
              answersCall: call_5_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_10_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'here')"
              answersCall: call_10_0
      prompts: *a20
      listeners: *a21
      registered:
        - name: once
          place:
            file: cases/reload-failed/module-state/faulty.js
            line: 7
        - name: letters
          place:
            file: cases/turn-failed/braces/faulty.js
            line: 6
    appended: []
    listeners: *a21
promptComparisons:
  sets:
    - between: steps
      turns:
        - *a13
    - between: steps
      turns:
        - *a14
    - between: steps
      turns:
        - *a17
    - between: steps
      turns:
        - *a19
    - between: turns
      turns:
        - *a13
        - *a22
    - between: sessions
      turns:
        - *a13
        - *a23
    - between: restarts
      turns:
        - *a23
        - *a24
  timesOfDay:
    - 10:53
    - 10:53
    - 10:52
    - 10:52
savedSettings: []
resumedAfterRemoval:
  - first: *a13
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
          tools: &a26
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
          messages: *a25
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a26
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… e938ec35
            - role: user
              text: Time sampled while preparing turn 1, ste… 5c30952b
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'kind')"
              answersCall: call_4_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: ""
              callIds:
                - call_8_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'kind')"
              answersCall: call_8_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_13_0
            - role: tool
              text: README.md
              answersCall: call_13_0
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a14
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
          messages: *a27
        - system: You are an AI agent powered by DeepSeek … 3a9280a6
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… e938ec35
            - role: user
              text: Time sampled while preparing turn 1, ste… 98eb422f
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: (no output)
              answersCall: call_4_0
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
              text: "1"
              answersCall: call_9_0
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a17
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
          messages: *a28
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a19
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
          tools: &a30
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
          messages: *a29
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a30
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… e938ec35
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: Time sampled while preparing turn 1, ste… 33cb2f47
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "Error: Cannot read properties of undefined (reading 'here')"
              answersCall: call_5_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_10_0
            - role: tool
              text: README.md
              answersCall: call_10_0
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
