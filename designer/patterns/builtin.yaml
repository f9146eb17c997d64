# Each pattern is a design, with {en, zh} wherever people read a text.
# Its name is a key of _LISTED in stock.py.
# Its one step with no arrows is the loose end, from which the design goes on.

- name: clarify
  variables:
    topic:
      label: {en: Topic, zh: 事项}
      options: {en: [new request, earlier request], zh: [新的申请, 之前的申请]}
      synonyms:
        en: {new request: [new], earlier request: [earlier, existing, old]}
        zh: {新的申请: [新的, 新申请], 之前的申请: [之前, 以前]}
  flow:
    states:
      offer_options:
        label: {en: Offer options, zh: 给出选项}
        kind: ask
        say: {en: "Is this about a new request, or an earlier request?", zh: 您要办的是新的申请，还是之前的申请？}
        collect: [topic]
        always_ask: true
        next:
          - {event: filled, to: understood}
          - event: [no_match, no_input, invalid, ambiguous, gave_up]
            label: {en: Unclear, zh: 不清楚}
            to: ask_narrower
      ask_narrower:
        label: {en: Ask a narrower question, zh: 缩小范围再问}
        kind: ask
        say: {en: "Have you been in touch with us about this before?", zh: 这件事您以前联系过我们吗？}
        next:
          - {event: affirm, set: {topic: {en: earlier request, zh: 之前的申请}}, to: understood}
          - {event: deny, set: {topic: {en: new request, zh: 新的申请}}, to: understood}
          - event: [no_match, no_input, gave_up]
            label: {en: Still unclear, zh: 仍不清楚}
            to: offer_help
      offer_help:
        label: {en: Offer a person, zh: 提出转人工}
        kind: ask
        say:
          en: I have not understood what you need. Shall I bring in a colleague?
          zh: 我还没有弄清您的需要。要为您转接人工客服吗？
        next:
          - {event: deny, to: left_unclear}
          - {event: [affirm, no_match, no_input, gave_up], label: {en: "Yes, or unclear", zh: 同意或不清楚}, to: colleague}
      understood:
        label: {en: Understood, zh: 已弄清}
        say: {en: "Thank you. I will help with your {topic}.", zh: "好的，我来处理您{topic}。"}
      colleague:
        label: {en: A colleague takes over, zh: 人工接手}
        kind: end
        outcome: handoff
        say:
          en: I could not work out what you need, so a colleague will answer here within two minutes. Please stay in the chat.
          zh: 我没能弄清您的需要，人工客服会在两分钟内回复，请不要离开。
        handoff: {to: {en: Support team, zh: 客服团队}}
      left_unclear:
        label: {en: Leave it for now, zh: 暂不办理}
        kind: end
        outcome: abandoned
        say: {en: "All right. Write again whenever you like.", zh: 好的，您随时可以再来。}
  layout:
    flow:
      offer_options: [0, 0]
      ask_narrower: [230, 130]
      offer_help: [330, 270]
      understood: [0, 270]
      colleague: [450, 410]
      left_unclear: [200, 410]

- name: confirm
  capabilities:
    submit_request:
      label: {en: Submit the request, zh: 提交申请}
      layer: action
      outcomes:
        done: {label: {en: Done, zh: 已提交}, weight: 19, seconds: 1}
        down: {label: {en: System down, zh: 系统故障}, kind: error, seconds: 5}
  flow:
    states:
      confirm:
        label: {en: Ask to confirm, zh: 请用户确认}
        kind: ask
        say: {en: "Shall I go ahead? This cannot be undone.", zh: 确认要办理吗？办理后不能撤销。}
        reprompt: {en: ["Please say yes to go ahead, or no to stop."], zh: [请回答“是”继续办理，或回答“不”取消。]}
        next:
          - {event: affirm, to: act}
          - {event: [deny, gave_up], label: {en: "No, or no clear yes", zh: 不同意或未确认}, to: not_done}
      act:
        label: {en: Do it, zh: 执行}
        kind: call
        use: [submit_request]
        next: [{event: ok, to: acted}, {event: error, to: act_failed}]
      acted:
        label: {en: Say it is done, zh: 告知已办好}
        say: {en: That is done., zh: 已经办好了。}
      not_done:
        label: {en: Change nothing, zh: 不做改动}
        kind: end
        outcome: abandoned
        say: {en: "All right, I have changed nothing.", zh: 好的，我没有做任何改动。}
      act_failed:
        label: {en: A colleague finishes it, zh: 人工补办}
        kind: end
        outcome: handoff
        say:
          en: Our system is down, so this has not gone through. Please keep this chat open; a colleague will finish it within an hour.
          zh: 系统故障，这次没有办成。请保留此对话，人工客服会在一小时内为您办好。
        handoff: {to: {en: Support team, zh: 客服团队}}
  layout:
    flow: {confirm: [0, 0], act: [0, 150], not_done: [290, 150], acted: [0, 300], act_failed: [290, 300]}

