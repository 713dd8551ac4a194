steps:
  - title: Install
    detail: dsh plugin add works
  - title: Patch rows
    failure:
      code: UNMATCHED_ROW
      message: 'A patch in dsh-sample does nothing: there is no row "tool-wbe".'
      nextStep: The nearest ids are tool-web, tool-bash, tool-pwsh. A new row goes under "insert:".
      isMachinesFault: false
boots:
  - occasion: start
    inactive:
      - kind: part
        description: 'a nested inject or plugin of row "sample" (dsh-sample) waits for a service that never comes: nonesuch'
        isLoading: false
    unknownKeys:
      - rowId: sample
        key: retrys
        known:
          - retries
  - occasion: restart
    inactive:
      - kind: part
        description: 'a nested inject or plugin of row "sample" (dsh-sample) waits for a service that never comes: nonesuch'
        isLoading: false
    unknownKeys:
      - rowId: sample
        key: retrys
        known:
          - retries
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
  - &a8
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
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 5cbc7859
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
          - name: run
            schemaType: object
          - name: say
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
            text: Time sampled while preparing turn 1, ste… 64b4efd7
      - system: You are an AI agent powered by DeepSeek … 7c424a41
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 64b4efd7
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
    prompts:
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:20
          now: 2027-01-10T02:20:09.889Z
          who: session-c23fbf9d-dcab-4e94-86aa-6956ebf18c03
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
        tools: &a2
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
          run: '{"name":"run","description":"Run as proc… 4353170a'
          say: '{"name":"say","description":"The say tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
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
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:20
          now: 2027-01-10T02:20:10.794Z
          who: session-c23fbf9d-dcab-4e94-86aa-6956ebf18c03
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
        tools: *a2
    listeners: &a3
      - name: settings/updated
        place:
          file: cases/event-missing/gone-event/faulty.js
          line: 3
        hasRun: false
      - name: session/event
        place:
          file: cases/leftover/root-listener/faulty.js
          line: 3
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/resume-failed/own-event/faulty.js
          line: 2
        hasRun: true
        hasChanged: false
    registered: &a4
      - name: say
        place:
          file: cases/call-failed/other-result/faulty.js
          line: 4
      - name: minute
        place:
          file: cases/prompt-unsteady/minute/faulty.js
          line: 3
      - name: run
        place:
          file: cases/prompt-unsteady/process-id/faulty.js
          line: 5
      - name: who
        place:
          file: cases/prompt-unsteady/session-id/faulty.js
          line: 3
      - name: now
        place:
          file: cases/prompt-unsteady/time/faulty.js
          line: 3
  - &a9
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
          result: "1"
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 371a641a
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… feb727c5
      - system: You are an AI agent powered by DeepSeek … e5808077
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… feb727c5
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: "1"
            answersCall: call_4_0
    prompts:
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:20
          now: 2027-01-10T02:20:11.117Z
          who: session-b3eb2fd3-2116-4270-9156-d31d5698b6fe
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

            `run_code`… d28f7047
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools:
          run_code: '{"name":"run_code","description":"Execut… 1a2617a2'
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:20
          now: 2027-01-10T02:20:11.568Z
          who: session-b3eb2fd3-2116-4270-9156-d31d5698b6fe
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

            `run_code`… d28f7047
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools:
          run_code: '{"name":"run_code","description":"Execut… 1a2617a2'
    listeners: *a3
    registered: *a4
  - &a10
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
          - name: read_image
            schemaType: object
          - name: run
            schemaType: object
          - name: say
            schemaType: object
          - name: working_directory
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… a3001edd
    prompts:
      - sections:
          deployment:persona-prefix: You are a helpful software engineer assistant.
        tools:
          bash: '{"name":"bash","description":"Run comman… 8fed11c4'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          run: '{"name":"run","description":"Run as proc… 4353170a'
          say: '{"name":"say","description":"The say tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          working_directory: '{"name":"working_directory","description… 314de0ed'
    listeners: *a3
    registered: *a4
  - &a11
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
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 088337c9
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
          - name: run
            schemaType: object
          - name: say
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
            text: Time sampled while preparing turn 1, ste… feb727c5
      - system: You are an AI agent powered by DeepSeek … 70656488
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
            text: Time sampled while preparing turn 1, ste… feb727c5
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
    prompts:
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:20
          now: 2027-01-10T02:20:11.972Z
          who: session-28f94f33-9f70-4ecf-a980-2a02a3323cd6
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
        tools: &a6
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
          run: '{"name":"run","description":"Run as proc… 4353170a'
          say: '{"name":"say","description":"The say tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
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
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:20
          now: 2027-01-10T02:20:12.408Z
          who: session-28f94f33-9f70-4ecf-a980-2a02a3323cd6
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
        tools: *a6
    listeners: *a3
    registered: *a4
  - &a12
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
      - system: You are an AI agent powered by DeepSeek … b9979dda
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 64b4efd7
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this folder?
      - system: You are an AI agent powered by DeepSeek … eea36495
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 64b4efd7
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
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
            text: README.md
            answersCall: call_8_0
    prompts:
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:17
          now: 2027-01-10T02:17:12.650Z
          who: session-c23fbf9d-dcab-4e94-86aa-6956ebf18c03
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
        tools: *a2
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:17
          now: 2027-01-10T02:17:12.861Z
          who: session-c23fbf9d-dcab-4e94-86aa-6956ebf18c03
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
        tools: *a2
    listeners: *a3
    registered: *a4
  - &a13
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
      - system: You are an AI agent powered by DeepSeek … 6a590860
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 1865e9b3
      - system: You are an AI agent powered by DeepSeek … 4e4258e8
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 1865e9b3
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
    prompts:
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:17
          now: 2027-01-10T02:17:13.025Z
          who: session-392babde-0cce-423a-a9d6-25dd22c3b221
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
        tools: *a2
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:17
          now: 2027-01-10T02:17:13.179Z
          who: session-392babde-0cce-423a-a9d6-25dd22c3b221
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
        tools: *a2
    listeners: *a3
    registered: *a4
  - &a14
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
      - system: You are an AI agent powered by DeepSeek … f441a223
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 32f83fa8
      - system: You are an AI agent powered by DeepSeek … e29a5a0f
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 32f83fa8
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
    prompts:
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:17
          now: 2027-01-10T02:17:13.331Z
          who: session-b21d7316-c059-4b26-9df2-4b09ed95fe28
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
        tools: *a2
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:17
          now: 2027-01-10T02:17:13.506Z
          who: session-b21d7316-c059-4b26-9df2-4b09ed95fe28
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
        tools: *a2
    listeners: *a3
    registered: *a4
  - &a15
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
      - system: You are an AI agent powered by DeepSeek … 6806292d
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 27b93ccb
      - system: You are an AI agent powered by DeepSeek … bf03acef
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 27b93ccb
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
    prompts:
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:20
          now: 2027-01-10T02:20:30.527Z
          who: session-ee75408c-c0bd-43e9-834b-a16a9b76c000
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
        tools: &a7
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
          run: '{"name":"run","description":"Run as proc… 86fc8d2a'
          say: '{"name":"say","description":"The say tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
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
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          minute: 2027-01-10T02:20
          now: 2027-01-10T02:20:31.954Z
          who: session-ee75408c-c0bd-43e9-834b-a16a9b76c000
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
        tools: *a7
    listeners: *a3
    registered: *a4
brokenPresets: []
promptSizes:
  - preset: default
    tokens: 7967
    window: 32768
calls:
  - title: call say
    call:
      tool: say
      expect:
        contains: other
    timeoutSeconds: 60
    result:
      isError: false
      text: <a & b>
      shown: <a & b>
pages: []
loggedErrors:
  - text: "[sample] unseen (cases/swallowed-error/nested-throw/faulty.js:4)"
    place:
      file: cases/swallowed-error/nested-throw/faulty.js
      line: 4
    occasion: start
  - text: "[sample] unseen (cases/swallowed-error/nested-throw/faulty.js:4)"
    place:
      file: cases/swallowed-error/nested-throw/faulty.js
      line: 4
    occasion: restart
  - text: "[sample] unseen (cases/swallowed-error/nested-throw/faulty.js:4)"
    place:
      file: cases/swallowed-error/nested-throw/faulty.js
      line: 4
    occasion: restart
unload:
  hasEnded: true
  timeoutMs: 5000
leftovers:
  - what: port 42347
    kind: lasting
  - what: the process "sleep"
    kind: lasting
  - what: a file watcher
    kind: lasting
    place:
      file: cases/leftover/changes-loop/faulty.js
      line: 6
  - what: its own globalThis.fetch
    kind: lasting
    place:
      file: cases/leftover/fetch/faulty.js
      line: 4
  - what: a listener for "SIGUSR2" on the process
    kind: lasting
    place:
      file: cases/leftover/process-listener/faulty.js
      line: 3
  - what: a listener for session/event
    kind: lasting
    place:
      file: cases/leftover/root-listener/faulty.js
      line: 3
  - what: a worker thread
    kind: lasting
    place:
      file: cases/leftover/thread/faulty.js
      line: 5
  - what: a file watcher
    kind: lasting
    place:
      file: cases/leftover/watcher/faulty.js
      line: 5
  - what: the route /weather
    kind: lasting
    place:
      file: cases/leftover/route/faulty.js
      line: 6
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/interval/faulty.js
      line: 3
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/ticks/faulty.js
      line: 6
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/repeating-timeout/faulty.js
      line: 3
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/sleeping-loop/faulty.js
      line: 6
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/poll/faulty.js
      line: 7
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/repeating-timeout/faulty.js
      line: 3
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/sleeping-loop/faulty.js
      line: 6
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/poll/faulty.js
      line: 7
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/repeating-timeout/faulty.js
      line: 3
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/sleeping-loop/faulty.js
      line: 6
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/poll/faulty.js
      line: 7
  - what: port 33067
    kind: lasting
  - what: the process "sleep"
    kind: lasting
  - what: a file watcher
    kind: lasting
    place:
      file: cases/leftover/changes-loop/faulty.js
      line: 6
  - what: its own globalThis.fetch
    kind: lasting
    place:
      file: cases/leftover/fetch/faulty.js
      line: 4
  - what: a listener for "SIGUSR2" on the process
    kind: lasting
    place:
      file: cases/leftover/process-listener/faulty.js
      line: 3
  - what: a listener for session/event
    kind: lasting
    place:
      file: cases/leftover/root-listener/faulty.js
      line: 3
  - what: a worker thread
    kind: lasting
    place:
      file: cases/leftover/thread/faulty.js
      line: 5
  - what: a file watcher
    kind: lasting
    place:
      file: cases/leftover/watcher/faulty.js
      line: 5
  - what: the route /weather
    kind: lasting
    place:
      file: cases/leftover/route/faulty.js
      line: 6
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/interval/faulty.js
      line: 3
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/ticks/faulty.js
      line: 6
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/repeating-timeout/faulty.js
      line: 3
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/sleeping-loop/faulty.js
      line: 6
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/poll/faulty.js
      line: 7
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/repeating-timeout/faulty.js
      line: 3
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/sleeping-loop/faulty.js
      line: 6
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/poll/faulty.js
      line: 7
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/repeating-timeout/faulty.js
      line: 3
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/sleeping-loop/faulty.js
      line: 6
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/poll/faulty.js
      line: 7
reload:
  hasEnded: true
  errors:
    - text: '[sample] webserver: duplicate exact route "/weather" (cases/leftover/route/faulty.js:6)'
      place:
        file: cases/leftover/route/faulty.js
        line: 6
  lostTools: []
files:
  packageName: dsh-sample
  changed:
    - name: user/.agents/skills/left/NOTES.txt
      place:
        file: cases/files-left/copied-skill/faulty.js
        line: 8
    - name: user/.dsh/.credentials.yaml
    - name: user/.dsh/storages/session_projcache/sessions/session-28f94f33-9f70-4ecf-a980-2a02a3323cd6.json
    - name: user/.dsh/storages/session_projcache/sessions/session-392babde-0cce-423a-a9d6-25dd22c3b221.json
    - name: user/.dsh/storages/session_projcache/sessions/session-ac1fd62d-aecf-4d8c-9cb9-287d38877cc3.json
    - name: user/.dsh/storages/session_projcache/sessions/session-b21d7316-c059-4b26-9df2-4b09ed95fe28.json
    - name: user/.dsh/storages/session_projcache/sessions/session-b3eb2fd3-2116-4270-9156-d31d5698b6fe.json
    - name: user/.dsh/storages/session_projcache/sessions/session-c23fbf9d-dcab-4e94-86aa-6956ebf18c03.json
    - name: user/.dsh/storages/workspace.json
    - name: elsewhere/undefined/state.json
      place:
        file: cases/wrong-folder/home-variable/faulty.js
        line: 7
    - name: user/.dsh/storages/session_projcache/sessions/session-ee75408c-c0bd-43e9-834b-a16a9b76c000.json
  readInStartFolder:
    - name: .
      place:
        file: cases/leftover/poll/faulty.js
        line: 5
  isStartFolderInRequests: false
toolsLostInRestart: []
resumedAfterRestart:
  - first: *a8
    openError: session "…" contains event type "tally/step" (seq 6) unknown to this harness and not marked ignorable; refusing to interpret the log — it was likely written by a newer harness
    appended:
      - name: tally/step
        place:
          file: cases/resume-failed/own-event/faulty.js
          line: 4
    listeners:
      - name: settings/updated
        place:
          file: cases/event-missing/gone-event/faulty.js
          line: 3
        hasRun: false
      - name: session/event
        place:
          file: cases/leftover/root-listener/faulty.js
          line: 3
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/resume-failed/own-event/faulty.js
          line: 2
        hasRun: true
promptComparisons:
  sets:
    - between: steps
      turns:
        - *a8
    - between: steps
      turns:
        - *a9
    - between: steps
      turns:
        - *a10
    - between: steps
      turns:
        - *a11
    - between: turns
      turns:
        - *a8
        - *a12
    - between: sessions
      turns:
        - *a8
        - *a13
    - between: restarts
      turns:
        - *a14
        - *a15
  timesOfDay:
    - 2:39
    - 2:39
    - 2:38
    - 2:38
savedSettings: []
resumedAfterRemoval:
  - first: *a8
    openError: session "…" contains event type "tally/step" (seq 6) unknown to this harness and not marked ignorable; refusing to interpret the log — it was likely written by a newer harness
    appended:
      - name: tally/step
        place:
          file: cases/resume-failed/own-event/faulty.js
          line: 4
    listeners: []
profiles:
  - profile: headless
    hostVersion: 0.2.1-rc.2
    outcome: answered
  - profile: sdk
    hostVersion: 0.2.1-rc.2
    outcome: answered
