"""Talk to the agent in a terminal: `python -m agent`."""

from typing import Any

from langgraph.types import Command


def main(graph: Any) -> None:
    config = {"configurable": {"thread_id": "terminal"}}
    result = graph.invoke({}, config)
    while True:
        for line in result["said"]:
            print(line)
        if "__interrupt__" not in result:
            break
        question = result["__interrupt__"][0].value
        if question.get("choices"):
            print(" | ".join(question["choices"]))
        try:
            text = input(f"{question['awaiting']}> ").strip()
        except EOFError:
            return
        key = "event" if question["awaiting"] == "event" else "text"
        result = graph.invoke(Command(resume={key: text} if text else {"silence": True}), config)
    print(f"[{result['outcome']}] {result['reason']}")
