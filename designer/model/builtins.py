"""The names that every design has without declaring them, and what people see in their place.

Both languages are here, and not in the catalogue, because imported labels are matched against them.
"""

BUILT_IN_INTENTS = {  # not shown
    "affirm": {"en": "Yes", "zh": "同意"},
    "deny": {"en": "No", "zh": "不同意"},
    "quit": {"en": "Forget it", "zh": "算了"},
    "dont_know": {"en": "I don't know", "zh": "不知道"},
    "small_talk": {"en": "Small talk", "zh": "寒暄"},
    "hold_on": {"en": "Hold on", "zh": "稍等"},
    "repeat": {"en": "Say that again", "zh": "再说一遍"},
    "why": {"en": "Why do you ask?", "zh": "为什么问这个"},
}
# A message with one of these stores no value and is no yes.
REPAIR_INTENTS = ("hold_on", "repeat", "why")
ASK_EVENTS = {  # not shown
    "filled": {"en": "All details given", "zh": "信息齐全"},
    "changed": {"en": "A detail changed", "zh": "信息有改动"},
    "invalid": {"en": "A detail is not valid", "zh": "信息无效"},
    "ambiguous": {"en": "A detail is unclear", "zh": "信息不明确"},
    "no_match": {"en": "Not understood", "zh": "没听懂"},
    "no_input": {"en": "Silence", "zh": "沉默"},
    "attachment": {"en": "Sends an attachment", "zh": "发来附件"},
    "gave_up": {"en": "Agent gives up", "zh": "放弃追问"},
}
# Worst first.
OUTCOME_KINDS = {  # not shown
    "error": {"en": "Error", "zh": "出错"},
    "empty": {"en": "Nothing found", "zh": "没有结果"},
    "partial": {"en": "Partly worked", "zh": "部分成功"},
    "ok": {"en": "Worked", "zh": "成功"},
}
CALL_EVENTS = OUTCOME_KINDS | {  # not shown
    "bad_input": {"en": "An input is missing or not valid", "zh": "输入缺失或无效"}
}
# Only for a capability that declares its outputs.
OUTPUT_EVENTS = {
    "bad_output": {"en": "An output is missing or not valid", "zh": "输出缺失或无效"}
}  # not shown
PLAN_EVENTS = {"no_plan": {"en": "No plan is left", "zh": "没有可行的计划"}}  # not shown
WAIT_EVENTS = {"timeout": {"en": "Time runs out", "zh": "超时"}}  # not shown
TASK_EVENTS = {  # not shown
    "success": {"en": "The task succeeded", "zh": "任务成功"},
    "failure": {"en": "The task failed", "zh": "任务失败"},
    "dropped": {"en": "The task was dropped", "zh": "任务被放弃"},
}
BUILT_IN_EVENTS = BUILT_IN_INTENTS | ASK_EVENTS | CALL_EVENTS | OUTPUT_EVENTS | PLAN_EVENTS | WAIT_EVENTS

# The value of `return_to` that means the state that the arrow leaves.
HERE = "here"
