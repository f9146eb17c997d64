"""Picks from the items on offer for a variable with `from`: “the second one”, “3:15pm”, “the cheapest”.

`offers` indexes the items, `descriptions` and `selectors` find the words that point at some of them,
`mismatches` those that rule all out, `selection` combines those, and `reader` shares a message's words
out among the variables.
"""
