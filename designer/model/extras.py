"""Optional sections of a design: knowledge, channel limits, tasks, sub-agents and ordering rules."""

from designer.model.fields import Count, Flag, Id, Part, Several, Text

MAX_KNOWLEDGE = 1000


class KnowledgeEntry(Part):
    # The first is the question as it is shown, and the others are more ways to ask it.
    questions: Several[Text] = []
    answer: Text = ""
    source: Text = ""


class ChannelLimits(Part):
    """Each limit that is left out is the channel's usual one."""

    max_length: Count | None = None
    buttons: Count | None = None
    tables: Flag | None = None
    links: Flag | None = None


class Task(Part):
    """Its id is the `group` of its states."""

    intent: Text = ""
    requires: Several[Id] = []
    start: Text = ""


class SubAgent(Part):
    """Its id is the `group` of its states."""

    inputs: Several[Id] = []
    outputs: Several[Id] = []


class Ordering(Part):
    first: Text = ""
    then: Text = ""