- name: retry
  capabilities:
    fetch_record:
      label: {en: Fetch the record, zh: 查询记录}
      layer: perception
      outcomes:
        found: {label: {en: Found, zh: 查到了}, weight: 8, seconds: 1}
        nothing: {label: {en: No such record, zh: 没有记录}, kind: empty, seconds: 1}
        timed_out: {label: {en: Timed out, zh: 查询超时}, kind: error, seconds: 5}
      retry: {outcomes: [timed_out], waits: [1, 2]}
      fallback: read_backup
    read_backup:
      label: {en: Read the backup, zh: 读取备份}
      layer: perception
      outcomes:
        older_copy: {label: {en: An older copy, zh: 较早的副本}, kind: partial, weight: 9, seconds: 1}
        backup_down: {label: {en: Backup down, zh: 备份故障}, kind: error, seconds: 2}
  flow:
    states:
      look_up:
        label: {en: Look it up, zh: 查询}
        kind: call
        use: [fetch_record]
        next:
          - {event: ok, to: looked_up}
          - {event: partial, label: {en: From the backup, zh: 来自备份}, to: from_backup}
          - {event: empty, to: nothing_found}
          - {event: error, to: both_down}
      from_backup:
        label: {en: Mention the backup, zh: 说明使用备份}
        say:
          en: Our main system is slow, so I am using last night's copy.
          zh: 主系统响应缓慢，我先使用昨晚的备份。
        next: [{to: looked_up}]
      looked_up:
        label: {en: Record found, zh: 已查到}
        say: {en: I have found it., zh: 已经查到了。}
      nothing_found:
        label: {en: No record, zh: 没有记录}
        kind: end
        outcome: failure
        say:
          en: I found no record with those details. Please check them and write again, and I will look straight away.
          zh: 按这些信息没有查到记录。请核对后再发给我，我会马上再查。
      both_down:
        label: {en: Both are down, zh: 主备均故障}
        kind: end
        outcome: handoff
        say:
          en: Our records system and its backup are down. Please keep this chat open; a colleague will answer within an hour.
          zh: 记录系统和备份都出了故障。请保留此对话，人工客服会在一小时内答复。
        handoff: {to: {en: Support team, zh: 客服团队}}
  layout:
    flow: {look_up: [0, 0], from_backup: [-230, 170], looked_up: [0, 310], nothing_found: [170, 190], both_down: [370, 130]}

- name: escalate
  flow:
    states:
      call_specialist:
        label: {en: Call a specialist, zh: 呼叫专员}
        kind: wait
        say:
          en: I am bringing in a specialist. It takes up to two minutes.
          zh: 正在为您转接专员，最多需要两分钟。
        timeout: 120
        handoff: {to: {en: Specialist on duty, zh: 值班专员}}
        next:
          - {event: {en: specialist joins, zh: 专员接入}, to: specialist_takes_over}
          - {event: timeout, to: promise_call_back}
      specialist_takes_over:
        label: {en: The specialist takes over, zh: 专员接手}
        kind: end
        outcome: handoff
        say: {en: "The specialist is here, and has read our conversation.", zh: 专员已接入，并已看过我们的对话。}
        handoff: {to: {en: Specialist on duty, zh: 值班专员}}
      promise_call_back:
        label: {en: Promise a call back, zh: 约定回电}
        kind: end
        outcome: handoff
        say:
          en: I could not reach a specialist, because all are busy. Please keep your phone near; one will call you within two hours.
          zh: 专员都在忙，暂时无法接通。请保持电话畅通，我们会在两小时内回电。
        handoff: {to: {en: Call-back queue, zh: 回电队列}}
  layout:
    flow: {call_specialist: [0, 0], specialist_takes_over: [-130, 180], promise_call_back: [130, 180]}

- name: quit
  settings:
    resume:
      hours: 24
      remind_after: 2
      reminder: {en: "Your request is still open. Shall we finish it?", zh: 您的申请还没有办完，要继续吗？}
  flow:
    states:
      # Only a design with no boxes gets this one.
      opening:
        label: {en: "How can I help?", zh: 请问需要什么帮助？}
        kind: ask
        say: {en: "How can I help?", zh: 请问需要什么帮助？}
      keep_progress:
        label: {en: Keep the progress, zh: 保留进度}
        kind: end
        outcome: abandoned
        say:
          en: No problem. I will keep what we have for 24 hours, so you can pick up where we stopped.
          zh: 没问题。进度会保留 24 小时，您回来后可以接着办。
    anywhere: [{event: quit, to: keep_progress}]
  layout:
    flow: {opening: [0, 0], keep_progress: [-260, 150]}

