"""Entity extraction and slot filling: a module for each kind of value, then scoring and assignment.

For a new kind of value, add its `span.Kind` and a finder of `Mention`s, call that in `extract`, and convert
it in `score.Evidence._value_for`.
"""
