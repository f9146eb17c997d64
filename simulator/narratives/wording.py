"""The sentences that narratives are built from, in English and in Chinese."""

PHRASES: dict[str, tuple[str, str]] = {
    "quoted": ("“{text}”", "“{text}”"),
    "comma": (", ", "、"),
    "and": (" and ", "和"),
    "between_sentences": (" ", ""),
    "more": ("{count} more", "另外 {count} 个"),
    "aside": (" ({text})", "（{text}）"),
    "once": ("once", "1 次"),
    "twice": ("twice", "2 次"),
    "times": ("{count} times", "{count} 次"),
    "nothing": ("nothing", "空"),
    # What the user wanted
    "wanted": ("The user wanted {intent}{details}.", "用户想要{intent}{details}。"),
    "wanted_saying": (
        "The user said {message}, and wanted {intent}{details}.",
        "用户说{message}，想要{intent}{details}。",
    ),
    "opened_with": ("The user said {message}{details}.", "用户说{message}{details}。"),
    "began": ("The conversation began at {state}.", "对话从{state}开始。"),
    # Tools
    "tool_gave": ("{tool} gave {outcome} {times}{time}.", "{tool}返回{outcome}，共 {times}{time}。"),
    "backup_gave": (
        "Its backup {tool} gave {outcome} {times}{time}.",
        "备用的{tool}返回{outcome}，共 {times}{time}。",
    ),
    "tool_lacked": ("{tool} could not be called without {inputs}.", "缺少{inputs}，无法调用{tool}。"),
    "tool_refused": (
        "{tool} was not called, because its contract does not allow {input}{value}: {why}.",
        "没有调用{tool}，因为它的契约不接受{input}{value}：{why}。",
    ),
    "tool_omitted": (
        "{tool} answered without {output}, which its contract promises.",
        "{tool}的回答里缺少契约承诺的{output}。",
    ),
    "tool_overstepped": (
        "{tool} answered, but its contract does not allow {output}{value}: {why}.",
        "{tool}给出了回答，但它的契约不接受{output}{value}：{why}。",
    ),
    # Models
    "model_failed": (
        "The model failed here ({reason}), and the offline layer stood in.",
        "模型在这一步没能给出可用的回答，改由离线方式代替。",
    ),
    "model": (
        "The model failed, and its offline stand-in did not save the goal.",
        "模型出了故障，离线的替代没能保住目标。",
    ),
    "simulator": (
        "The stand-in customer broke down, so this does not count against the design.",
        "扮演用户的模型出了故障，这不算设计的问题。",
    ),
    "advise_model": (
        "Test the connection in the model panel, then rewind and try again.",
        "在模型面板里测试连接，然后回退再试一次。",
    ),
    # Asking
    "missed": (
        "At {state} the agent got no answer that it could use {times} in a row{heard}, and gave up.",
        "在{state}，智能体连续 {times}没有得到可用的回答{heard}，于是放弃追问。",
    ),
    "did_not_know": (
        "At {state} the user did not know the answer, so the agent gave up asking.",
        "在{state}，用户不知道答案，智能体只好放弃追问。",
    ),
    "gibberish": ("words that made no sense to it", "听不懂的话"),
    "silence": ("silence", "沉默"),
    "no_arrow_for_intent": (
        "It understood {intent}, but {state} has no arrow for that.",
        "它听懂了{intent}，但{state}没有对应的箭头。",
    ),
    "went_on": ("It went on to {state}.", "随后转到{state}。"),
    # Stuck
    "no_arrow": (
        "{state} has no arrow for {event}, so the agent went silent.",
        "{state}没有处理{event}的箭头，智能体从此没有回应。",
    ),
    "none_applied": (
        "None of the arrows from {state} applied{values}, so the agent went silent.",
        "从{state}出发的箭头没有一条适用{values}，智能体从此没有回应。",
    ),
    "timed_out": (
        "Nothing happened at {state} before time ran out.",
        "在{state}一直等到超时，也没有任何进展。",
    ),
    "no_start": ("The flow has no state to start at.", "流程没有可以开始的状态。"),
    "no_target": (
        "The way on from {state} leads to {target}, which does not exist.",
        "从{state}出发的路通向{target}，但这个状态不存在。",
    ),
    "no_plan": ("{state} found no plan that gives {wanted}.", "{state}找不到能得到{wanted}的计划。"),
    "no_event": (
        "{state} names no event to wait for and has no time limit, so the user waited for ever.",
        "{state}既没有要等的事件，也没有时限，用户只能一直等下去。",
    ),
    "advise_event": (
        "Give {state} an arrow for the event that revives it, and a time limit.",
        "给{state}加上唤醒事件的箭头，并设定时限。",
    ),
    "ran_out_of_patience": (
        "After {turns} turns the user lost patience, and left at {state}.",
        "经过 {turns} 轮对话，用户失去耐心，在{state}离开了。",
    ),
    "no_return": (
        "{state} goes back to where the user was, but no arrow had said where that is.",
        "{state}要回到之前的位置，但没有箭头记下该回到哪里。",
    ),
    "no_outcome": ("None of the outcomes of {tool} could happen.", "{tool}的各种结果都不可能发生。"),
    "bad_write": ("{variable} could not be set to {value}: {why}.", "{variable}无法设为{value}：{why}。"),
    "misfit_type": ("that is another kind of value", "类型不符"),
    "misfit_option": ("that is not one of its options", "不在可选项之内"),
    "misfit_pattern": ("that does not have its form", "格式不符"),
    "misfit_min": ("that is below its minimum", "低于下限"),
    "misfit_max": ("that is above its maximum", "超过上限"),
    "misfit_size": ("it has grown too large", "内容过大"),
    "misfit_length": ("that is too long", "超过长度上限"),
    "misfit_place": ("it has no such part", "其中没有这个位置"),
    "new_value": ("its new value", "新的值"),
    "fault": (
        "At {state} the agent stopped, because {subject} cannot be worked out: {detail}.",
        "智能体停在{state}，因为{subject}写得有误，算不出结果。",
    ),
    "unknown_name": (
        "At {state} the agent stopped, because it needs {subject}, which the design does not have.",
        "智能体停在{state}，因为这里要用到{subject}，而设计中没有它。",
    ),
    # Loops and ends
    "looped": (
        "The conversation went round {states} until it was stopped after {steps} steps.",
        "对话在{states}之间不停打转，{steps} 步之后被强制停止。",
    ),
    "never_moved": (
        "The conversation stayed at {state} for more than {steps} inputs.",
        "对话在{state}停留了 {steps} 次输入以上，始终没有前进。",
    ),
    "left_saying": (
        "At {state} the user said {message} and left.",
        "在{state}，用户说{message}，然后离开了。",
    ),
    "left": ("The user left at {state}.", "用户在{state}离开了。"),
    "took": ("From {source} it took the arrow {arrow}{values}.", "它从{source}走了{arrow}这条箭头{values}。"),
    "ended_failure": ("The conversation ended in failure at {state}.", "对话在{state}以失败告终。"),
    "ended": ("The conversation ended at {state}.", "对话在{state}结束。"),
    "ran_out": (
        "{state} has no arrows, so the conversation ended there.",
        "{state}没有任何箭头，对话就此结束。",
    ),
    "stands_at": ("The conversation has come to {state}.", "对话进行到了{state}。"),
    "violated": (
        "At {state} the constraint {constraint} was broken{values}.",
        "在{state}，约束{constraint}被打破{values}。",
    ),
    # A reply that was marked wrong
    "read_as": ("At {state} the agent took that as {intent}.", "在{state}，智能体把这句话理解为{intent}。"),
    "read_as_value": (
        "At {state} the agent took that as the answer for {variables}.",
        "在{state}，智能体把这句话当成了{variables}的答案。",
    ),
    "not_read": ("At {state} the agent did not know what that meant.", "在{state}，智能体没有听懂这句话。"),
    "slipped": (
        "The only way on takes any reply, so it went on to {state} as if all were well.",
        "唯一的去路接受任何回答，所以它若无其事地转到了{state}。",
    ),
    "wrong_reply": ("It answered {reply}, and that was wrong.", "它回答{reply}，这个回答不对。"),
    "wrong_step": ("It came to {state}, and that was wrong.", "它走到了{state}，这一步不对。"),
    # Goals
    "goal_unmet": ("{goals} was never met", "{goals}始终没有达成"),
    "goals_unmet": ("{goals} were never met", "{goals}始终没有达成"),
    "goal_failed": ("{goals} failed", "{goals}失败了"),
    "clauses": (", and ", "，"),
    "sank": ("{loss}, which sank {root}.", "{loss}，导致{root}落空。"),
    "lost": ("{loss}.", "{loss}。"),
    # Causes
    "cause": ("Cause: {text}", "原因：{text}"),
    "gap": ("A gap in the design.", "设计有缺口。"),
    "gap_by_tool": ("A gap in the design, exposed by a tool.", "设计有缺口，被工具的故障暴露了出来。"),
    "asked_in_vain": (
        "The design's question got no usable answer, though it had a way out.",
        "设计的提问没能得到可用的回答，好在留有出路。",
    ),
    "design_fault": ("A fault in the design.", "设计本身有错误。"),
    "design_leads_here": ("The design itself leads here.", "设计本身就会走到这个结果。"),
    "tool": (
        "A tool failed, and the design's answer still lost the goal.",
        "工具出了故障，设计的应对没能保住目标。",
    ),
    "user": ("The user left.", "用户离开了。"),
    # Fixes
    "fix": ("Fix: {text}", "修改建议：{text}"),
    "to_suggested": (" to {state}", "，通向{state}"),
    "add_arrow": ("Add an arrow for {event} from {state}{to}.", "从{state}加一条处理{event}的箭头{to}。"),
    "add_otherwise": (
        "Add an arrow from {state}{to} for when no other applies.",
        "从{state}加一条其他情况都走的箭头{to}。",
    ),
    "add_onward": ("Add an arrow from {state}{to}.", "从{state}加一条继续往下走的箭头{to}。"),
    "teach": (
        "Add an arrow for messages like {message} from {state}.",
        "从{state}加一条处理{message}这类话的箭头。",
    ),
    "retarget": (
        "If it should not lead to {target}, send the arrow from {source} somewhere else.",
        "如果不该走到{target}，就让来自{source}的这条箭头改去别处。",
    ),
    "anywhere": ("anywhere, which every box shares,", "任何位置（所有方框共用）"),
    "strengthen": (
        "Give {tool} more tries or a backup, or send the arrow from {source} somewhere other than {target}.",
        "给{tool}增加重试或备用方案，或者让来自{source}的这条箭头不再通向{target}。",
    ),
    "exit_loop": (
        "Add a way out of {state}{to}, taken on visit number {count}.",
        "给{state}加一个出口{to}，第 {count} 次到达时走它。",
    ),
    "resume": (
        "Keep the user's progress for a day, so that they can come back to it.",
        "把用户的进度保留一天，让他们回来时可以接着办。",
    ),
    "advise_start": ("Draw a first box, and make it the start.", "画出第一个方框，并把它设为起点。"),
    "advise_return": (
        "On the arrow that leads to {state}, say where to come back to.",
        "在通向{state}的箭头上注明之后回到哪里。",
    ),
    "advise_outcome": ("Give {tool} an outcome with no condition.", "给{tool}加一个不带条件的结果。"),
    "advise_write": (
        "Correct the value that is written, or change what {variable} allows.",
        "改正写入的值，或放宽{variable}的限制。",
    ),
    "advise_name": (
        "Add {subject} to the design, or take it out of {state} and its arrows.",
        "把{subject}加回设计，或者不再在{state}及其箭头里用它。",
    ),
    "advise_fault": ("Correct {subject}.", "改正{subject}。"),
    "advise_limit": (
        "Give {state} a limit, such as a timeout or an arrow for a number of turns.",
        "给{state}设一个上限，例如超时，或按轮数退出的箭头。",
    ),
    "advise_left": (
        "The user can come back to this. See whether {state} asks too much of them.",
        "用户还可以回来继续。看看{state}是不是要求太多。",
    ),
    "advise_constraint": (
        "Change what happens at {state}, or test for it before, so that {constraint} holds.",
        "修改{state}的做法，或在此之前先做判断，保证{constraint}成立。",
    ),
    "advise_goal": (
        "Check what counts as meeting {goal}, and that the flow can get there.",
        "检查{goal}的达成条件，并确认流程能走到那一步。",
    ),
    "advise_reword": ("Change what {state} says or does.", "修改{state}说的话或做的事。"),
}