- name: approval
  flow:
    states:
      await_approval:
        label: {en: Wait for approval, zh: 等待审批}
        kind: wait
        say:
          en: A manager has to approve this. You will hear within an hour.
          zh: 这需要主管审批，一小时内会有结果。
        timeout: 3600
        handoff: {to: {en: Duty manager, zh: 值班主管}}
        next:
          - {event: {en: approved, zh: 批准}, to: was_approved}
          - {event: {en: refused, zh: 驳回}, to: was_refused}
          - {event: timeout, to: no_decision}
      was_approved:
        label: {en: Say it is approved, zh: 告知已批准}
        say: {en: The manager has approved it., zh: 主管已经批准。}
      was_refused:
        label: {en: Explain the refusal, zh: 说明驳回}
        kind: end
        outcome: failure
        say:
          en: The manager has refused this, because it is outside our policy. You can reply with more details, and we will look again within a day.
          zh: 因为不符合规定，主管没有批准。您可以补充材料，我们会在一天内复核。
      no_decision:
        label: {en: Pass it higher, zh: 转交上级}
        kind: end
        outcome: handoff
        say:
          en: I could not reach the manager, so I have passed this to the team lead. Please check back tomorrow; you will have a decision by then.
          zh: 主管还没有答复，我已转交上级。请明天再来查看，届时会有结果。
        handoff: {to: {en: Team lead, zh: 上级主管}}
  layout:
    flow: {await_approval: [0, 0], was_approved: [0, 210], was_refused: [-240, 190], no_decision: [240, 190]}

- name: redo
  rules: {most_drafts: 3}
  capabilities:
    draft_answer:
      label: {en: Draft the answer, zh: 起草答复}
      layer: reasoning
      outcomes:
        drafted: {label: {en: Drafted, zh: 已起草}, weight: 19, seconds: 2}
        no_draft: {label: {en: No draft, zh: 起草失败}, kind: error, seconds: 5}
    check_answer:
      label: {en: Check the answer, zh: 检查答复}
      layer: metacognition
      outcomes:
        good: {label: {en: Good enough, zh: 合格}, weight: 3, seconds: 1}
        flawed: {label: {en: Flawed, zh: 不合格}, kind: partial, seconds: 1}
  flow:
    states:
      write_draft:
        label: {en: Write a draft, zh: 起草}
        kind: call
        use: [draft_answer]
        next: [{event: ok, to: check_draft}, {event: error, to: person_answers}]
      check_draft:
        label: {en: Check the draft, zh: 检查草稿}
        kind: call
        use: [check_answer]
        next:
          - {event: good, to: give_answer}
          - event: flawed
            when: visits('write_draft') < rules.most_drafts
            label: {en: "Flawed: redo", zh: 不合格，重写}
            to: write_draft
          - {event: [flawed, error], label: {en: Still not right, zh: 仍不合格}, to: person_answers}
      give_answer:
        label: {en: Give the answer, zh: 给出答复}
        say: {en: Here is the answer., zh: 答复如下。}
      person_answers:
        label: {en: A person answers, zh: 人工答复}
        kind: end
        outcome: handoff
        say:
          en: I could not write an answer that passes our checks. Please keep this chat open; a colleague will reply within an hour.
          zh: 我暂时无法给出通过检查的答复。请保留此对话，人工客服会在一小时内回复。
        handoff: {to: {en: Support team, zh: 客服团队}}
  layout:
    flow: {write_draft: [0, 0], check_draft: [0, 190], give_answer: [0, 340], person_answers: [360, 190]}

- name: conflict
  variables:
    both_wanted: {label: {en: Both were asked for, zh: 两项都要}, initial: true}
    kept_demand: {label: {en: Demand that wins, zh: 保留的要求}}
  flow:
    states:
      find_conflict:
        label: {en: "Do two demands conflict?", zh: 要求是否冲突}
        next: [{when: both_wanted, label: {en: They conflict, zh: 有冲突}, to: which_demand}, {to: conflict_settled}]
      which_demand:
        label: {en: Ask which matters more, zh: 询问以哪个为准}
        kind: ask
        say:
          en: I cannot do both. Which matters more to you, keeping the first demand or the second demand?
          zh: 这两项要求无法同时满足。您想保留第一项，还是第二项？
        next:
          - {label: {en: the first demand, zh: 第一项}, set: {kept_demand: {en: the first, zh: 第一项}, both_wanted: false}, to: conflict_settled}
          - {label: {en: the second demand, zh: 第二项}, set: {kept_demand: {en: the second, zh: 第二项}, both_wanted: false}, to: conflict_settled}
      conflict_settled:
        label: {en: Go on, zh: 继续办理}
        say: {en: "All right, I will go by {kept_demand or 'what you asked'}.", zh: "好的，按{kept_demand or '您的要求'}办理。"}
  layout:
    flow: {find_conflict: [0, 0], which_demand: [240, 140], conflict_settled: [0, 290]}
