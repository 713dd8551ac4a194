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
  - occasion: saved settings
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
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: &a1
          - name: ask_user_question
            schemaType: object
          - name: bash
            schemaType: object
          - name: create_goal
            schemaType: object
          - name: draw
            schemaType: object
          - name: echo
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
          - name: late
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
          - name: say_hi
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
          - name: set_up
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
          - name: workflow
            schemaType: object
          - name: working_directory
            schemaType: object
          - name: write
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… fc5e0fc5
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 65cca0ca
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… fc5e0fc5
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 65cca0ca
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… ff05b5ce
    prompts: &a12
      - &a2
        sections: &a6
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          letters: Dear {{customer}}
          manual: A short manual.
          where: /temporary/machine/workspace
          year: "2027"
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
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          echo: '{"name":"echo","description":"The echo tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          edit: '{"name":"edit","description":"Edit an ex… 774b6ec1'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 3b9f5df3'
          get_goal: '{"name":"get_goal","description":"Read t… 628b5232'
          glob: '{"name":"glob","description":"Find files… 978b1b9a'
          grep: '{"name":"grep","description":"Search fil… e101053d'
          interrupt_agent: '{"name":"interrupt_agent","description":… 940b0ef6'
          job_kill: '{"name":"job_kill","description":"Reques… 733afeb8'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… a64fa948'
          late: '{"name":"late","description":"The late tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          list_agents: '{"name":"list_agents","description":"Lis… feec8afc'
          present: '{"name":"present","description":"Declare… d26ab1ff'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          run: '{"name":"run","description":"Run.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          say_hi: '{"name":"say_hi","description":"The say_… 7602074c'
          schedule_create: '{"name":"schedule_create","description":… ec0fee91'
          schedule_delete: '{"name":"schedule_delete","description":… 3c2b3e1e'
          schedule_list: '{"name":"schedule_list","description":"L… 1979dac2'
          schedule_update: '{"name":"schedule_update","description":… 6ca41853'
          send_message: '{"name":"send_message","description":"Se… f8162484'
          set_up: '{"name":"set_up","description":"The set_… 5d91c02f'
          skill: '{"name":"skill","description":"Load the … c0152bd2'
          subagent: '{"name":"subagent","description":"Delega… bc9f677b'
          subagent_fork: '{"name":"subagent_fork","description":"D… 9f909304'
          todo_write: '{"name":"todo_write","description":"Reco… e9f3fa1d'
          update_goal: '{"name":"update_goal","description":"Upd… a45cdfa7'
          web_fetch: '{"name":"web_fetch","description":"Fetch… 1bf086b3'
          workflow: '{"name":"workflow","description":"Run a … 491e317e'
          working_directory: '{"name":"working_directory","description… 314de0ed'
          write: '{"name":"write","description":"Create or… 47d8428c'
      - *a2
    listeners: &a8
      - name: agent/turn-stopping
        place:
          file: cases/boot-failed/rejection/healthy.js
          line: 2
        hasRun: true
      - name: tools/result
        place:
          file: cases/event-missing/gone-event/healthy.js
          line: 2
        hasRun: true
      - name: session/event
        place:
          file: cases/leftover/root-listener/healthy.js
          line: 2
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/resume-failed/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: session/created
        place:
          file: cases/session-failed/limit/healthy.js
          line: 3
        hasRun: true
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/healthy.js
          line: 2
        hasRun: true
        lapse: did not call next()
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/throws-after-tool/healthy.js
          line: 3
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/healthy.js
          line: 4
        hasRun: true
        hasChanged: false
      - name: agent/created
        place:
          file: cases/wrong-folder/home-variable/healthy.js
          line: 4
        hasRun: true
      - name: agent/created
        place:
          file: cases/wrong-folder/relative-path/healthy.js
          line: 4
        hasRun: true
    registered: &a4
      - name: draw
        place:
          file: cases/browser-error/tool-card/healthy.js
          line: 4
      - name: echo
        place:
          file: cases/call-failed/other-result/healthy.js
          line: 4
      - name: manual
        place:
          file: cases/prompt-too-long/long-section/healthy.js
          line: 2
      - name: year
        place:
          file: cases/prompt-unsteady/minute/healthy.js
          line: 2
      - name: run
        place:
          file: cases/prompt-unsteady/process-id/healthy.js
          line: 4
      - name: where
        place:
          file: cases/prompt-unsteady/session-id/healthy.js
          line: 2
      - name: now
        place:
          file: cases/prompt-unsteady/time/healthy.js
          line: 2
      - name: set_up
        place:
          file: cases/tools-lost/once-only/healthy.js
          line: 4
      - name: letter
        place:
          file: cases/turn-failed/braces/healthy.js
          line: 2
      - name: letters
        place:
          file: cases/turn-failed/braces/healthy.js
          line: 3
      - name: files
        place:
          file: cases/wrong-folder/program/healthy.js
          line: 5
      - name: say_hi
        place:
          file: cases/swallowed-error/second-start/healthy.js
          line: 11
      - name: late
        place:
          file: cases/reload-failed/module-state/healthy.js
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
          result: "1"
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 12e5a432
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 88a2811a
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 1ef571f9
      - system: You are an AI agent powered by DeepSeek … 12e5a432
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 88a2811a
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 1ef571f9
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: "1"
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… 556236d3
    prompts: &a15
      - &a3
        sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          letters: Dear {{customer}}
          manual: A short manual.
          where: /temporary/machine/workspace
          year: "2027"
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

            `run_code`… 2a05f0c8
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools:
          run_code: '{"name":"run_code","description":"Execut… 1a2617a2'
      - *a3
    listeners: &a16
      - name: agent/turn-stopping
        place:
          file: cases/boot-failed/rejection/healthy.js
          line: 2
        hasRun: true
      - name: tools/result
        place:
          file: cases/event-missing/gone-event/healthy.js
          line: 2
        hasRun: true
      - name: session/event
        place:
          file: cases/leftover/root-listener/healthy.js
          line: 2
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/resume-failed/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: session/created
        place:
          file: cases/session-failed/limit/healthy.js
          line: 3
        hasRun: true
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/throws-after-tool/healthy.js
          line: 3
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/healthy.js
          line: 4
        hasRun: true
        hasChanged: false
      - name: agent/created
        place:
          file: cases/wrong-folder/home-variable/healthy.js
          line: 4
        hasRun: true
      - name: agent/created
        place:
          file: cases/wrong-folder/relative-path/healthy.js
          line: 4
        hasRun: true
    registered: *a4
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
        tools: &a18
          - name: bash
            schemaType: object
          - name: draw
            schemaType: object
          - name: echo
            schemaType: object
          - name: late
            schemaType: object
          - name: read_image
            schemaType: object
          - name: run
            schemaType: object
          - name: say_hi
            schemaType: object
          - name: set_up
            schemaType: object
          - name: working_directory
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… a3001edd
          - role: user
            text: A note.
    prompts: &a19
      - sections:
          deployment:persona-prefix: You are a helpful software engineer assistant.
        tools:
          bash: '{"name":"bash","description":"Run comman… 8fed11c4'
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          echo: '{"name":"echo","description":"The echo tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          late: '{"name":"late","description":"The late tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          run: '{"name":"run","description":"Run.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          say_hi: '{"name":"say_hi","description":"The say_… 7602074c'
          set_up: '{"name":"set_up","description":"The set_… 5d91c02f'
          working_directory: '{"name":"working_directory","description… 314de0ed'
    listeners: &a9
      - name: agent/turn-stopping
        place:
          file: cases/boot-failed/rejection/healthy.js
          line: 2
        hasRun: true
      - name: tools/result
        place:
          file: cases/event-missing/gone-event/healthy.js
          line: 2
        hasRun: true
      - name: session/event
        place:
          file: cases/leftover/root-listener/healthy.js
          line: 2
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/resume-failed/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: session/created
        place:
          file: cases/session-failed/limit/healthy.js
          line: 3
        hasRun: true
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/healthy.js
          line: 2
        hasRun: true
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/healthy.js
          line: 2
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/throws-after-tool/healthy.js
          line: 3
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/healthy.js
          line: 4
        hasRun: true
        hasChanged: true
      - name: agent/created
        place:
          file: cases/wrong-folder/home-variable/healthy.js
          line: 4
        hasRun: true
      - name: agent/created
        place:
          file: cases/wrong-folder/relative-path/healthy.js
          line: 4
        hasRun: true
    registered: *a4
  - &a20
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
      - system: You are an AI agent powered by DeepSeek … 253c064c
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
          - name: draw
            schemaType: object
          - name: echo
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
          - name: late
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
          - name: say_hi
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
          - name: set_up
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
          - name: workflow
            schemaType: object
          - name: working_directory
            schemaType: object
          - name: write
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 0816cea7
          - role: user
            text: |-
              <system-reminder>
              A skill is a reusable … 10196947
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 73ae2f3a
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a5
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 0816cea7
          - role: user
            text: |-
              <system-reminder>
              A skill is a reusable … 10196947
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 73ae2f3a
          - role: assistant
            text: ""
            callIds:
              - call_6_0
          - role: tool
            text: README.md
            answersCall: call_6_0
          - role: user
            text: Current runtime context. This snapshot s… 39551d60
    prompts: &a21
      - &a7
        sections: *a6
        tools:
          ask_user_question: '{"name":"ask_user_question","description… c1cb6aa6'
          bash: '{"name":"bash","description":"Execute a … 2cd3aa46'
          cordis_inspect_list: '{"name":"cordis_inspect_list","descripti… 7838d369'
          cordis_inspect_query: '{"name":"cordis_inspect_query","descript… 142148ea'
          create_goal: '{"name":"create_goal","description":"Cre… c9bbba75'
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          echo: '{"name":"echo","description":"The echo tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          edit: '{"name":"edit","description":"Edit an ex… 774b6ec1'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 3b9f5df3'
          get_goal: '{"name":"get_goal","description":"Read t… 628b5232'
          glob: '{"name":"glob","description":"Find files… 978b1b9a'
          grep: '{"name":"grep","description":"Search fil… e101053d'
          interrupt_agent: '{"name":"interrupt_agent","description":… 940b0ef6'
          job_kill: '{"name":"job_kill","description":"Reques… 733afeb8'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… a64fa948'
          late: '{"name":"late","description":"The late tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          list_agents: '{"name":"list_agents","description":"Lis… feec8afc'
          plugin_manager: '{"name":"plugin_manager","description":"… cd9ba494'
          present: '{"name":"present","description":"Declare… d26ab1ff'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          run: '{"name":"run","description":"Run.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          say_hi: '{"name":"say_hi","description":"The say_… 7602074c'
          schedule_create: '{"name":"schedule_create","description":… ec0fee91'
          schedule_delete: '{"name":"schedule_delete","description":… 3c2b3e1e'
          schedule_list: '{"name":"schedule_list","description":"L… 1979dac2'
          schedule_update: '{"name":"schedule_update","description":… 6ca41853'
          send_message: '{"name":"send_message","description":"Se… f8162484'
          set_up: '{"name":"set_up","description":"The set_… 5d91c02f'
          skill: '{"name":"skill","description":"Load the … c0152bd2'
          subagent: '{"name":"subagent","description":"Delega… bc9f677b'
          subagent_fork: '{"name":"subagent_fork","description":"D… 9f909304'
          todo_write: '{"name":"todo_write","description":"Reco… e9f3fa1d'
          update_goal: '{"name":"update_goal","description":"Upd… a45cdfa7'
          web_fetch: '{"name":"web_fetch","description":"Fetch… 1bf086b3'
          workflow: '{"name":"workflow","description":"Run a … 491e317e'
          working_directory: '{"name":"working_directory","description… 314de0ed'
          write: '{"name":"write","description":"Create or… 47d8428c'
      - *a7
    listeners: *a8
    registered: *a4
  - &a22
    preset: finished
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 8c22aa3b
        tools: &a10
          - name: draw
            schemaType: object
          - name: echo
            schemaType: object
          - name: late
            schemaType: object
          - name: run
            schemaType: object
          - name: say_hi
            schemaType: object
          - name: set_up
            schemaType: object
          - name: working_directory
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 78e1deb5
          - role: user
            text: A note.
    prompts: &a11
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          letters: Dear {{customer}}
          manual: A short manual.
          where: /temporary/machine/workspace
          year: "2027"
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools:
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          echo: '{"name":"echo","description":"The echo tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          late: '{"name":"late","description":"The late tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          run: '{"name":"run","description":"Run.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          say_hi: '{"name":"say_hi","description":"The say_… 7602074c'
          set_up: '{"name":"set_up","description":"The set_… 5d91c02f'
          working_directory: '{"name":"working_directory","description… 314de0ed'
    listeners: *a9
    registered: *a4
  - &a23
    preset: mine
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 8c22aa3b
        tools: *a10
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… a70608da
          - role: user
            text: A note.
    prompts: *a11
    listeners: *a9
    registered: *a4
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
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… fc5e0fc5
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 65cca0ca
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… ff05b5ce
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 203dd1e2
          - role: user
            text: A note.
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… fc5e0fc5
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 65cca0ca
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… ff05b5ce
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 203dd1e2
          - role: user
            text: A note.
          - role: assistant
            text: ""
            callIds:
              - call_12_0
          - role: tool
            text: README.md
            answersCall: call_12_0
          - role: user
            text: Current runtime context. This snapshot s… ad80fa33
    prompts: *a12
    listeners: *a8
    registered: *a4
  - &a25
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
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 93baebcb
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 1f092e7e
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 93baebcb
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 1f092e7e
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… 66922774
    prompts: *a12
    listeners: *a8
    registered: *a4
  - &a26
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
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 09145257
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 83b9bdf1
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 09145257
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 83b9bdf1
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… d1ec6b87
    prompts: *a12
    listeners: *a8
    registered: *a4
  - &a27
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
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 4d7d5646
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 92430753
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 4d7d5646
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 92430753
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… bc11acac
    prompts: *a12
    listeners: *a8
    registered: *a4
brokenPresets: []
promptSizes:
  - preset: default
    tokens: 8041
    window: 32768
calls:
  - call:
      tool: echo
      args:
        text: c
      expect:
        equals: abc
        matches: ^a
    timeoutSeconds: 60
    result:
      isError: false
      text: abc
      shown: abc
  - call:
      tool: write
      args:
        file_path: asked.txt
        content: a
    timeoutSeconds: 60
    result:
      isError: false
      text: |-
        <path>/temporary/machine/workspace/asked.txt</path>
        <type>file</type>
        <content>
        Created file
        </content>
      shown: |-
        <path>/temporary/machine/workspace/asked.txt</path>
        <type>file</type>
        <content>
        Created file
        </content>
  - call:
      tool: read
      args:
        file_path: absent.txt
      expect:
        error: true
    timeoutSeconds: 60
    result:
      isError: true
      text: 'Error: cannot read "/temporary/machine/workspace/absent.txt": not found'
      shown: 'Error: cannot read "/temporary/machine/workspace/absent.txt": not found'
pages:
  - locale: en
    packageName: dsh-sample
    isServed: true
    isLoaded: true
    errorsOnOpen: []
    errorsOnSave: []
    ownRoutes:
      - /port
      - /town
      - /weather
      - /city
    refusedWrites: []
    blank: []
    openedSlots:
      - conversation.view
      - settings.section
      - tool.call.toolview
    unopenedSlots: []
  - locale: zh
    packageName: dsh-sample
    isServed: true
    isLoaded: true
    errorsOnOpen: []
    errorsOnSave: []
    ownRoutes:
      - /port
      - /town
      - /weather
      - /city
    refusedWrites: []
    blank: []
    openedSlots:
      - conversation.view
      - settings.section
      - tool.call.toolview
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
    - name: user/.config/other/notes.txt
      place:
        file: cases/files-left/copied-skill/healthy.js
        line: 8
    - name: user/.dsh/.credentials.yaml
    - name: user/.dsh/last-start
      place:
        file: cases/swallowed-error/second-start/healthy.js
        line: 10
    - name: user/.dsh/sample/notes.txt
      place:
        file: cases/files-left/copied-skill/healthy.js
        line: 8
    - name: user/.dsh/storages/session_projcache/sessions/session-2d5d271f-5d97-4531-a68a-aac9048b3fce.json
    - name: user/.dsh/storages/session_projcache/sessions/session-341c0252-63c7-4435-a47c-cc4a09996ba6.json
    - name: user/.dsh/storages/session_projcache/sessions/session-5a07a6ce-80bc-4970-b9ef-b5ebbd109b73.json
    - name: user/.dsh/storages/session_projcache/sessions/session-71ac2b2b-b000-4992-bf83-c194fc5bef83.json
    - name: user/.dsh/storages/session_projcache/sessions/session-9edb3b3d-395e-4c48-aa37-745ebd7b9a77.json
    - name: user/.dsh/storages/session_projcache/sessions/session-b7e36c4c-e7b5-4391-9072-c27b2f961370.json
    - name: user/.dsh/storages/session_projcache/sessions/session-df8d0881-78a3-4318-864a-98c4d9cf2dcf.json
    - name: user/.dsh/storages/session_projcache/sessions/session-e572865a-51f0-424d-92bc-bc24a47d1411.json
    - name: user/.dsh/storages/session_projcache/sessions/session-febbaf2b-95b0-48d6-9aec-30d0830365bb.json
    - name: user/.dsh/storages/workspace.json
    - name: workspace/.dsh-sample/state.json
      place:
        file: cases/wrong-folder/home-variable/healthy.js
        line: 7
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
            result: README.md
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … 253c064c
          tools: *a1
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… ac6763f5
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 65cca0ca
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: README.md
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 21de850d
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 728714f8
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: README.md
              answersCall: call_12_0
            - role: user
              text: Current runtime context. This snapshot s… 6fbe2dc1
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 83991f4c
            - role: user
              text: A note.
        - system: You are an AI agent powered by DeepSeek … 253c064c
          tools: *a1
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… ac6763f5
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 65cca0ca
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: README.md
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 21de850d
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 728714f8
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: README.md
              answersCall: call_12_0
            - role: user
              text: Current runtime context. This snapshot s… 6fbe2dc1
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 83991f4c
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_19_0
            - role: tool
              text: README.md
              answersCall: call_19_0
            - role: user
              text: Current runtime context. This snapshot s… 0423af06
      prompts: *a12
      listeners: *a8
      registered: *a4
    appended: []
    listeners: *a8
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
        - system: You are an AI agent powered by DeepSeek … 12e5a432
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 589f3ead
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 1ef571f9
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "1"
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 1cbdb2f5
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 7c382f3e
            - role: user
              text: A note.
        - system: You are an AI agent powered by DeepSeek … 12e5a432
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 589f3ead
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 1ef571f9
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "1"
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 1cbdb2f5
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 7c382f3e
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: "1"
              answersCall: call_12_0
            - role: user
              text: Current runtime context. This snapshot s… 63b1f5f3
      prompts: *a15
      listeners: *a16
      registered: *a4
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
          tools: *a18
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… a3001edd
            - role: user
              text: A note.
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: A note.
      prompts: *a19
      listeners: *a9
      registered: *a4
    appended: []
    listeners: *a9
  - first: *a20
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
        - system: You are an AI agent powered by DeepSeek … 253c064c
          tools: *a5
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… fa37383c
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 73ae2f3a
            - role: assistant
              text: ""
              callIds:
                - call_6_0
            - role: tool
              text: README.md
              answersCall: call_6_0
            - role: user
              text: Current runtime context. This snapshot s… 4393c3ab
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 1d7eeb42
            - role: user
              text: A note.
        - system: You are an AI agent powered by DeepSeek … 253c064c
          tools: *a5
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… fa37383c
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 73ae2f3a
            - role: assistant
              text: ""
              callIds:
                - call_6_0
            - role: tool
              text: README.md
              answersCall: call_6_0
            - role: user
              text: Current runtime context. This snapshot s… 4393c3ab
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 1d7eeb42
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_13_0
            - role: tool
              text: README.md
              answersCall: call_13_0
            - role: user
              text: Current runtime context. This snapshot s… 8ef14ca6
      prompts: *a21
      listeners: *a8
      registered: *a4
    appended: []
    listeners: *a8
  - first: *a22
    turn:
      preset: finished
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are an AI agent powered by DeepSeek … 8c22aa3b
          tools: *a10
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 8e1f0d7e
            - role: user
              text: A note.
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 7ba30d97
            - role: user
              text: A note.
      prompts: *a11
      listeners: *a9
      registered: *a4
    appended: []
    listeners: *a9
  - first: *a23
    turn:
      preset: mine
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are an AI agent powered by DeepSeek … 8c22aa3b
          tools: *a10
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 08f86562
            - role: user
              text: A note.
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… f75dfbe1
            - role: user
              text: A note.
      prompts: *a11
      listeners: *a9
      registered: *a4
    appended: []
    listeners: *a9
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
        - *a20
    - between: steps
      turns:
        - *a22
    - between: steps
      turns:
        - *a23
    - between: turns
      turns:
        - *a13
        - *a24
    - between: sessions
      turns:
        - *a13
        - *a25
    - between: restarts
      turns:
        - *a26
        - *a27
  timesOfDay:
    - 11:32
    - 11:32
    - 11:31
    - 11:31
    - 11:30
    - 11:30
savedSettings:
  - label: Port
    slot: settings.section
    isKept: true
  - label: Town
    slot: settings.section
    isKept: true
  - label: City
    slot: settings.section
    isKept: true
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
          tools: &a28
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
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… ac6763f5
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 65cca0ca
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: README.md
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 21de850d
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 728714f8
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: README.md
              answersCall: call_12_0
            - role: user
              text: Current runtime context. This snapshot s… 6fbe2dc1
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a28
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… ac6763f5
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 65cca0ca
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: README.md
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 21de850d
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 728714f8
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: README.md
              answersCall: call_12_0
            - role: user
              text: Current runtime context. This snapshot s… 6fbe2dc1
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_18_0
            - role: tool
              text: README.md
              answersCall: call_18_0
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
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 589f3ead
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 1ef571f9
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "1"
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 1cbdb2f5
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … 3a9280a6
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 589f3ead
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 1ef571f9
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "1"
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 1cbdb2f5
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_11_0
            - role: tool
              text: "1"
              answersCall: call_11_0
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
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… a3001edd
            - role: user
              text: A note.
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a20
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
          tools: &a29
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
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… fa37383c
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 73ae2f3a
            - role: assistant
              text: ""
              callIds:
                - call_6_0
            - role: tool
              text: README.md
              answersCall: call_6_0
            - role: user
              text: Current runtime context. This snapshot s… 4393c3ab
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a29
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… fa37383c
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 73ae2f3a
            - role: assistant
              text: ""
              callIds:
                - call_6_0
            - role: tool
              text: README.md
              answersCall: call_6_0
            - role: user
              text: Current runtime context. This snapshot s… 4393c3ab
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: README.md
              answersCall: call_12_0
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
